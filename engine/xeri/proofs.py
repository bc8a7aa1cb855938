"""A legal round that ends as an account says."""

from typing import NamedTuple

from engine.cards import Rank
from engine.xeri.claims import Account, possible_results
from engine.xeri.play import Round, last_hand
from engine.xeri.rules import TABLE_CARDS
from engine.xeri.search import witnesses


class Proven(NamedTuple):
    dealer: int
    game: Round


def prove(account: Account) -> Proven:
    """The search's round, once the play engine has played it and come to the same result.

    Some result must fit the account.
    """
    rules, seats = account.rules, account.seats
    for result in possible_results(account):
        for dealer, order in witnesses(
            account.search_rules, account.splits(), result, account.dealer
        ):
            table, plays = order[:TABLE_CARDS], order[TABLE_CARDS:]
            showable = [card for card in last_hand(rules, seats, plays) if card.rank != Rank.JACK]
            if rules.show_bottom_card and not showable:
                continue
            game = Round(rules, seats, table, showable[0] if rules.show_bottom_card else None)
            for card in plays:
                game.play(card)
            if game.result() != (result if dealer else result[::-1]):
                raise AssertionError(f"The play engine does not bear out {result}: {order}")
            return Proven(dealer, game)
    raise AssertionError(f"No round was found for {account.said}")
