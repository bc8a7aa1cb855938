"""Orders a round under the house rule that a numeral must capture all that it can.

Under that rule the ranks decide what may be laid, so blanks will not do. This search uses no
declarations, and may therefore miss a round that exists.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from engine.capture.budget import Budget, Undecided
from engine.capture.rules import TABLE_CARDS
from engine.cards import Card
from engine.sums.examples import Example, Outline
from engine.sums.segments import Segment, has_turns_for, side_at
from engine.sums.table import Move, is_face

_STEPS_PER_OUTLINE = 400

_Captures = tuple[tuple[int, Move], ...]
"""The captures still to be made, each with its side."""


def in_forced_order(outline: Outline, budget: Budget) -> Example | None:
    """Return the outline's round in an order that never passes up a capture, if one is found."""
    moves, leftover = outline.cards()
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
    repeats = _repeats(spare) + sum(_repeats(move.touched) for _, move in captures)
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
    is_opening = at <= TABLE_CARDS
    for index, (side, move) in enumerate(() if is_opening else captures):
        if side == side_at(at) and table.issuperset(move.touched):
            left = table.difference(move.touched)
            if is_face(move.card) or not _can_capture(move.card, left):
                yield move, captures[:index] + captures[index + 1 :], left
    wanted = [[card for card in move.touched if card not in table] for _, move in captures]
    wanted.append([card for card in spare if card not in table])
    if is_opening:  # Only here can a card lie beside its like.
        groups = [*(move.touched for _, move in captures), spare]
        twins = [c for group in groups for c in group if sum(c.rank is o.rank for o in group) > 1]
        wanted.insert(0, [card for card in twins if card not in table])
    elif any(_repeats(cards) for cards in wanted):
        return
    for card in dict.fromkeys(cards[0] for cards in wanted if cards):
        if is_opening or not _can_capture(card, table):
            yield Move(card), captures, table | {card}
