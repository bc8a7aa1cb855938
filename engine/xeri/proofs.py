"""Finds a legal round that ends as a claim says."""

from itertools import chain
from typing import NamedTuple

from engine.capture.results import possible_results
from engine.capture.rules import TABLE_CARDS
from engine.cards import Rank
from engine.xeri.claims import XeriClaim
from engine.xeri.play import Round, last_hand
from engine.xeri.search import example_rounds


class ProofRound(NamedTuple):
    dealer: int
    game: Round


def prove(claim: XeriClaim) -> ProofRound:
    """Return a round that the search found and the play engine replayed to the same result.

    Some result must fit the claim.
    """
    rules, seats = claim.rules, claim.seats
    for result in possible_results(claim):
        found = (
            example_rounds(claim.search_rules, each, result, claim.dealer)
            for each in claim.splits()
        )
        for dealer, order in chain.from_iterable(found):
            table, plays = order[:TABLE_CARDS], order[TABLE_CARDS:]
            showable = [card for card in last_hand(rules, seats, plays) if card.rank != Rank.JACK]
            if rules.show_bottom_card and not showable:
                continue
            game = Round(rules, seats, table, showable[0] if rules.show_bottom_card else None)
            for card in plays:
                game.play(card)
            if game.result() != (result if dealer else result[::-1]):
                raise AssertionError(f"The play engine does not bear out {result}: {order}")
            return ProofRound(dealer, game)
    raise AssertionError(f"No round was found for {claim.sides}")
