"""Pairs one Swiss round.

First nobody meets twice. Next the scores of each pair are as close as they can be. Last, among
those with the same score, the top half meets the bottom half. A ladder is paired in `ladder`.
"""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import groupby

from engine.tournament.errors import NoPairing
from engine.tournament.facts import Facts
from engine.tournament.formats.ladder import ladder_pairs
from engine.tournament.matching import (
    Cost,
    Pair,
    cheapest_pairs,
    look_ahead_lengths,
    rounds_without_rematch,
)
from engine.tournament.outcomes import Entrant
from engine.tournament.rounds import opponents

# Matching takes cubic time, so a large field is matched in blocks of this many boards.
_BLOCK = 32
_NEAR_MISSES = 12


class SwissPairer:
    """Works out the next round from the rounds so far and each entrant's score.

    Those who are `last_for_the_bye` get it only if nobody else who has had none can take it.
    """

    def __init__(
        self, facts: Facts, scores: Mapping[Entrant, int], last_for_the_bye: Container[Entrant]
    ) -> None:
        self._last_for_the_bye = last_for_the_bye
        self._is_ladder = facts.options["pairing"] == "ladder"
        self._scores = scores
        self._number = len(facts.draws) + 1
        self._rounds_after = facts.options["rounds"] - self._number
        self._by_hand = list(facts.hand_pairings)
        self._met = opponents(facts.draws)
        self._byes = Counter(entrant for draw in facts.draws for entrant in draw.resting)

        active = facts.active
        placed = {bye.entrant for bye in facts.requested_byes}.union(*self._by_hand)
        self._unpaired = [entrant for entrant in active if entrant not in placed]
        self._ranked = sorted(self._unpaired, key=lambda entrant: -scores[entrant])

        # In the rounds ahead the bye is one more opponent, whom nobody should meet twice.
        self._nobody = min(facts.entrants) - 1
        self._later_field = [*active, self._nobody] if len(active) % 2 else active
        for entrant in self._byes:
            self._met[entrant][self._nobody] = self._met[self._nobody][entrant] = 1

    def next_round(self, *, allow_rematch: bool) -> tuple[tuple[Entrant, ...], list[Pair]]:
        """Return who has the bye, if anyone does, and the pairs with the leaders first."""
        for length in look_ahead_lengths(self._rounds_at_risk()):
            for bye in self._first_bye_choices():
                if pairs := self._pair_looking_ahead(bye, length):
                    return bye, self._from_the_top(pairs)
        for rematches in (False, True) if allow_rematch else (False,):
            for bye in self._bye_choices():
                if (pairs := self._pair(bye, rematches=rematches)) is not None:
                    return bye, self._from_the_top(pairs)
        raise NoPairing(self._number)

    def _from_the_top(self, pairs: list[Pair]) -> list[Pair]:
        place = {entrant: index for index, entrant in enumerate(self._ranked)}
        boards = sorted(sorted((place[first], place[second])) for first, second in pairs)
        return [(self._ranked[better], self._ranked[worse]) for better, worse in boards]

    def _bye_choices(self) -> list[tuple[Entrant, ...]]:
        if len(self._ranked) % 2 == 0:
            return [()]
        lowest_first = self._ranked[::-1]
        return [(entrant,) for entrant in sorted(lowest_first, key=self._bye_order)]

    def _first_bye_choices(self) -> list[tuple[Entrant, ...]]:
        """Return only the choices that are as fair as the first, and are nobody's second bye."""
        choices = self._bye_choices()
        if not choices[0]:
            return choices
        _, is_last = self._bye_order(*choices[0])
        return [bye for bye in choices if self._bye_order(*bye) == (0, is_last)]

    def _bye_order(self, entrant: Entrant) -> tuple[int, bool]:
        return self._byes[entrant], entrant in self._last_for_the_bye

    def _pair(
        self, bye: tuple[Entrant, ...], *, rematches: bool = False, without: Pair | None = None
    ) -> list[Pair] | None:
        ranked = [entrant for entrant in self._ranked if entrant not in bye]
        if self._is_ladder and not rematches:
            barred = set(without or ())
            return ladder_pairs(
                ranked, lambda a, b: b not in self._met[a] and {a, b} != barred, self._number
            )
        ideal = self._ideal(ranked)
        cost = self._cost(ranked, ideal, rematches=rematches, without=without)
        size = _BLOCK
        while (pairs := self._in_blocks(ideal, size, cost, without)) is None and size < len(ideal):
            size *= 2
        return pairs

    def _ideal(self, ranked: list[Entrant]) -> list[Pair]:
        """Return the pairs as they would be if nobody had met.

        The last entrant of an odd score group plays the first of the next group.
        """
        boards: list[Pair] = []
        floater = None
        for _, level in groupby(ranked, self._scores.__getitem__):
            group = list(level)
            if floater is not None:
                boards.append((floater, group.pop(0)))
            floater = group.pop() if len(group) % 2 else None
            half = len(group) // 2
            boards += zip(group[:half], group[half:], strict=True)
        return boards

    def _cost(
        self, ranked: list[Entrant], ideal: list[Pair], *, rematches: bool, without: Pair | None
    ) -> Cost:
        """Return the cost of a pair. Each criterion outweighs all the lesser ones together."""
        met, scores = self._met, self._scores
        place = {entrant: index for index, entrant in enumerate(ranked)}
        wanted = {a: place[b] for board in ideal for a, b in (board, board[::-1])}
        gap_weight = len(ranked) ** 3
        widest_gap = max(2 * self._number, max(scores.values()) - min(scores.values()) + 1)
        rematch_weight = gap_weight * len(ranked) * widest_gap**2
        barred = set(without or ())

        def cost(first: Entrant, second: Entrant) -> int | None:
            meetings = met[first].get(second, 0)
            if (meetings and not rematches) or (first in barred and second in barred):
                return None
            gap = (scores[first] - scores[second]) ** 2
            drift = (place[second] - wanted[first]) ** 2 + (place[first] - wanted[second]) ** 2
            return meetings * rematch_weight + gap * gap_weight + drift

        return cost

    def _in_blocks(
        self, ideal: list[Pair], size: int, cost: Cost, without: Pair | None
    ) -> list[Pair] | None:
        """Pair again each block of neighbouring pairs that holds a rematch."""
        pairs: list[Pair] = []
        count = max(1, len(ideal) // size)
        for index in range(count):
            block = ideal[index * len(ideal) // count : (index + 1) * len(ideal) // count]
            if without or any(second in self._met[first] for first, second in block):
                repaired = cheapest_pairs([entrant for board in block for entrant in board], cost)
                if repaired is None:
                    return None
                block = repaired
            pairs += block
        return pairs

    def _rounds_at_risk(self) -> int:
        """Count the coming rounds that a careless pairing now could make impossible.

        A field in which each has yet to meet half of it can always be paired (Dirac's theorem),
        and if all have equally many left to meet, so can every round up to the last.
        """
        field = set(self._later_field)
        left = {len(field) - 1 - len(self._met[entrant].keys() & field) for entrant in field}
        fewest = min(left)
        if 2 * (fewest - (1 if len(left) == 1 else self._rounds_after)) >= len(field):
            return 0
        return min(self._rounds_after, fewest - 1)

    def _pair_looking_ahead(self, bye: tuple[Entrant, ...], length: int) -> list[Pair] | None:
        later = [self._later_field] * length
        fixed = [*self._by_hand, *((entrant, self._nobody) for entrant in bye)]

        def leaves_a_way(pairs: list[Pair]) -> bool:
            return rounds_without_rematch(later, self._met, [*fixed, *pairs]) is not None

        best = self._pair(bye)
        if best is None or leaves_a_way(best):
            return best
        now = [entrant for entrant in self._unpaired if entrant not in bye]
        if (plan := rounds_without_rematch([now, *later], self._met, fixed)) is None:
            return None
        choices = sorted(self._near_misses(bye, best), key=self._score_gaps)
        return next(filter(leaves_a_way, choices), plan[0])

    def _near_misses(self, bye: tuple[Entrant, ...], best: list[Pair]) -> Iterator[list[Pair]]:
        """Yield the best pairing without each pair of `best` in turn, from the bottom up."""
        for board in best[::-1][:_NEAR_MISSES]:
            if pairs := self._pair(bye, without=board):
                yield pairs

    def _score_gaps(self, pairs: Sequence[Pair]) -> int:
        return sum((self._scores[first] - self._scores[second]) ** 2 for first, second in pairs)
