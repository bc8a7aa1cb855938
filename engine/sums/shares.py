"""Shares out each rank between two piles, so that the first has the right cards, points and clubs.

The three figures are packed into one number, and a set of such numbers is held as the bits of an
integer. Adding some cards to every pile in the set is then one shift.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from engine.capture.budget import Budget
from engine.capture.piles import FACES
from engine.capture.rules import CLUBS, Pack
from engine.cards import Card, Rank, Suit

RankCounts = int
"""A number of cards for each rank, as the hexadecimal digits of one number, the Ace's lowest."""

Options = dict[int, dict[int, tuple[Card, ...]]]
"""For one rank: each count that the first pile may have, and a share for each packed figure."""

ANY_SINGLES = len(Rank)
"""So many single cards are no limit, since each rank gives one at most."""

_SUITS = len(Suit)
_BITS_PER_STEP = 20_000


def counts_of(ranks: Iterable[int]) -> RankCounts:
    """Count cards by rank.

    >>> hex(counts_of([1, 1, 3]))
    '0x102'
    """
    return sum(1 << 4 * (rank - 1) for rank in ranks)


def count_of(counts: RankCounts, rank: int) -> int:
    return counts >> 4 * (rank - 1) & 0xF


class Goal(NamedTuple):
    """Describes a result by the first side's pile, and by both sides' xeris."""

    cards: int
    points: int
    xeris: tuple[int, int] = (0, 0)
    dealer: int | None = None
    clubs: range | None = None
    held: frozenset[Card] = frozenset()
    lacked: frozenset[Card] = frozenset()
    counts: tuple[tuple[Rank, int], ...] = ()


class Shares(NamedTuple):
    """Holds what the first pile may have of each rank, and what that must add up to."""

    options: Mapping[Rank, Options]
    wanted: int

    @classmethod
    def of(cls, pack: Pack, goal: Goal) -> "Shares":
        per_point = 1 if goal.clubs is None else CLUBS + 1
        figure = (goal.cards * (pack.points + 1) + goal.points) * per_point
        clubs = range(1) if goal.clubs is None else goal.clubs
        options = _all_options(pack, per_point, goal.held, goal.lacked)
        return cls(options, sum(1 << figure + count for count in clubs)).with_counts(goal.counts)

    def with_counts(self, counts: Iterable[tuple[Rank, int]]) -> "Shares":
        fixed = {
            rank: {count: shares for count, shares in self.options[rank].items() if count == exact}
            for rank, exact in counts
        }
        return self._replace(options={**self.options, **fixed})

    def with_faces_in_pairs(self) -> "Shares":
        even = {
            rank: {count: shares for count, shares in options.items() if count % 2 == 0}
            for rank, options in self.options.items()
            if rank in FACES
        }
        return self._replace(options={**self.options, **even})

    def may_have_even_sum(self) -> bool:
        """Tell whether the values of the first pile's numerals can add up to an even number."""
        remainders = {0}
        for rank, options in self.options.items():
            if rank not in FACES:
                remainders = {(sum_ + rank * count) % 2 for sum_ in remainders for count in options}
        return 0 in remainders

    def room(self, side: int) -> RankCounts:
        """Return the most cards that a side may have of each rank."""
        return sum(
            counts_of([rank]) * max(_SUITS - count if side else count for count in options)
            for rank, options in self.options.items()
            if options
        )

    def ranks_that_may_leave(self, remainder: int) -> RankCounts:
        """Mark the ranks of which a pile may have an odd number (1), or an even number (0)."""
        ranks = self.options.items()
        return counts_of(rank for rank, each in ranks if any(n % 2 == remainder for n in each))

    def exist(self) -> bool:
        """Tell whether the pack can be shared out so at all, whatever the captures."""
        return self.fit((0, 0), (ANY_SINGLES, ANY_SINGLES), Budget(1 << 62))

    def fit(self, used: Sequence[RankCounts], singles: Sequence[int], budget: Budget) -> bool:
        """Tell whether the piles can hold the ``used`` cards, and besides them mostly pairs.

        ``singles`` is how many cards each side may have that are neither used nor paired.
        """
        return any(bits & self.wanted for bits in self._reach(used, singles, budget)[-1].values())

    def pile(self, used: Sequence[RankCounts], singles: Sequence[int], budget: Budget) -> set[Card]:
        """Return the first pile of a split that ``fit`` has found to exist."""
        *layers, final = self._reach(used, singles, budget)
        spent = min(key for key, bits in final.items() if bits & self.wanted)
        figure, pile = (final[spent] & self.wanted).bit_length() - 1, set[Card]()
        for rank, layer in zip(reversed(list(self.options)), reversed(layers), strict=True):
            spent, figure, cards = next(
                (before, figure - added, cards)
                for ours, theirs, shares in self._steps(rank, used, singles)
                for added, cards in shares.items()
                if added <= figure
                for before in [(spent[0] - ours, spent[1] - theirs)]
                if layer.get(before, 0) >> figure - added & 1
            )
            pile.update(cards)
        return pile

    def _reach(
        self, used: Sequence[RankCounts], singles: Sequence[int], budget: Budget
    ) -> list[dict[tuple[int, int], int]]:
        """Return the figures within reach after each rank, by the singles that each side has."""
        layers, (most_ours, most_theirs), shifts = [{(0, 0): 1}], singles, 0
        for rank in self.options:
            further: dict[tuple[int, int], int] = {}
            for ours, theirs, shares in self._steps(rank, used, singles):
                for (our_singles, their_singles), bits in layers[-1].items():
                    key = our_singles + ours, their_singles + theirs
                    if key[0] <= most_ours and key[1] <= most_theirs:
                        for added in shares:
                            further[key] = further.get(key, 0) | bits << added
                            shifts += 1
            layers.append(further)
        budget.spend(6 + shifts * (1 + self.wanted.bit_length() // _BITS_PER_STEP) // 12)
        return layers

    def _steps(
        self, rank: Rank, used: Sequence[RankCounts], singles: Sequence[int]
    ) -> Iterator[tuple[int, int, dict[int, tuple[Card, ...]]]]:
        """Yield a rank's shares, each with the singles that it adds where those are limited."""
        fewest, most = count_of(used[0], rank), _SUITS - count_of(used[1], rank)
        count_ours, count_theirs = singles[0] < ANY_SINGLES, singles[1] < ANY_SINGLES
        for count, shares in self.options[rank].items():
            if fewest <= count <= most:
                yield count - fewest & count_ours, most - count & count_theirs, shares


@lru_cache(maxsize=32)
def _all_options(
    pack: Pack, per_point: int, held: frozenset[Card], lacked: frozenset[Card]
) -> dict[Rank, Options]:
    packed = {
        card: (pack.points + 1 + points) * per_point + (per_point > 1 and card.suit is Suit.CLUBS)
        for card, points in pack.worth.items()
    }
    options: dict[Rank, Options] = {}
    for rank, of_rank in groupby(sorted(pack.cards), key=lambda card: card.rank):
        shares: list[tuple[tuple[Card, ...], int]] = [((), 0)]
        for card in of_rank:
            taken = [((*cards, card), figure + packed[card]) for cards, figure in shares]
            shares = shares * (card not in held) + taken * (card not in lacked)
        options[rank] = {}
        for cards, figure in shares:
            options[rank].setdefault(len(cards), {})[figure] = cards
    return options
