"""Ranks entrants. Those whom nothing separates share a rank, and are listed by seed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, groupby
from math import inf
from typing import NamedTuple, TypeAlias

from engine.tournament.entrant_results import PLAYED, Result, ResultKind, results_of, total
from engine.tournament.facts import Facts
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import Fixture, Schedule
from engine.tournament.tiebreaks import TIEBREAKS, ScoreTable, Values

BY_HAND = "by-hand"


class Standing(NamedTuple):
    """One row of the standings. Walkovers count as played, and byes add only to the score.

    `tiebreaks` holds the values in the order in which they apply, with None for one that was
    skipped. `decided_by` names the one that put this row below the row above, or is `BY_HAND`.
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


SortKey: TypeAlias = Callable[[Standing], tuple[float, ...]]


def rank_by_score(
    facts: Facts,
    results: Mapping[Entrant, Sequence[Result]],
    adjusted_scores: Mapping[Entrant, Fraction] | None = None,
) -> list[Standing]:
    """Rank by score, or by points if the options say so, and then by each tie-break in turn."""
    scores = {entrant: total(r.score for r in own) for entrant, own in results.items()}
    table = ScoreTable(results, scores, adjusted_scores or scores)
    shown: dict[Entrant, dict[str, Fraction | None]] = {entrant: {} for entrant in results}
    decided_by: dict[int, str] = {}
    struck = facts.struck
    counted = [entrant for entrant in results if entrant not in struck]
    by_points = facts.options["rank_by"] == "points"
    tiers = _split(counted, ranking_points(results) if by_points else scores)
    if last := [entrant for entrant in results if entrant in struck]:
        tiers.append(last)
    for name in facts.options["tiebreaks"]:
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
    return with_settled_ties(facts, rows, stage=1)


def rank_by_matches(
    facts: Facts, entrants: Iterable[Entrant], fixtures: Iterable[Fixture]
) -> list[Standing]:
    """Rank entrants on these matches alone, so that a rest scores nothing."""
    return rank_by_score(facts, results_of(entrants, fixtures, struck=facts.struck))


def ranking_points(results: Mapping[Entrant, Sequence[Result]]) -> dict[Entrant, int]:
    """Return each entrant's points scored.

    Where points are penalties, staying away would pay. So for each match fewer than the most that
    anyone has played, an entrant is charged the worst penalty of the tournament.
    """
    played = {e: [r.points_for for r in own if r.kind in PLAYED] for e, own in results.items()}
    most = max(map(len, played.values()), default=0)
    worst = min([0, *chain.from_iterable(played.values())])
    return {entrant: sum(own) + worst * (most - len(own)) for entrant, own in played.items()}


def rank_by_exit(facts: Facts, schedule: Schedule) -> list[Standing]:
    """Rank a knockout by how far each entrant got. Those who are still in share first place.

    The consolation orders those who went out in the first round.
    """

    def progress(row: Standing) -> tuple[float, float]:
        depth = schedule.exits.get(row.entrant, inf)
        return -depth, -schedule.consolation.get(row.entrant, 0) if depth == 1 else 0

    results = results_of(facts.entrants, schedule.fixtures)
    rows = [_row(1, entrant, own, {}) for entrant, own in results.items()]
    return with_settled_ties(facts, reranked(rows, progress), stage=1)


def with_later_matches(
    facts: Facts, rows: Sequence[Standing], schedule: Schedule
) -> list[Standing]:
    """Keep the first stage's ranks, scores and tie-breaks, but count every stage's matches."""
    results = results_of((row.entrant for row in rows), schedule.fixtures, struck=facts.struck)
    return [
        _row(row.rank, row.entrant, results[row.entrant], row.tiebreaks)._replace(score=row.score)
        for row in rows
    ]


def reranked(rows: Iterable[Standing], key: SortKey) -> list[Standing]:
    """Rank the same rows by another measure, lowest first."""
    ranked: list[Standing] = []
    for _, tier in groupby(sorted(rows, key=key), key):
        rank = len(ranked) + 1
        ranked += [row._replace(rank=rank, decided_by=None) for row in tier]
    return ranked


def with_settled_ties(facts: Facts, rows: list[Standing], stage: int) -> list[Standing]:
    """Apply the orders that the organiser gave by hand, to entrants who are still level."""
    for tie in facts.settled_ties:
        if tie.stage == stage:
            tiers = (list(tier) for _, tier in groupby(rows, lambda row: row.rank))
            rows = [row for tier in tiers for row in _in_order(tier, tie.order)]
    return rows


def _in_order(tier: list[Standing], order: Sequence[Entrant]) -> list[Standing]:
    """Put those in `order` first. Any others in the tie stay level behind them."""
    place = {entrant: index for index, entrant in enumerate(order)}
    if sum(row.entrant in place for row in tier) < 2:
        return tier
    top = tier[0]
    rows = reranked(tier, lambda row: (place.get(row.entrant, inf),))
    return [
        row._replace(
            rank=top.rank + row.rank - 1,
            decided_by=top.decided_by if at == 1 else BY_HAND if at == row.rank else None,
        )
        for at, row in enumerate(rows, 1)
    ]


def _separate(
    table: ScoreTable, name: str, tied: list[Entrant], values: Values
) -> Iterator[list[Entrant]]:
    """Apply a tie-break, and again among any who stay tied, until it separates nobody."""
    tiers = _split(tied, values)
    for tier in tiers:
        if 1 < len(tier) < len(tied):
            yield from _separate(table, name, tier, TIEBREAKS[name](table, tier))
        else:
            yield tier


def _split(
    entrants: list[Entrant], values: Mapping[Entrant, Fraction | int | None]
) -> list[list[Entrant]]:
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
