"""Works out what a list of cards, or a tally by rank, says about one side's pile.

Either one names all of the side's scoring cards. A card that scores differently from the rest of
its rank, such as the good ten, is in a tallied pile only if it is named or the count needs it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.capture.rules import Pack
from engine.cards import Card, Rank, Suit

Ranks = tuple[Rank, ...]
RankCounts = tuple[tuple[Rank, int], ...]

FACES: Ranks = (Rank.JACK, Rank.QUEEN, Rank.KING)


class Tally(NamedTuple):
    """Holds the cards that an entry gives without their suits."""

    counts: RankCounts = ()
    """These are counts such as "2 aces", which include any aces that are named with a suit."""
    faces: int | None = None
    """This includes any Kings, Queens and Jacks that are counted or named."""
    unsuited: Ranks = ()
    """These are cards such as ``A A 10``. They include the good cards, but no other named card."""


class Pile(NamedTuple):
    """Holds what one side's own entry says about its cards."""

    held: frozenset[Card]
    ruled_out: frozenset[Card]
    counts: Mapping[Ranks, int]
    """The number of cards of a rank, or of all the faces, where the entry fixes it."""
    is_whole: bool
    """Whether the entry gives every card of the pile, and not only those that score."""
    fewest: int
    most: int
    points: range
    """What the cards can be worth. It is more than one figure only if the faces score unequally."""

    def count_range(self, ranks: Ranks) -> range:
        """Return how many cards of one rank, or how many faces, the pile can hold."""
        if len(ranks) > 1:
            each = [self.count_range((rank,)) for rank in ranks]
            fewest, most = sum(one.start for one in each), sum(one.stop - 1 for one in each)
        else:
            fewest = sum(card.rank in ranks for card in self.held)
            most = len(Suit) - sum(card.rank in ranks for card in self.ruled_out)
        exact = self.counts.get(ranks)
        if exact is not None:
            fewest, most = max(fewest, exact), min(most, exact)
        return range(fewest, most + 1)


@lru_cache(maxsize=64)
def pile_of(pack: Pack, listed: tuple[Card, ...], tally: Tally | None) -> Pile:
    """Combine the cards that an entry names with those that it tallies."""
    if tally is None and not listed:
        return Pile(frozenset(), frozenset(), {}, False, 0, pack.size, range(pack.points + 1))
    tally, held = tally or Tally(), frozenset(listed)
    counts = _counts(pack, held, tally)
    has_blank = held - pack.scoring or any(is_low_blank(pack, rank) for rank in tally.unsuited)
    is_whole = bool(has_blank) and not tally.counts and tally.faces is None
    ruled_out = set((pack.cards if is_whole else pack.scoring) - held)
    fewest, low = len(listed), pack.points_in(listed)
    high, spare = low, 0
    for ranks, count in _without_overlap(counts):
        unnamed = {card for card in pack.cards - held if card.rank in ranks}
        needed = max(0, count - sum(card.rank in ranks for card in held))
        ordinary = unnamed - pack.special
        choices = ordinary if needed <= len(ordinary) else unnamed
        ruled_out = (ruled_out | unnamed) - choices
        worths = sorted(pack.worth[card] for card in choices)
        fewest, spare = fewest + needed, spare + len(choices) - needed
        low, high = low + sum(worths[:needed]), high + sum(worths[::-1][:needed])
    most = pack.size - len(ruled_out) - spare
    return Pile(held, frozenset(ruled_out), counts, is_whole, fewest, most, range(low, high + 1))


def is_low_blank(pack: Pack, rank: Rank) -> bool:
    """Tell whether a rank scores nothing and is below ten, so that no tally would mention it."""
    return Rank.ACE < rank < Rank.TEN and not pack.rank_worth.get(rank)


def _counts(pack: Pack, held: frozenset[Card], tally: Tally) -> dict[Ranks, int]:
    counts: dict[Ranks, int] = {(rank,): count for rank, count in tally.counts}
    for rank, count in Counter(tally.unsuited).items():
        named = {card for card in held if card.rank is rank}
        counts[(rank,)] = len(named - pack.special) + max(count, len(named & pack.special))
    return counts if tally.faces is None else counts | {FACES: tally.faces}


def _without_overlap(counts: Mapping[Ranks, int]) -> Iterator[tuple[Ranks, int]]:
    """Yield the counts, with the faces reduced to the ranks that have no count of their own."""
    for ranks, count in counts.items():
        if ranks == FACES:
            rest = tuple(rank for rank in FACES if (rank,) not in counts)
            yield rest, count - sum(counts.get((rank,), 0) for rank in FACES)
        else:
            yield ranks, count


def shared_range(ours: Pile, theirs: Pile, ranks: Ranks) -> range:
    """Return how many cards of these ranks the first pile can hold, going by both entries."""
    own, rest, end = ours.count_range(ranks), theirs.count_range(ranks), len(Suit) * len(ranks) + 1
    return range(max(own.start, end - rest.stop), min(own.stop, end - rest.start))


def rank_counts(ours: Pile, theirs: Pile) -> Iterator[RankCounts]:
    """Yield each way to give the first pile exact counts of the ranks that either side tallied."""
    groups = {*ours.counts, *theirs.counts}
    ranks = sorted({rank for group in groups for rank in group})
    faces = shared_range(ours, theirs, FACES) if FACES in groups else None
    for counts in product(*(shared_range(ours, theirs, (rank,)) for rank in ranks)):
        if faces is None or sum(counts[-len(FACES) :]) in faces:
            yield tuple(zip(ranks, counts, strict=True))
