"""Orders a round under the house rule that a numeral must capture all that it can.

Under that rule the ranks decide what may be laid, so blanks will not do. This search uses no
declarations, and may therefore miss a round that exists.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from engine.capture.budget import Budget, Undecided
from engine.capture.rules import TABLE_CARDS
from engine.cards import Card
from engine.sums.examples import Example, Outline
from engine.sums.segments import DEALER, LEADER, Segment, has_turns_for, side_at
from engine.sums.table import Move, is_face

_STEPS_PER_OUTLINE = 400

_Captures = tuple[tuple[int, Move], ...]
"""The captures still to be made, each with its side."""


def in_forced_order(outline: Outline, budget: Budget) -> Example | None:
    """Return the outline's round in an order that never passes up a capture, if one is found."""
    moves, leftover = outline.cards()
    if _repeats(leftover):  # Two alike would be taken by the next card of their rank.
        return None
    for each in moves.values():
        each.sort(key=lambda move: -_repeats(move.touched))
    # A bad outline is given up early, since the search has many more to offer.
    allowance, order = Budget(_STEPS_PER_OUTLINE), list[Move]()
    with suppress(Undecided):
        for segment in outline.segments:
            captures = tuple((shape.side, moves[shape].pop(0)) for shape in segment.shapes)
            turns = _order(segment, captures, leftover if segment.leftover else [], allowance)
            if turns is None:
                break
            order += turns
    budget.spend(40 + 2 * (_STEPS_PER_OUTLINE - allowance.steps))
    return Example.of(outline.dealer, order) if len(order) == outline.segments[-1].end else None


def _repeats(cards: Sequence[Card]) -> int:
    return len(cards) - len({card.rank for card in cards})


def _can_capture(card: Card, table: Iterable[Card]) -> bool:
    if is_face(card):
        return any(each.rank is card.rank for each in table)
    sums = 1
    for each in table:
        sums |= sums << each.rank
    return bool(sums >> card.rank & 1)


def _order(
    segment: Segment, captures: _Captures, leftover: Sequence[Card], budget: Budget
) -> list[Move] | None:
    end, spare = segment.end, sorted(leftover, reverse=True)
    repeats = sum(_repeats(move.touched) for _, move in captures)
    if repeats > (TABLE_CARDS - 1 if segment.start == 1 else 0):
        return None
    dead_ends: set[tuple[_Captures, frozenset[Card]]] = set()

    def onward(at: int, to_make: _Captures, table: frozenset[Card]) -> list[Move] | None:
        if at > end:
            return []
        if (to_make, table) in dead_ends:
            return None
        budget.spend()
        sides = [side for side, _ in to_make] or [segment.last]
        by_dealer = sum(side for side, _ in to_make)
        if segment.last in sides and has_turns_for(at, end, len(to_make) - by_dealer, by_dealer):
            for move, rest, left in _turns(at, to_make, spare, table):
                if (left or at == end) and (later := onward(at + 1, rest, left)) is not None:
                    return [move, *later]
        dead_ends.add((to_make, table))
        return None

    # Low cards get in the way of most others, so the captures that have them are made early.
    def urgency(capture: tuple[int, Move]) -> tuple[int, int]:
        touched = capture[1].touched
        return -_repeats(touched), -len(touched)

    return onward(segment.start, tuple(sorted(captures, key=urgency)), frozenset())


def _turns(
    at: int, captures: _Captures, spare: Sequence[Card], table: frozenset[Card]
) -> Iterator[tuple[Move, _Captures, frozenset[Card]]]:
    for index, (side, move) in enumerate(captures if at > TABLE_CARDS else ()):
        if side == side_at(at) and table.issuperset(move.touched):
            left = table.difference(move.touched)
            if is_face(move.card) or not _can_capture(move.card, left):
                yield move, captures[:index] + captures[index + 1 :], left
    for card in _to_lay(at, captures, spare, table):
        yield Move(card), captures, table | {card}


def _to_lay(
    at: int, captures: _Captures, spare: Sequence[Card], table: frozenset[Card]
) -> Iterator[Card]:
    """Yield the next card of each capture that may be laid, the most promising first."""
    # The side with more captures to make has fewer turns to spare for laying.
    to_make = [sum(side == each for side, _ in captures) for each in (LEADER, DEALER)]
    busier = max((side_at(at + 1), side_at(at)), key=to_make.__getitem__)
    in_turn = sorted(captures, key=lambda each: (len(each[1].touched) == 1, each[0] != busier))
    groups = [*(move.touched for _, move in in_turn), spare]
    wanted = [[card for card in group if card not in table] for group in groups]
    if at > TABLE_CARDS:
        if not any(map(_repeats, wanted)):
            yield from (cards[0] for cards in wanted if cards and not _can_capture(cards[0], table))
        return
    # Only in the opening can a card lie beside its like, and then one capture must take both.
    twins = [c for group in groups for c in group if sum(c.rank is o.rank for o in group) > 1]
    lying = {card.rank for card in table}
    yield from islice((card for card in twins if card not in table), 1)
    yield from (cards[0] for cards in wanted if cards and cards[0].rank not in lying)
