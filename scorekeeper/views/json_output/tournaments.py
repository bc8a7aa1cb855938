"""Tournaments and their standings as JSON."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NotRequired

from scorekeeper.club.records.tournaments import Fixture, Rank, Tournament
from scorekeeper.views.json_output.base import Json
from scorekeeper.views.json_output.matches import MatchJson, match_json
from scorekeeper.views.json_output.standings import ResultsJson, results_json


class TournamentSummaryJson(Json):
    name: str
    format: str
    rules: str
    finished: bool
    winner: str | None
    entrants: list[str]


class TournamentListJson(Json):
    tournaments: list[TournamentSummaryJson]


class FixtureJson(MatchJson):
    group: int | None
    game: int
    """The match's number within a series."""


class TournamentJson(TournamentSummaryJson):
    matches: list[FixtureJson]


class RankJson(ResultsJson):
    rank: int
    score: float
    tiebreaks: dict[str, float | None]
    """In the order in which they apply. One that was skipped is null."""
    decided_by: str | None
    """The tie-break that put this row below the one above."""
    withdrawn: bool


class GroupJson(Json):
    group: int
    rows: list[RankJson]


class TournamentStandingsJson(TournamentSummaryJson):
    rows: list[RankJson]
    groups: NotRequired[list[GroupJson]]


def tournament_summary_json(tournament: Tournament) -> TournamentSummaryJson:
    return {
        "name": tournament.name,
        "format": tournament.format,
        "rules": tournament.rules,
        "finished": tournament.finished,
        "winner": tournament.winner,
        "entrants": list(tournament.entrants),
    }


def tournament_json(tournament: Tournament) -> TournamentJson:
    matches = [fixture_json(fixture) for fixture in tournament.fixtures]
    return {**tournament_summary_json(tournament), "matches": matches}


def tournament_list_json(tournaments: Iterable[Tournament]) -> TournamentListJson:
    return {"tournaments": [tournament_summary_json(each) for each in tournaments]}


def tournament_standings_json(tournament: Tournament) -> TournamentStandingsJson:
    standings: TournamentStandingsJson = {
        **tournament_summary_json(tournament),
        "rows": [_rank(row) for row in tournament.ranks],
        "groups": [
            {"group": group, "rows": [_rank(row) for row in rows]}
            for group, rows in tournament.groups.items()
        ],
    }
    if not tournament.groups:
        del standings["groups"]
    return standings


def fixture_json(fixture: Fixture) -> FixtureJson:
    answer: FixtureJson = {
        **match_json(fixture.match),
        "group": fixture.group,
        "game": fixture.game,
    }
    if not answer["sides"]:
        answer["sides"] = [{"name": seat.name, "total": 0} for seat in fixture.seats]
    return answer


def _rank(row: Rank) -> RankJson:
    return {
        "rank": row.rank,
        **results_json(row),
        "score": _number(row.score),
        "tiebreaks": {
            name: None if value is None else _number(value) for name, value in row.tiebreaks.items()
        },
        "decided_by": row.decided_by,
        "withdrawn": row.withdrawn,
    }


def _number(value: Fraction) -> float:
    return value.numerator if value.denominator == 1 else float(value)
