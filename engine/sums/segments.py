"""Orders the turns of one segment: the play from one empty table to the next, or to the end.

Any numeral may be laid at any time, so here numerals are blanks, and a capture only needs enough of
them on the table. Positions count the cards of the round from 1, so the opening cards are 1 to 4,
the leader plays at odd positions, and the dealer at even ones.
"""

from collections.abc import Iterator
from typing import NamedTuple

from engine.capture.budget import Budget
from engine.capture.rules import TABLE_CARDS

LEADER, DEALER = 0, 1
BLANK = 0


class Shape(NamedTuple):
    """Describes a capture without its cards."""

    size: int
    """The number of cards, with the one that captures."""
    side: int
    face: int = BLANK
    """The rank, if it is a face that may not be laid beside its like."""


class Segment(NamedTuple):
    start: int
    """The position of its first card."""
    shapes: tuple[Shape, ...]
    last: int
    """The side that captures last in it."""
    leftover: int = 0

    @property
    def end(self) -> int:
        return self.start + sum(shape.size for shape in self.shapes) + self.leftover - 1


Turn = Shape | int
"""A capture, or the card that is laid: a blank or the rank of a face."""


def side_at(position: int) -> int:
    return LEADER if position % 2 else DEALER


def has_turns_for(position: int, end: int, by_leader: int, by_dealer: int) -> bool:
    """Tell whether each side has a turn for each of its captures, from this position on."""
    before = max(position - 1, TABLE_CARDS)
    return by_leader <= (end + 1) // 2 - (before + 1) // 2 and by_dealer <= end // 2 - before // 2


def order_turns(segment: Segment, may_empty: bool, budget: Budget) -> list[Turn] | None:
    """Return an order for the segment's cards, if there is one.

    Unless ``may_empty``, no capture but one with the segment's last card may clear the table.
    """
    end, last = segment.end, segment.last
    dead_ends: set[tuple[tuple[Shape, ...], tuple[int, ...]]] = set()

    def onward(at: int, shapes: tuple[Shape, ...], table: tuple[int, ...]) -> list[Turn] | None:
        if at > end:
            return []
        if (shapes, table) in dead_ends:
            return None
        budget.spend()
        sides = [shape.side for shape in shapes]
        by_dealer = sum(sides)
        if has_turns_for(at, end, len(sides) - by_dealer, by_dealer) and last in (sides or [last]):
            for turn, to_make, left in _turns(at, shapes, table, segment.leftover):
                if left or may_empty or at == end:
                    rest = onward(at + 1, to_make, left)
                    if rest is not None:
                        return [turn, *rest]
        dead_ends.add((shapes, table))
        return None

    return onward(segment.start, tuple(sorted(segment.shapes, key=_faces_first)), ())


def _faces_first(shape: Shape) -> tuple[bool, Shape]:
    return shape.face == BLANK, shape


def _turns(
    at: int, shapes: tuple[Shape, ...], table: tuple[int, ...], leftover: int
) -> Iterator[tuple[Turn, tuple[Shape, ...], tuple[int, ...]]]:
    """Yield each possible turn, with the captures still to make and the table that it leaves."""
    side = side_at(at) if at > TABLE_CARDS else None
    to_lay: dict[int, int] = {}
    for index, shape in enumerate(shapes):
        size, owner, face = shape
        to_lay[face] = to_lay.get(face, 0) + size - 1
        if owner == side and table.count(face) >= size - 1 and shape not in shapes[:index]:
            first = table.index(face)
            left = table[:first] + table[first + size - 1 :]
            yield shape, shapes[:index] + shapes[index + 1 :], left
    to_lay[BLANK] = to_lay.get(BLANK, 0) + leftover
    for card, count in to_lay.items():
        lying = table.count(card)
        if lying < count and (card == BLANK or side is None or not lying):
            yield card, shapes, tuple(sorted((*table, card)))
