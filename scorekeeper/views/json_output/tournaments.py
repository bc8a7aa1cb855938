"""Tournaments and their standings as JSON."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NotRequired, cast

from engine.tournament.stages.qualifying import Prospect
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
    teams: NotRequired[dict[str, str]]
    """The team name of each entrant that has one."""


class TournamentListJson(Json):
    tournaments: list[TournamentSummaryJson]


class FixtureJson(MatchJson):
    group: int | None
    game: int
    """The match's number within a series."""
    best_of: NotRequired[int]
    wins: NotRequired[list[int]]
    """In a series, the games that each side has won so far."""


class ForecastJson(Json):
    fewest_matches: int
    most_matches: int
    fewest_minutes: int
    most_minutes: int
    minutes_a_match: int


class TournamentJson(TournamentSummaryJson):
    matches: list[FixtureJson]
    forecast: NotRequired[ForecastJson]
    """Given until the first draw."""


class RankJson(ResultsJson):
    rank: int
    score: float
    tiebreaks: dict[str, float | None]
    """In the order in which they apply. One that was skipped is null."""
    decided_by: str | None
    """The tie-break that put this row below the one above."""
    withdrawn: bool
    team: NotRequired[str]
    prospect: NotRequired[Prospect]
    """Whether they reach the second stage, if there is one."""


class GroupJson(Json):
    group: int
    rows: list[RankJson]


class TournamentStandingsJson(TournamentSummaryJson):
    rows: list[RankJson]
    groups: NotRequired[list[GroupJson]]
    first_stage: NotRequired[list[RankJson]]
    """The ranking before the cut or the last table, once that is drawn."""


def tournament_summary_json(tournament: Tournament) -> TournamentSummaryJson:
    summary: TournamentSummaryJson = {
        "name": tournament.name,
        "format": tournament.format,
        "rules": tournament.rules,
        "finished": tournament.finished,
        "winner": tournament.winner,
        "entrants": list(tournament.entrants),
    }
    if tournament.teams:
        summary["teams"] = dict(tournament.teams)
    return summary


def tournament_json(tournament: Tournament) -> TournamentJson:
    matches = [fixture_json(fixture, tournament.teams) for fixture in tournament.fixtures]
    answer = cast(TournamentJson, {**tournament_summary_json(tournament), "matches": matches})
    if tournament.forecast:
        answer["forecast"] = cast(ForecastJson, tournament.forecast._asdict())
    return answer


def tournament_list_json(tournaments: Iterable[Tournament]) -> TournamentListJson:
    return {"tournaments": [tournament_summary_json(each) for each in tournaments]}


def tournament_standings_json(tournament: Tournament) -> TournamentStandingsJson:
    standings = cast(
        TournamentStandingsJson,
        {
            **tournament_summary_json(tournament),
            "rows": [_rank(row) for row in tournament.ranks],
            "groups": [
                {"group": group, "rows": [_rank(row) for row in rows]}
                for group, rows in tournament.groups.items()
            ],
        },
    )
    if not tournament.groups:
        del standings["groups"]
        if tournament.stage > 1:
            standings["first_stage"] = [_rank(row) for row in tournament.first_stage]
    return standings


def fixture_json(fixture: Fixture, teams: Mapping[str, str]) -> FixtureJson:
    answer = cast(
        FixtureJson,
        {
            **match_json(fixture.match),
            "group": fixture.group,
            "game": fixture.game,
        },
    )
    if fixture.best_of > 1:
        answer["best_of"], answer["wins"] = fixture.best_of, list(fixture.wins)
    if not answer["sides"]:
        answer["sides"] = [{"name": seat.name, "total": 0} for seat in fixture.seats]
        for side in answer["sides"]:
            if team := teams.get(side["name"] or ""):
                side["team"] = team
    return answer


def _rank(row: Rank) -> RankJson:
    answer = cast(
        RankJson,
        {
            "rank": row.rank,
            **results_json(row),
            "score": _number(row.score),
            "tiebreaks": {
                name: None if value is None else _number(value)
                for name, value in row.tiebreaks.items()
            },
            "decided_by": row.decided_by,
            "withdrawn": row.withdrawn,
        },
    )
    if row.team:
        answer["team"] = row.team
    if row.prospect:
        answer["prospect"] = row.prospect
    return answer


def _number(value: Fraction) -> float:
    return value.numerator if value.denominator == 1 else float(value)
