"""Phrases that the score sheet, the referee and the explanation of the rules share."""

from collections.abc import Callable, Iterable, Sequence

from engine.cards import PACK, Card, Rank, Suit
from engine.lastcard.rules import Rules
from scorekeeper.i18n import N_, _, all_of, ngettext

_SUIT_NAMES = {
    Suit.CLUBS: N_("clubs"),
    Suit.DIAMONDS: N_("diamonds"),
    Suit.HEARTS: N_("hearts"),
    Suit.SPADES: N_("spades"),
}


def suit_name(suit: Suit) -> str:
    return _(_SUIT_NAMES[suit])


def spelled(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def cards_where(chosen: Callable[[Card], bool]) -> list[str]:
    """The chosen cards in few words: ``2`` for all four, ``J♣`` and ``J♠`` for some."""
    names: list[str] = []
    for rank in Rank:
        cards = [card for card in PACK if card.rank == rank and chosen(card)]
        names += [rank.code] if len(cards) == len(Suit) else map(str, cards)
    return names


def too_many_copies(card: Card, holders: Sequence[str], rules: Rules) -> str:
    return ngettext(
        "{card} is given {count} times, for {names}, but the pack holds one.",
        "{card} is given {count} times, for {names}, but the packs hold {packs}.",
        rules.packs,
    ).format(card=card, count=len(holders), names=all_of(dict.fromkeys(holders)), packs=rules.packs)


def too_many_cards(held: int, rules: Rules) -> str:
    return _("That takes {held} cards, and the game is played with {total}.").format(
        held=held, total=len(rules.cards)
    )
