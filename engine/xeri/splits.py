"""Finds the ways to share the pack between two piles, described by the first pile.

A set of numbers is held as the bits of an integer, so that adding to them all is one shift.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from engine.capture.piles import RankCounts
from engine.capture.rules import JACKS, Pack
from engine.cards import Card, Rank, Suit
from engine.xeri.ranks import Shape

_Share = tuple[tuple[Card, ...], int]
"""Some cards of one rank, and their points."""


class Composition(NamedTuple):
    jacks: int
    odd_ranks: int
    """The other ranks that split one and three. Each costs the two piles a pair between them."""


class _Sums:
    """Records which counts of cards and points go together, for each sum of some trait."""

    def __init__(
        self, ranks: Sequence[Sequence[_Share]], trait: Callable[[Sequence[Card]], int], width: int
    ) -> None:
        reach = {0: 1}
        for shares in ranks:
            steps = {(trait(cards), len(cards) * width + points) for cards, points in shares}
            further: defaultdict[int, int] = defaultdict(int)
            for total, bits in reach.items():
                for gain, shift in steps:
                    further[total + gain] |= bits << shift
            reach = further
        self._reach = reach
        self._width = width

    def points(self, cards: int) -> dict[int, int]:
        start, mask = cards * self._width, (1 << self._width) - 1
        return {total: row for total, bits in self._reach.items() if (row := bits >> start & mask)}


class Splits:
    """Lists the splits whose first pile has every card in ``held`` and none in ``lacked``.

    ``counts`` fixes how many cards of some ranks it has.
    """

    def __init__(
        self,
        pack: Pack,
        held: frozenset[Card],
        lacked: frozenset[Card],
        counts: RankCounts = (),
    ) -> None:
        shares = dict(_shares_by_rank(pack, held, lacked))
        for rank, count in counts:
            shares[rank] = [share for share in shares[rank] if len(share[0]) == count]
        self._jacks = shares.pop(Rank.JACK)
        self._ranks = list(shares.values())
        self._width = pack.points + 1
        self._by_size: dict[int, list[tuple[Composition, int]]] = {}
        self._by_shape: dict[tuple[int, ...], int] = {(0, 0, 0, 0, 0): 1}

    def compositions(self, cards: int, points: int) -> Iterator[Composition]:
        """Yield the compositions of such a pile, starting with those likeliest to be playable."""
        return (composition for composition, bits in self._sized(cards) if bits >> points & 1)

    def shapes(self, cards: int, composition: Composition) -> Iterator[Shape]:
        ranks, odd = len(self._ranks), composition.odd_ranks
        pairs = (cards - composition.jacks - odd) // 2
        for thrice in range(min(odd, pairs) + 1):
            for four_times in range((pairs - thrice) // 2 + 1):
                twice = pairs - thrice - 2 * four_times
                never = ranks - odd - twice - four_times
                shape = Shape(never, odd - thrice, twice, thrice, four_times)
                if never >= 0 and all(map(int.__le__, shape, self._ranks_by_count)):
                    yield shape

    def pile(self, shape: Shape, jacks: int, points: int) -> list[Card] | None:
        """Return a first pile with this shape, Jacks and points, if there is one."""
        for cards, worth in self._jacks:
            if len(cards) == jacks and self._reaches(shape, points - worth):
                return [*cards, *self._pick(shape, points - worth)]
        return None

    def _sized(self, cards: int) -> list[tuple[Composition, int]]:
        if cards not in self._by_size:
            rows: defaultdict[Composition, int] = defaultdict(int)
            for jacks, worth in {(len(held), worth) for held, worth in self._jacks}:
                if jacks <= cards:
                    for odd, bits in self._odd_ranks.points(cards - jacks).items():
                        rows[Composition(jacks, odd)] |= bits << worth
            self._by_size[cards] = sorted(
                rows.items(), key=lambda row: (abs(2 * row[0].jacks - JACKS), row[0])
            )
        return self._by_size[cards]

    @cached_property
    def _odd_ranks(self) -> _Sums:
        return _Sums(self._ranks, lambda cards: len(cards) % 2, self._width)

    @cached_property
    def _distinct(self) -> list[dict[tuple[int, int], tuple[Card, ...]]]:
        """One share of each size and points, for each rank."""
        return [{(len(cards), worth): cards for cards, worth in rank} for rank in self._ranks]

    @cached_property
    def _ranks_by_count(self) -> list[int]:
        sizes = [{count for count, _ in rank} for rank in self._distinct]
        return [sum(count in each for each in sizes) for count in range(len(Suit) + 1)]

    def _reaches(self, shape: tuple[int, ...], points: int) -> bool:
        return points >= 0 and bool(self._points(shape) >> points & 1)

    def _points(self, shape: tuple[int, ...]) -> int:
        """Return the points that the lowest ranks, as many as the shape has, can hold in it."""
        if shape not in self._by_shape:
            bits = 0
            for count, worth in self._distinct[sum(shape) - 1]:
                if shape[count]:
                    bits |= self._points(_without(shape, count)) << worth
            self._by_shape[shape] = bits
        return self._by_shape[shape]

    def _pick(self, shape: tuple[int, ...], points: int) -> Iterator[Card]:
        for rank in reversed(self._distinct):
            count, worth = next(
                (count, worth)
                for count, worth in rank
                if shape[count] and self._reaches(_without(shape, count), points - worth)
            )
            yield from rank[count, worth]
            shape, points = _without(shape, count), points - worth


splits_of = lru_cache(maxsize=64)(Splits)


@lru_cache(maxsize=16)
def _shares_by_rank(
    pack: Pack, held: frozenset[Card], lacked: frozenset[Card]
) -> dict[Rank, list[_Share]]:
    return {
        rank: _shares(pack, list(cards), held, lacked)
        for rank, cards in groupby(sorted(pack.cards), key=lambda card: card.rank)
    }


def _shares(
    pack: Pack, rank: Sequence[Card], held: frozenset[Card], lacked: frozenset[Card]
) -> list[_Share]:
    shares: list[_Share] = [((), 0)]
    for card in rank:
        worth = pack.worth[card]
        taken = [] if card in lacked else [((*cards, card), sum_ + worth) for cards, sum_ in shares]
        shares = taken if card in held else shares + taken
    return shares


def _without(shape: tuple[int, ...], count: int) -> tuple[int, ...]:
    return (*shape[:count], shape[count] - 1, *shape[count + 1 :])
