"""Pairs a Swiss round like a ladder: first against second, third against fourth, and so on."""

from collections.abc import Callable, Sequence

from engine.tournament.matching import Pair, cheapest_pairs
from engine.tournament.outcomes import Entrant

MayMeet = Callable[[Entrant, Entrant], bool]


def ladder_pairs(
    ranked: Sequence[Entrant], may_meet: MayMeet, most_barred: int
) -> list[Pair] | None:
    """Pair everybody from the top, or return None if that cannot be done.

    Each gets the nearest opponent whom they may meet and who leaves a way to pair the rest.
    Nobody may be barred from meeting more than `most_barred` others.
    """

    def can_be_paired(entrants: Sequence[Entrant]) -> bool:
        return (
            _from_the_top(entrants, may_meet, lambda _: True) is not None
            or cheapest_pairs(entrants, lambda a, b: 0 if may_meet(a, b) else None) is not None
        )

    def leaves_a_way(rest: Sequence[Entrant]) -> bool:
        # By Dirac's theorem, there is always a way if each may meet half of the others.
        return len(rest) >= 2 * (most_barred + 1) or can_be_paired(rest)

    return _from_the_top(ranked, may_meet, leaves_a_way)


def _from_the_top(
    ranked: Sequence[Entrant], may_meet: MayMeet, leaves_a_way: Callable[[Sequence[Entrant]], bool]
) -> list[Pair] | None:
    pairs, waiting = [], list(ranked)
    while waiting:
        best = waiting.pop(0)
        for index in range(len(waiting)):
            other = waiting.pop(index)
            if may_meet(best, other) and leaves_a_way(waiting):
                pairs.append((best, other))
                break
            waiting.insert(index, other)
        else:
            return None
    return pairs
