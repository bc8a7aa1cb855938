"""Checks that the packs allow the hands left at the end of a round, and finds the winner."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import Card
from engine.errors import RuleError
from engine.lastcard.penalties import Penalty, can_make
from engine.lastcard.rules import Rules


class Leftover(NamedTuple):
    """Holds what is known of a hand at the end. If its cards are known, so is the rest."""

    cards: tuple[Card, ...] | None = None
    size: int | None = None
    points: int | None = None

    @classmethod
    def of(cls, cards: tuple[Card, ...], rules: Rules) -> "Leftover":
        return cls(cards, len(cards), rules.worth(cards))


EMPTY = Leftover((), 0, 0)


@dataclass(eq=False)
class TooManyCopies(RuleError):
    card: Card
    holders: tuple[int, ...]
    """A seat for each copy."""


@dataclass(eq=False)
class TooManyCards(RuleError):
    held: int


@dataclass(eq=False)
class PenaltiesNotInThePacks(RuleError):
    """These seats' penalties cannot all be made, though without any one of them they can."""

    seats: tuple[int, ...]
    beside_listed_cards: bool


class NoDiscardsLeft(RuleError):
    """The hands need so many cards that too few are left to have been played."""


def lowest(points: Mapping[int, int]) -> frozenset[int]:
    """Return the round's winners: the player who is out, or all who hold least when blocked."""
    least = min(points.values())
    return frozenset(seat for seat, held in points.items() if held == least)


def check_leftovers(hands: Mapping[int, Leftover], rules: Rules, discards: int = 0) -> bool:
    """Raise unless the packs hold all these hands at once, and at least so many discards.

    Return false if the search gave up.
    """
    unlisted = Counter(rules.cards)
    unlisted.subtract(card for hand in hands.values() for card in hand.cards or ())
    for card, left in unlisted.items():
        if left < 0:
            holders = (
                seat for seat, hand in hands.items() for held in hand.cards or () if held == card
            )
            raise TooManyCopies(card, tuple(holders))
    held = sum(hand.size or 0 for hand in hands.values())
    if held > len(rules.cards):
        raise TooManyCards(held)
    if held + discards > len(rules.cards):
        raise NoDiscardsLeft
    penalties = {
        seat: Penalty(hand.points, hand.size)
        for seat, hand in hands.items()
        if hand.cards is None and hand.points is not None
    }
    values = [rules.points[card] for card in unlisted.elements()]
    verdict = _verdict(penalties, values)
    if verdict is False:
        clash = _smallest_clash(penalties, values)
        from_whole_packs = _verdict(clash, [rules.points[card] for card in rules.cards])
        raise PenaltiesNotInThePacks(tuple(clash), beside_listed_cards=from_whole_packs is True)
    unvalued = sum(hand.size or 1 for hand in hands.values() if hand.points is None)
    if verdict and discards:
        verdict = can_make(penalties.values(), values, discards + unvalued)
        if verdict is False:
            raise NoDiscardsLeft
    return verdict is True


def _verdict(penalties: Mapping[int, Penalty], values: list[int]) -> bool | None:
    if any(penalty.points == 0 for penalty in penalties.values()):
        return False  # Whoever is not out holds a card.
    return can_make(penalties.values(), values)


def _smallest_clash(penalties: dict[int, Penalty], values: list[int]) -> dict[int, Penalty]:
    """Leave out the hands that are not to blame, so that only the others are recounted."""
    for seat in list(penalties):
        others = {other: penalty for other, penalty in penalties.items() if other != seat}
        if _verdict(others, values) is False:
            penalties = others
    return penalties
