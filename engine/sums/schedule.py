"""Spreads a round's captures over segments, so that each side clears the table as often as it says.

A capture of even size, or two of odd size, can always be moved into the first segment without
changing anything else. So each later segment needs only the capture that ends it, and perhaps one
odd capture that hands the turn to the right side. The search picks those from the end of the round
backwards, and then tries to order all that remains as the first segment.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from engine.capture.budget import Budget
from engine.capture.rules import TABLE_CARDS
from engine.sums.rules import PlayRules
from engine.sums.segments import BLANK, DEALER, LEADER, Segment, Shape, Turn, order_turns, side_at

# A kind of capture is its side and whether its size is odd, numbered as 2 * side + odd.
_KINDS = range(4)
_ODD_KINDS = (1, 3)
_Kinds = tuple[int, ...]
_Counts = tuple[int, ...]
"""How many captures of each kind are still to be placed."""

Schedule = list[tuple[Segment, list[Turn]]]


def most_xeris(rules: PlayRules, by_leader: bool) -> int:
    """Return a limit on the xeris of both sides together, given whether the leader has any.

    Each needs two cards. The first needs the opening cards too, and a change of side one more.
    """
    extra = TABLE_CARDS + (0 if not by_leader else -1 if rules.first_card_xeri else 1)
    return (len(rules.cards) - extra - (not rules.last_card_xeri)) // 2


def may_end_on_xeri(rules: PlayRules, side: int, leftover: int) -> bool:
    """Tell whether a side can make a xeri after which just so many cards are laid."""
    return side == side_at(len(rules.cards) - leftover) and (leftover > 0 or rules.last_card_xeri)


def may_end_on_capture(rules: PlayRules, side: int, leftover: int) -> bool:
    """Tell whether a side's last capture can be no xeri, with so many cards left at the end."""
    if side == LEADER:  # The dealer lays a card after it.
        return leftover > rules.has_xeris
    return leftover > 0 or not (rules.has_xeris and rules.last_card_xeri)


class Scheduler:
    """Finds schedules within one budget, and remembers the segments that it has tried."""

    def __init__(self, rules: PlayRules, budget: Budget) -> None:
        self._rules = rules
        self._budget = budget
        self._orders: dict[Segment, list[Turn] | None] = {}
        self._schedules: dict[tuple[Segment, tuple[int, int]], Schedule | None] = {}

    def schedule(self, whole: Segment, xeris: tuple[int, int]) -> Schedule | None:
        """Cut a whole round into ordered segments. ``xeris`` has the leader's count first."""
        self._budget.spend(3)
        if (whole, xeris) not in self._schedules:
            found = (self._ordered(segments) for segments in self._cuts(whole, xeris))
            self._schedules[whole, xeris] = next(filter(None, found), None)
        return self._schedules[whole, xeris]

    def _ordered(self, segments: Sequence[Segment]) -> Schedule | None:
        schedule = []
        for segment in segments:
            if segment not in self._orders:
                may_empty = not self._rules.has_xeris
                self._orders[segment] = order_turns(segment, may_empty, self._budget)
            if (turns := self._orders[segment]) is None:
                return None
            schedule.append((segment, turns))
        return schedule

    def _cuts(self, whole: Segment, xeris: tuple[int, int]) -> Iterator[list[Segment]]:
        rules = self._rules
        if not any(xeris):
            if may_end_on_capture(rules, whole.last, whole.leftover):
                yield [whole]
            return
        # Three like faces can only lie in the opening, so their capture stays in the first segment.
        fixed = [shape for shape in whole.shapes if shape.face != BLANK and shape.size > 2]
        free = [shape for shape in whole.shapes if shape not in fixed]
        by_kind = [[shape for shape in free if _kind(shape) == kind] for kind in _KINDS]
        counts = tuple(map(len, by_kind))
        seen: set[tuple[_Counts, tuple[int, int]]] = set()
        for ending in self._endings(whole, counts):
            for left, later in self._sweeps(_without(counts, ending), xeris, bool(fixed), seen):
                for kept in product(*map(_keepers, by_kind, left)):
                    self._budget.spend()
                    first = tuple(sorted([*fixed, *(shape for kind in kept for shape in kind)]))
                    size = sum(shape.size for shape in first)
                    if size > TABLE_CARDS + (not rules.first_card_xeri):
                        segments = _segments(whole, first, later, ending)
                        yield segments
                        yield from _with_a_pair_later(segments) if fixed else ()

    def _endings(self, whole: Segment, counts: _Counts) -> Iterator[_Kinds]:
        """Yield the kinds of capture that may follow the last xeri."""
        if may_end_on_xeri(self._rules, whole.last, whole.leftover):
            yield ()
        if may_end_on_capture(self._rules, whole.last, whole.leftover):
            yield from _closing(counts, whole.last)

    def _sweeps(
        self,
        counts: _Counts,
        xeris: tuple[int, int],
        spare: bool,
        seen: set[tuple[_Counts, tuple[int, int]]],
    ) -> Iterator[tuple[_Counts, list[_Kinds]]]:
        """Yield what may be left for the first segment, with the kinds in each of the others."""
        if (counts, xeris) in seen:
            return
        seen.add((counts, xeris))
        side = _sweeper(counts)
        enough = all(sum(counts[2 * s : 2 * s + 2]) + spare >= xeris[s] for s in (LEADER, DEALER))
        has_odd = any(counts[kind] for kind in _ODD_KINDS)
        if not (xeris[side] and enough) or (xeris[LEADER] > 0) > has_odd:
            return
        self._budget.spend()
        if sum(xeris) == 1:
            yield counts, []
            return
        earlier = xeris[LEADER] - (side == LEADER), xeris[DEALER] - (side == DEALER)
        for kinds in _closing(counts, side):
            for left, later in self._sweeps(_without(counts, kinds), earlier, spare, seen):
                yield left, [*later, kinds]


def _kind(shape: Shape) -> int:
    return 2 * shape.side + shape.size % 2


def _sweeper(counts: _Counts) -> int:
    """Return the side that plays the last card of so many captures, counted from the start."""
    return LEADER if sum(counts[kind] for kind in _ODD_KINDS) % 2 else DEALER


def _closing(counts: _Counts, side: int) -> Iterator[_Kinds]:
    """Yield a side's capture to end a segment with, first alone and then with an odd one."""
    own = [kind for kind in (2 * side, 2 * side + 1) if counts[kind]]
    yield from ((kind,) for kind in own)
    yield from ((kind, odd) for kind in own for odd in _ODD_KINDS if counts[odd] > (odd == kind))


def _without(counts: _Counts, kinds: _Kinds) -> _Counts:
    left = list(counts)
    for kind in kinds:
        left[kind] -= 1
    return tuple(left)


def _keepers(shapes: Sequence[Shape], count: int) -> list[tuple[Shape, ...]]:
    """Return the best captures to keep for the first segment: large ones, and faces last of all."""
    numerals = sorted((shape for shape in shapes if shape.face == BLANK), reverse=True)[:count]
    faces = [shape for shape in shapes if shape.face != BLANK]
    choices = dict.fromkeys(combinations(faces, count - len(numerals)))
    return [(*numerals, *choice) for choice in choices]


def _segments(
    whole: Segment, first: tuple[Shape, ...], later: Sequence[_Kinds], ending: _Kinds
) -> list[Segment]:
    rest = list(whole.shapes)
    for shape in first:
        rest.remove(shape)
    by_kind = [[shape for shape in rest if _kind(shape) == kind] for kind in _KINDS]
    segments = [Segment(1, first, DEALER - sum(shape.size for shape in first) % 2)]
    for kinds in later:
        shapes = tuple(by_kind[kind].pop() for kind in kinds)
        segments.append(Segment(segments[-1].end + 1, shapes, shapes[0].side))
    shapes = tuple(by_kind[kind].pop() for kind in ending)
    return [*segments, Segment(segments[-1].end + 1, shapes, whole.last, whole.leftover)]


def _with_a_pair_later(segments: Sequence[Segment]) -> Iterator[list[Segment]]:
    """Move a pair of faces out of the first segment, where three like faces leave little room."""
    first, *later = segments
    for pair, target in product(dict.fromkeys(first.shapes), range(len(later))):
        if pair.face != BLANK and pair.size == 2 and first.end > TABLE_CARDS + 3:
            kept = list(first.shapes)
            kept.remove(pair)
            moved = [each._replace(start=each.start - 2) for each in later[: target + 1]]
            moved[-1] = moved[-1]._replace(shapes=(*moved[-1].shapes, pair))
            yield [first._replace(shapes=tuple(kept)), *moved, *later[target + 1 :]]
