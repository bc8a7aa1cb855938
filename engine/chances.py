"""Estimates each side's chance of winning a match, by finishing it with simulated rounds."""

from collections import Counter
from collections.abc import Sequence
from operator import add
from random import Random

from engine.match import Terms, outcome_by_terms

_SIMULATIONS = 400
_MOST_ROUNDS = 40
_STRIDE = 6


def chances(
    totals: Sequence[int], rounds: int, terms: Terms, samples: Sequence[tuple[int, ...]]
) -> list[float] | None:
    """Return the share of simulated matches that each side wins, or ``None`` if the end is far off.

    Sides with equal totals get equal shares. The shares add up to 1, less the chance of a draw.
    """
    # The simulations are overlapping windows on one stream, so few rounds need to be drawn.
    stream = Random(0).choices(samples, k=_SIMULATIONS * _STRIDE + _MOST_ROUNDS)
    wins = [0] * len(totals)
    for shift in range(len(totals)):
        seated = [*totals[shift:], *totals[:shift]]
        for start in range(0, _SIMULATIONS * _STRIDE, _STRIDE):
            leaders = _play_out(seated, rounds, terms, stream[start : start + _MOST_ROUNDS])
            if leaders is None:
                return None
            if len(leaders) == 1:
                wins[(min(leaders) + shift) % len(totals)] += 1
    level = [
        [won for won, other in zip(wins, totals, strict=True) if other == total] for total in totals
    ]
    return [sum(group) / (len(group) * _SIMULATIONS * len(totals)) for group in level]


def percentages(shares: Sequence[float]) -> list[int]:
    """Round chances to whole percentages that add up as the chances do, with equals kept equal.

    None is 0 or 100, since a simulation cannot show that anything is certain. Where equal figures
    cannot add up, as with three level sides, they come as close as they can.

    >>> percentages([0.546, 0.454]), percentages([0.694, *[0.0765] * 4])
    ([55, 45], [68, 8, 8, 8, 8])
    """
    counts = sorted(Counter(shares).items())
    # For each sum so far and highest figure, this keeps the figures with the least squared error.
    best: dict[tuple[int, int], tuple[float, tuple[int, ...]]] = {(0, 1): (0, ())}
    for share, count in counts:
        exact, earlier, best = share * 100, best, {}
        nearest = min(99, max(1, round(exact)))
        for (total, lowest), (error, figures) in earlier.items():
            for figure in range(max(lowest, nearest - len(shares)), min(99, nearest + 3) + 1):
                key = total + count * figure, figure
                found = error + count * (figure - exact) ** 2, (*figures, figure)
                best[key] = min(found, best.get(key, found))
    whole = round(sum(shares) * 100)
    figures = best[min(best, key=lambda key: (abs(key[0] - whole), best[key]))][1]
    by_share = {share: figure for (share, _), figure in zip(counts, figures, strict=True)}
    return [by_share[share] for share in shares]


def _play_out(
    totals: list[int], rounds: int, terms: Terms, future: Sequence[tuple[int, ...]]
) -> frozenset[int] | None:
    target, last_round = terms.target or float("inf"), terms.max_rounds or float("inf")
    for played, scores in enumerate(future, rounds + 1):
        totals = list(map(add, totals, scores))
        if max(totals) >= target or played >= last_round:
            outcome = outcome_by_terms(range(len(totals)), dict(enumerate(totals)), played, terms)
            if outcome:
                return outcome.leaders
    return None
