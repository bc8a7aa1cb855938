"""Turns what the search found into cards and moves."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.capture.rules import TABLE_CARDS
from engine.cards import Card, Rank
from engine.sums.captures import Chosen
from engine.sums.schedule import Schedule
from engine.sums.segments import BLANK, Segment, Shape
from engine.sums.shares import count_of
from engine.sums.table import Move


class Example(NamedTuple):
    dealer: int
    opening: tuple[Card, ...]
    moves: list[Move]

    @classmethod
    def of(cls, dealer: int, order: Sequence[Move]) -> "Example":
        """Make a round from all of its cards in order, with the opening cards as if laid."""
        opening = tuple(move.card for move in order[:TABLE_CARDS])
        return cls(dealer, opening, list(order[TABLE_CARDS:]))


class Outline(NamedTuple):
    """Holds a round whose piles, long captures and order of turns are known."""

    dealer: int
    piles: tuple[list[Card], list[Card]]
    long_captures: Chosen
    schedule: Schedule

    def cards(self) -> tuple[dict[Shape, list[Move]], list[Card]]:
        """Return the captures of each shape as moves, and the cards that are left over."""
        seat_of = (0, 1) if self.dealer else (1, 0)
        pools = {
            (seat_of[side], rank): [card for card in pile if card.rank is rank]
            for side, pile in enumerate(self.piles)
            for rank in Rank
        }
        moves: dict[Shape, list[Move]] = {}

        def add(shape: Shape, ranks: Sequence[Rank]) -> None:
            card, *taken = (pools[shape.side, rank].pop() for rank in ranks)
            moves.setdefault(shape, []).append(Move(card, tuple(taken)))

        for side, capture in self.long_captures:
            ranks = [rank for rank in reversed(Rank) for _ in range(count_of(capture, rank))]
            add(Shape(len(ranks), seat_of[side]), ranks)
        shapes = [shape for segment in self.segments for shape in segment.shapes]
        for shape in sorted(shapes, key=lambda shape: shape.face == BLANK):
            if shape.face != BLANK:
                add(shape, [Rank(shape.face)] * shape.size)
            elif shape.size == 2:
                add(shape, [next(rank for rank in Rank if len(pools[shape.side, rank]) > 1)] * 2)
        return moves, [card for pool in pools.values() for card in pool]

    @property
    def segments(self) -> list[Segment]:
        return [segment for segment, _ in self.schedule]


def in_order(outline: Outline) -> Example:
    """Give each turn its card. A capture takes the cards that have lain longest."""
    captures, leftover = outline.cards()
    turns = [turn for _, turns in outline.schedule for turn in turns]
    order: dict[int, Move] = {}
    lying: dict[int, list[int]] = {BLANK: []}
    for position, turn in enumerate(turns):
        if isinstance(turn, Shape):
            order[position] = captures[turn].pop()
            for card in order[position].touched:
                order[lying[turn.face].pop(0)] = Move(card)
        else:
            lying.setdefault(turn, []).append(position)
    order |= dict(zip(lying[BLANK], map(Move, leftover), strict=True))
    return Example.of(outline.dealer, [order[position] for position in sorted(order)])
