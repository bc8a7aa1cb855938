"""Gives out the pack among three or four piles, one rank at a time, so that a plan fits them."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from engine.capture.budget import Budget
from engine.capture.piles import FACES, Pile
from engine.capture.rules import JACKS, Pack
from engine.cards import Card, Rank
from engine.xeri.alone.cuts import PartPile
from engine.xeri.alone.plans import Plan, Seating, find_plan, playing_order, seatings_for_xeris
from engine.xeri.layouts import PileCounts
from engine.xeri.rules import Rules


class Take(NamedTuple):
    cards: int
    points: int
    xeris: int
    jack_xeris: int


class FoundRound(NamedTuple):
    seating: Seating
    order: list[Card]
    """The opening pile, bottom first, and then every play."""


class _Amount(NamedTuple):
    """Measures some cards. ``faces`` stays 0 for a side that did not count its faces."""

    cards: int
    points: int
    faces: int


class _Share(NamedTuple):
    cards: frozenset[Card]
    amount: _Amount


class _Allowed:
    """Holds the shares of each rank that a side's entry allows, and what they can add up to."""

    def __init__(
        self, pack: Pack, ranks: Sequence[Sequence[Card]], pile: Pile, taken: set[Card]
    ) -> None:
        self._pack = pack
        self.faces = pile.counts.get(FACES, 0)
        self.shares = [list(self._shares(rank, pile, taken)) for rank in ranks]
        # For each rank, the amounts that it and later ranks can make, as the bits of an integer.
        # There is one integer for each limit on how many of those ranks leave a card unpaired.
        self._reach = [[1] * (len(ranks) + 1)]
        for shares in reversed(self.shares):
            later, reach = self._reach[0], [0] * (len(ranks) + 1)
            for amount in {share.amount for share in shares}:
                odd, shift = amount.cards % 2, self._bit(*amount)
                for limit in range(odd, len(reach)):
                    reach[limit] |= later[limit - odd] << shift
            self._reach.insert(0, reach)

    def reaches(self, rank: int, cards: int, points: int, faces: int) -> bool:
        """Tell whether the ranks from this one on can make up an amount."""
        if cards < 0 or points < 0 or faces < 0:
            return False
        return bool(self._reach[rank][-1] >> self._bit(cards, points, faces) & 1)

    def most_pairs(self, rank: int, owed: _Amount) -> int:
        """Return the most pairs with which the ranks from this one on can make up an amount."""
        bit = self._bit(*owed)
        unpaired = next(limit for limit, bits in enumerate(self._reach[rank]) if bits >> bit & 1)
        return (owed.cards - unpaired) // 2

    def rest_after(self, rank: int, owed: _Amount) -> Iterator[tuple[frozenset[Card], _Amount]]:
        """Yield each share of a rank after which the side can still get the rest of its due."""
        for cards, given in self.shares[rank]:
            rest = _Amount(*map(int.__sub__, owed, given))
            if self.reaches(rank + 1, *rest):
                yield cards, rest

    def _bit(self, cards: int, points: int, faces: int) -> int:
        return (faces * (self._pack.size + 1) + cards) * (self._pack.points + 1) + points

    def _shares(self, rank: Sequence[Card], pile: Pile, taken: set[Card]) -> Iterator[_Share]:
        held = pile.held.intersection(rank)
        free = [card for card in rank if card not in pile.ruled_out and card not in taken]
        counts_faces = FACES in pile.counts and rank[0].rank in FACES
        for count in pile.count_range((rank[0].rank,)):
            for more in combinations(free, count - len(held)):
                cards = held.union(more)
                yield _Share(
                    cards, _Amount(count, self._pack.points_in(cards), count * counts_faces)
                )


class Shares:
    """Searches the ways to share the pack that agree with what each side says of its pile."""

    def __init__(
        self, rules: Rules, piles: Sequence[Pile], seatings: Sequence[Seating], budget: Budget
    ) -> None:
        self._rules = rules
        self._seatings = seatings
        self._budget = budget
        self._ranks = _ranks_in_order(rules.pack, piles)
        named = {card for pile in piles for card in pile.held}
        self._allowed = [_Allowed(rules.pack, self._ranks, pile, named) for pile in piles]
        # Two cards of one rank and one kind can be swapped without changing anything.
        self._kind = {
            card: (worth, *((card in pile.held) - (card in pile.ruled_out) for pile in piles))
            for card, worth in rules.pack.worth.items()
        }
        self._plans: dict[tuple[PartPile, ...], Plan | None] = {}
        self._dead_ends: set[object] = set()

    def can_hold(self, side: int, take: Take) -> bool:
        """Tell whether a side could have such a pile, if the other piles did not matter."""
        allowed = self._allowed[side]
        xeris = take.xeris + take.jack_xeris
        if take.cards < 2 * xeris or take.cards == 1:
            return False
        owed = _Amount(take.cards, take.points, allowed.faces)
        return any(len(jacks) >= 2 * take.jack_xeris for jacks, _ in allowed.rest_after(0, owed))

    def find_round(self, takes: Sequence[Take]) -> FoundRound | None:
        """Return a round in which the sides take these piles, if there is one."""
        self._budget.spend()
        at_best = [PileCounts(take.cards, JACKS, take.cards // 2, *take[2:]) for take in takes]
        if not seatings_for_xeris(at_best, self._seatings):
            return None
        owed = [
            _Amount(take.cards, take.points, allowed.faces)
            for take, allowed in zip(takes, self._allowed, strict=True)
        ]
        return self._give(takes, [() for _ in takes], owed, None)

    def _give(
        self,
        takes: Sequence[Take],
        given: Sequence[tuple[frozenset[Card], ...]],
        owed: Sequence[_Amount],
        plan: Plan | None,
    ) -> FoundRound | None:
        """Go on from the shares that the sides have been given, with a plan that fitted so far."""
        rank = len(given[0])
        self._budget.spend(len(takes))
        piles: tuple[PartPile, ...] = ()
        if rank:
            piles = tuple(
                _part_pile(take, shares, allowed.most_pairs(rank, due))
                for take, shares, due, allowed in zip(
                    takes, given, owed, self._allowed, strict=True
                )
            )
            if (rank, piles, *owed) in self._dead_ends or not (plan := self._plan(piles, plan)):
                return None
            if rank == len(self._ranks):
                cards = [sorted(frozenset().union(*shares)) for shares in given]
                return FoundRound(plan.seating, playing_order(self._rules, plan, piles, cards))
        for way in self._ways(rank, owed, frozenset(self._ranks[rank])):
            further = [(*shares, cards) for shares, (cards, _) in zip(given, way, strict=True)]
            if found := self._give(takes, further, [rest for _, rest in way], plan):
                return found
        if rank:
            self._dead_ends.add((rank, piles, *owed))
        return None

    def _plan(self, piles: tuple[PartPile, ...], earlier: Plan | None) -> Plan | None:
        if earlier and earlier.fits(self._rules, piles):
            return earlier
        if piles not in self._plans:
            self._plans[piles] = find_plan(self._rules, piles, self._seatings, self._budget)
        return self._plans[piles]

    def _ways(
        self, rank: int, owed: Sequence[_Amount], left: frozenset[Card], side: int = 0
    ) -> Iterator[list[tuple[frozenset[Card], _Amount]]]:
        """Yield the ways to give out what is left of a rank, with whole pairs tried first."""
        if side == len(owed):
            yield from [] if left else [[]]
            return
        self._budget.spend()
        fair = owed[side].cards / (len(self._ranks) - rank)
        options = sorted(
            (each for each in self._allowed[side].rest_after(rank, owed[side]) if each[0] <= left),
            key=lambda each: (rank and len(each[0]) % 2, abs(len(each[0]) - fair)),
        )
        tried = set()
        for cards, rest in options:
            if (kind := tuple(sorted(map(self._kind.__getitem__, cards)))) not in tried:
                tried.add(kind)
                for others in self._ways(rank, owed, left - cards, side + 1):
                    yield [(cards, rest), *others]


def _part_pile(take: Take, shares: Sequence[frozenset[Card]], pairs_to_come: int) -> PartPile:
    jacks, *ranks = map(len, shares)
    pairs = sum(count // 2 for count in ranks) + pairs_to_come
    counts = PileCounts(take.cards, jacks, pairs, take.xeris, take.jack_xeris)
    return PartPile(counts, tuple(sorted(filter(None, ranks))))


def _ranks_in_order(pack: Pack, piles: Sequence[Pile]) -> list[list[Card]]:
    """Return each rank's cards: the Jacks, and then those that leave least choice."""
    ranks = [[card for card in sorted(pack.cards) if card.rank is rank] for rank in pack.rank_worth]

    def urgency(cards: Sequence[Card]) -> tuple[int, ...]:
        rank = cards[0].rank
        told = sum(pile.count_range((rank,)).start for pile in piles)
        return rank is Rank.JACK, max(map(pack.worth.__getitem__, cards)), told, rank in FACES

    return sorted(ranks, key=urgency, reverse=True)
