"""Estimates each side's chance of winning a match, by finishing it with simulated rounds."""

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
    """The share of futures that each side wins; nothing if the end is too far off to tell.

    Each future is played once from every seat, so that level sides get equal chances.
    """
    # Futures are overlapping windows on one stream, which spares drawing rounds never played.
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
    return [won / (_SIMULATIONS * len(totals)) for won in wins]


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
