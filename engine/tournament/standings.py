"""Ranks entrants. Those whom nothing separates share a rank, and are listed by seed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from math import inf
from typing import NamedTuple

from engine.tournament.entrant_results import Result, ResultKind, results_of, total
from engine.tournament.facts import Facts
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import Schedule
from engine.tournament.tiebreaks import TIEBREAKS, ScoreTable, Values


class Standing(NamedTuple):
    """Walkovers count as played, won and lost; byes add only to the score.

    `tiebreaks` holds the values in the order in which they apply, with None for one that was
    skipped. `decided_by` names the one that put this row below the row above.
    """

    rank: int
    entrant: Entrant
    score: Fraction
    played: int
    won: int
    drawn: int
    lost: int
    points_for: int
    points_against: int
    xeris: int
    tiebreaks: Mapping[str, Fraction | None]
    decided_by: str | None = None


def rank_by_score(
    results: Mapping[Entrant, Sequence[Result]],
    tiebreaks: Sequence[str],
    adjusted_scores: Mapping[Entrant, Fraction] | None = None,
) -> list[Standing]:
    scores = {entrant: total(r.score for r in own) for entrant, own in results.items()}
    table = ScoreTable(results, scores, adjusted_scores or scores)
    shown: dict[Entrant, dict[str, Fraction | None]] = {entrant: {} for entrant in results}
    decided_by: dict[int, str] = {}
    tiers = _split(list(results), scores)
    for name in tiebreaks:
        finer: list[list[Entrant]] = []
        ahead = 0
        for tied in tiers:
            values = TIEBREAKS[name](table, tied)
            for entrant in tied:
                shown[entrant].setdefault(name, values[entrant])
            for index, tier in enumerate(_separate(table, name, tied, values)):
                if index:
                    decided_by[ahead] = name
                finer.append(tier)
                ahead += len(tier)
        tiers = finer
    rows: list[Standing] = []
    for tier in tiers:
        rank = len(rows) + 1
        for entrant in tier:
            row = _row(rank, entrant, results[entrant], shown[entrant])
            rows.append(row._replace(decided_by=decided_by.get(len(rows))))
    return rows


def rank_by_exit(facts: Facts, schedule: Schedule) -> list[Standing]:
    """By how far each got. Those who are still in share first place."""
    results = results_of(facts.entrants, schedule.fixtures)
    rows = [_row(1, entrant, own, {}) for entrant, own in results.items()]
    return reranked(rows, lambda row: (-schedule.exits.get(row.entrant, inf),))


def with_later_matches(rows: Sequence[Standing], schedule: Schedule) -> list[Standing]:
    """A first stage's ranks, scores and tie-breaks, with the counts of the whole tournament."""
    results = results_of((row.entrant for row in rows), schedule.fixtures)
    return [
        _row(row.rank, row.entrant, results[row.entrant], row.tiebreaks)._replace(score=row.score)
        for row in rows
    ]


def reranked(
    rows: Iterable[Standing], key: Callable[[Standing], tuple[float, ...]]
) -> list[Standing]:
    """The same rows ranked by another measure, lowest first."""
    ranked: list[Standing] = []
    for _, tier in groupby(sorted(rows, key=key), key):
        rank = len(ranked) + 1
        ranked += [row._replace(rank=rank, decided_by=None) for row in tier]
    return ranked


def _separate(
    table: ScoreTable, name: str, tied: list[Entrant], values: Values
) -> Iterator[list[Entrant]]:
    """Apply a tie-break, and again among any who stay tied, until it parts nobody."""
    tiers = _split(tied, values)
    for tier in tiers:
        if 1 < len(tier) < len(tied):
            yield from _separate(table, name, tier, TIEBREAKS[name](table, tier))
        else:
            yield tier


def _split(entrants: list[Entrant], values: Values) -> list[list[Entrant]]:
    tiers: dict[Fraction | int, list[Entrant]] = {}
    for entrant in entrants:
        tiers.setdefault(values[entrant] or 0, []).append(entrant)
    return [tiers[value] for value in sorted(tiers, reverse=True)]


def _row(
    rank: int, entrant: Entrant, results: Sequence[Result], tiebreaks: Mapping[str, Fraction | None]
) -> Standing:
    kinds = [result.kind for result in results]
    won = kinds.count(ResultKind.WON) + kinds.count(ResultKind.WALKOVER_WON)
    drawn = kinds.count(ResultKind.DRAWN)
    lost = kinds.count(ResultKind.LOST) + kinds.count(ResultKind.WALKOVER_LOST)
    return Standing(
        rank=rank,
        entrant=entrant,
        score=total(result.score for result in results),
        played=won + drawn + lost,
        won=won,
        drawn=drawn,
        lost=lost,
        points_for=sum(result.points_for for result in results),
        points_against=sum(result.points_against for result in results),
        xeris=sum(result.xeris for result in results),
        tiebreaks=tiebreaks,
    )
