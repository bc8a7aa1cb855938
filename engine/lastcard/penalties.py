"""Decides whether hands worth given penalties can all be dealt from the same cards at once.

This is a partition problem, so it needs a search. Small hands are tried first, since they can be
made in the fewest ways. High cards are tried first, since the low ones are needed to finish a sum.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

_MOST_STEPS = 200_000

_Stock = tuple[int, ...]
"""How many cards are left of each value, the highest first."""


class Penalty(NamedTuple):
    points: int
    size: int | None = None


class _OutOfSteps(Exception):
    pass


def can_make(penalties: Iterable[Penalty], values: Iterable[int], spare: int = 0) -> bool | None:
    """Tell whether the cards can make all the penalties, or return ``None`` if it takes too long.

    ``values`` has one positive number for each card. At least ``spare`` cards must be left over.
    """
    copies = Counter(values)
    highest_first = sorted(copies, reverse=True)
    ordered = sorted(penalties, key=lambda penalty: (penalty.size is None, penalty.points))
    stock = tuple(copies[value] for value in highest_first)
    try:
        return _Search(highest_first, spare).deals(tuple(ordered), stock)
    except _OutOfSteps:
        return None


class _Search:
    def __init__(self, values: Sequence[int], spare: int) -> None:
        self._values = values
        self._spare = spare
        self._dead_ends: set[tuple[int, _Stock]] = set()
        self._steps = 0

    def deals(self, penalties: tuple[Penalty, ...], stock: _Stock) -> bool:
        if sum(stock) < self._spare:
            return False
        if not penalties:
            return True
        if (len(penalties), stock) in self._dead_ends:
            return False
        self._dead_ends.add((len(penalties), stock))
        if not self._promising(penalties, stock):
            return False
        remainders = self._without(penalties[0], stock, self._sums(stock))
        return any(self.deals(penalties[1:], remainder) for remainder in remainders)

    def _promising(self, penalties: Sequence[Penalty], stock: _Stock) -> bool:
        """Tell whether each penalty can be made alone, and their sum from the usable cards."""
        self._step(len(penalties) * len(stock))
        sums = self._sums(stock)[0]
        if not all(_holds(sums, penalty.points) for penalty in penalties):
            return False
        usable = tuple(
            min(left, sum(_most_copies(value, penalty.points, sums) for penalty in penalties))
            for value, left in zip(self._values, stock, strict=True)
        )
        return _holds(self._sums(usable)[0], sum(penalty.points for penalty in penalties))

    def _sums(self, stock: _Stock) -> list[int]:
        """Return, for each value, a bit set of the sums that it and the lower values can make."""
        sums = [1]
        for value, left in zip(reversed(self._values), reversed(stock), strict=True):
            reached = sums[-1]
            for _ in range(left):
                reached |= reached << value
            sums.append(reached)
        return sums[::-1]

    def _without(self, penalty: Penalty, stock: _Stock, sums: Sequence[int]) -> Iterator[_Stock]:
        """Yield what is left of ``stock``, the lowest values, after each way to make a penalty."""
        self._step()
        points, size = penalty
        index = len(self._values) - len(stock)
        if not points and not size:
            yield stock
        elif points and _holds(sums[index], points):
            value = self._values[index]
            if size is not None and not size * self._values[-1] <= points <= size * value:
                return
            for taken in range(min(stock[0], points // value), -1, -1):
                rest = Penalty(points - taken * value, None if size is None else size - taken)
                for cheaper in self._without(rest, stock[1:], sums):
                    yield (stock[0] - taken, *cheaper)

    def _step(self, work: int = 1) -> None:
        self._steps += work
        if self._steps > _MOST_STEPS:
            raise _OutOfSteps


def _holds(sums: int, points: int) -> bool:
    return bool(sums >> points & 1)


def _most_copies(value: int, points: int, sums: int) -> int:
    """Return an upper bound on the cards of one value in a hand. For example, no 50 fits in 51."""
    copies = points // value
    while copies and not _holds(sums, points - copies * value):
        copies -= 1
    return copies
