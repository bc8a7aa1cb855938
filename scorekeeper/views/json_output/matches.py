"""Matches and their rounds as JSON."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NotRequired

from engine.match import Ending
from scorekeeper.club.records.matches import (
    CheckedRound,
    Kind,
    Match,
    Score,
    SheetLine,
    Side,
    Status,
)
from scorekeeper.views.json_output.base import ExtensibleJson, Json, extended

if TYPE_CHECKING:
    from scorekeeper.games.interface import Report


class SideJson(Json):
    name: str | None
    """Null while a tournament has yet to decide who plays."""
    total: int
    left: NotRequired[bool]
    team: NotRequired[str]


class ScoreJson(ExtensibleJson):
    """The game adds its own breakdown, such as `cards` and `points`."""

    name: str | None
    total: int | None


class RoundJson(Json):
    number: int | None
    dealer: str | None
    unchecked: bool
    sides: list[ScoreJson]


class AdjustmentJson(Json):
    name: str | None
    points: int | None
    note: str | None


class WinsJson(Json):
    name: str
    won: int


class MatchSummaryJson(Json):
    id: int
    rules: str
    target: int | None
    max_rounds: int | None
    date: str
    """The day of the match, as YYYY-MM-DD."""
    status: Status
    winner: str | None
    ending: Ending | None
    dealer: str | None
    dealing_player: str | None
    """The person who deals next. In a partnership it is one of the two."""
    starter: str | None
    sides: list[SideJson]
    tournament: NotRequired[str]
    section: NotRequired[str | None]
    round: NotRequired[int | None]
    table: NotRequired[int | None]
    stage: NotRequired[int]
    """The stage of its tournament, from 1."""
    round_name: NotRequired[str | None]
    """The round as players call it, such as "semi-final", in the language of the answer."""
    minutes: NotRequired[int]
    deadline: NotRequired[str]
    """When the clock of an open match runs out, in ISO 8601."""


class MatchJson(MatchSummaryJson):
    rounds: list[RoundJson]
    adjustments: list[AdjustmentJson]
    tonight: list[WinsJson]
    """Each side's wins this evening, once they have finished more than one match together."""


class RoundPreviewJson(Json):
    sides: list[SideJson]
    """Each side's `total` for this round alone."""


class MatchListJson(Json):
    matches: list[MatchSummaryJson]


class CheckedRoundJson(Json):
    sides: list[ScoreJson]
    proof: NotRequired[dict[str, Any]]


class RefereeReportJson(ExtensibleJson):
    """The game gives all the other keys."""

    match: NotRequired[MatchJson]
    """The match in which the round was recorded."""


def match_summary_json(match: Match) -> MatchSummaryJson:
    summary: MatchSummaryJson = {
        "id": match.id,
        "rules": match.rules,
        "target": match.terms.target,
        "max_rounds": match.terms.max_rounds,
        "date": match.date.isoformat(),
        "status": match.status,
        "winner": match.winner,
        "ending": match.ending,
        "dealer": match.dealer,
        "dealing_player": match.dealing_player,
        "starter": match.starter,
        "sides": [_side(side) for side in match.sides],
    }
    if placing := match.placing:
        summary["tournament"] = placing.tournament
        summary["section"] = placing.section
        summary["round"] = placing.round
        summary["table"] = placing.table
        summary["stage"] = match.stage or 1
        summary["round_name"] = match.round_name
    if match.deadline and match.minutes:
        summary["minutes"] = match.minutes
        summary["deadline"] = match.deadline.isoformat(timespec="seconds")
    return summary


def match_json(match: Match) -> MatchJson:
    return {
        **match_summary_json(match),
        "rounds": [_round(line) for line in match.rounds],
        "adjustments": [
            {"name": score.name, "points": score.total, "note": line.note}
            for line in match.lines
            if line.kind is Kind.ADJUSTMENT
            for score in line.scores
        ],
        "tonight": [{"name": name, "won": won} for name, won in match.tonight.items()],
    }


def match_list_json(matches: Iterable[Match]) -> MatchListJson:
    return {"matches": [match_summary_json(match) for match in matches]}


def checked_round_json(checked: CheckedRound) -> CheckedRoundJson:
    answer = CheckedRoundJson(sides=[_score(score) for score in checked.scores])
    if checked.proof:
        answer["proof"] = dict(checked.proof.facts)
    return answer


def referee_report_json(report: "Report", match: Match | None = None) -> RefereeReportJson:
    recorded: RefereeReportJson = {"match": match_json(match)} if match else {}
    return extended(recorded, report.facts)


def _side(side: Side) -> SideJson:
    answer = SideJson(name=side.name, total=side.total)
    if side.team:
        answer["team"] = side.team
    if not side.playing:
        answer["left"] = True
    return answer


def _round(line: SheetLine) -> RoundJson:
    return {
        "number": line.number,
        "dealer": line.dealer,
        "unchecked": line.unchecked,
        "sides": [_score(score) for score in line.scores],
    }


def _score(score: Score) -> ScoreJson:
    return extended(ScoreJson(name=score.name, total=score.total), score.facts)
