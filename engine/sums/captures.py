"""Chooses the ranks for captures of given sizes, so that the piles come out right.

Only the long captures, of three cards or more, are chosen here. Whatever else a pile holds must
fall into pairs or be left over at the end, and ``shares`` can tell whether it does. A capture is
just its count of each rank, since its highest card is the one that captures.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from engine.capture.budget import Budget
from engine.cards import Rank, Suit
from engine.sums.parts import ways_to_make
from engine.sums.shares import ANY_SINGLES, RankCounts, Shares, count_of, counts_of
from engine.sums.table import HIGHEST_VALUE

Sizes = tuple[int, ...]
Chosen = list[tuple[int, RankCounts]]
"""Long captures, each after the side that makes it."""

_ONE_OF_EACH = counts_of(Rank)
# A digit that starts at 8 or more keeps its top bit unless more is taken from it than it had.
_TOP_BITS = 8 * _ONE_OF_EACH


def _within(room: RankCounts, choices: Iterable[RankCounts]) -> list[RankCounts]:
    return [each for each in choices if (room + _TOP_BITS - each) & _TOP_BITS == _TOP_BITS]


@cache
def _parts(value: int, cards: int) -> list[RankCounts]:
    """Return the sets of so many cards that add up to the value."""
    ways = ways_to_make(value, value)
    return [counts_of(way) for way in ways if len(way) == cards and way.count(1) <= len(Suit)]


class Catalogue:
    """Lists the long captures that some cards allow, working out each size when it is needed."""

    def __init__(self, several_parts: bool, budget: Budget, most_alike: int = 4) -> None:
        self._several_parts = several_parts
        self._budget = budget
        self._most_alike = most_alike * _ONE_OF_EACH
        """How many cards of each rank a capture may take from the table."""
        self._taken: dict[tuple[RankCounts, int, int], list[RankCounts]] = {}
        self._listed: dict[tuple[RankCounts, int], list[RankCounts]] = {}

    def captures(self, room: RankCounts, size: int) -> list[RankCounts]:
        if (room, size) not in self._listed:
            self._listed[room, size] = [
                card + taken
                for value in range(HIGHEST_VALUE, 0, -1)
                if count_of(room, value)
                for card in [counts_of([value])]
                for taken in self._takings(room - card, value, size - 1)
            ]
        return self._listed[room, size]

    def _takings(self, room: RankCounts, value: int, cards: int) -> list[RankCounts]:
        """Return the sets of so many cards that a card of this value could take."""
        if (room, value, cards) not in self._taken:
            found = set(_parts(value, cards))
            for some in range(1, cards // 2 + 1) if self._several_parts else ():
                rests = self._takings(room, value, cards - some)
                found.update(a + b for a in _within(room, _parts(value, some)) for b in rests)
            self._budget.spend(1 + len(found) // 20)
            self._taken[room, value, cards] = _within(self._most_alike, _within(room, found))
        return self._taken[room, value, cards]


class Chooser:
    """Searches depth first for long captures that suit one way of sharing the pack."""

    def __init__(self, shares: Shares, catalogue: Catalogue, budget: Budget) -> None:
        self.shares = shares
        self.budget = budget
        self._catalogue = catalogue
        self._room = shares.room(0), shares.room(1)
        self._may_be_odd = shares.ranks_that_may_leave(1)
        self._settled = self._may_be_odd ^ shares.ranks_that_may_leave(0)
        """The ranks that are sure to be odd, or sure to be even."""
        self._known: dict[object, Chosen | None] = {}
        self._fitting: dict[object, bool] = {}

    def choose(
        self, sizes: Sequence[Sizes], singles: Sequence[int], used: Sequence[RankCounts] = (0, 0)
    ) -> Chosen | None:
        """Return captures of each side's sizes that leave it no more than so many single cards."""
        key = *sizes, *singles, *used
        if key not in self._known:
            self._known[key] = self._search(sizes, singles, used)
        return self._known[key]

    def _search(
        self, sizes: Sequence[Sizes], singles: Sequence[int], used: Sequence[RankCounts]
    ) -> Chosen | None:
        # Each card of a capture still to be chosen can use up one single.
        allowed = [singles[side] + sum(sizes[side]) for side in (0, 1)]
        if not self._fits(used, allowed):
            return None
        if not any(sizes):
            return []
        side = min((side for side in (0, 1) if sizes[side]), key=singles.__getitem__)
        for size, capture in self._next_captures(side, sizes[side], singles[side], used[side]):
            others, after, at = list(sizes), list(used), sizes[side].index(size)
            others[side] = sizes[side][:at] + sizes[side][at + 1 :]
            after[side] += capture
            if (rest := self.choose(others, singles, after)) is not None:
                return [(side, capture), *rest]
        return None

    def _fits(self, used: Sequence[RankCounts], singles: Sequence[int]) -> bool:
        # A limit that cannot bind is dropped, since counting singles is most of the work.
        limits = [
            most if most < (self._may_be_odd | cards & _ONE_OF_EACH).bit_count() else ANY_SINGLES
            for most, cards in zip(singles, used, strict=True)
        ]
        if (key := (*used, *limits)) not in self._fitting:
            self._fitting[key] = self.shares.fit(used, limits, self.budget)
        return self._fitting[key]

    def _next_captures(
        self, side: int, sizes: Sizes, singles: int, used: RankCounts
    ) -> Iterator[tuple[int, RankCounts]]:
        """Yield the captures to try next, starting with those that leave the fewest singles."""
        odd = (self._may_be_odd ^ used) & self._settled
        # Where no single may stay, some capture must take the highest of them.
        needed = 1 << odd.bit_length() - 1 if odd and not singles else 0
        for size in dict.fromkeys(sizes) if needed else sizes[:1]:
            listed = self._catalogue.captures(self._room[side], size)
            self.budget.spend(1 + len(listed) // 40)
            fitting = [
                (left, ((used ^ each) & _ONE_OF_EACH).bit_count(), -each)
                for each in _within(self._room[side] - used, listed)
                if each & needed == needed
                and (left := (odd ^ each & self._settled).bit_count())
                <= singles + sum(sizes) - size
            ]
            yield from ((size, -each) for *_, each in sorted(fitting))
