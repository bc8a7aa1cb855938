"""The routes for the club as a whole: its standings, its log and its checks."""

from typing import Annotated

from fastapi import Query
from fastapi.responses import JSONResponse
from pydantic import Field, StrictBool

from scorekeeper.club import CheckedRound, Match, Notices, arguments, score_round
from scorekeeper.club.records.backups import Verification
from scorekeeper.club.records.log import Undone
from scorekeeper.club.records.notices import as_notices
from scorekeeper.club.records.standings import Order
from scorekeeper.club.records.tokens import Role
from scorekeeper.views import backup_phrases
from scorekeeper.views.json_output.backups import verification_json
from scorekeeper.views.json_output.club_records import ClubRecordsJson, club_records_json
from scorekeeper.views.json_output.log import LogJson, UndoneJson, log_json, undone_json
from scorekeeper.views.json_output.matches import MatchJson, checked_round_json, match_json
from scorekeeper.views.json_output.standings import StandingsJson, standings_json
from scorekeeper.web.api.fields import (
    LARGEST_ID,
    Body,
    Count,
    Entries,
    RulesName,
    counted_rules,
    given,
)
from scorekeeper.web.api.routing import Router
from scorekeeper.web.dependencies import CurrentClub
from scorekeeper.web.periods import Since, Until

_Number = Annotated[int | None, Field(ge=1, le=LARGEST_ID)]

router = Router("The club")


class Undo(Body):
    match: Count | None = None
    change: Count | None = Field(None, description="Take back this line of the log.")
    force: StrictBool = Field(False, description="Also take back the changes that rest on it.")


class RoundToCheck(Body):
    entries: Entries
    rules: RulesName | None = None
    dealer: str | None = None
    proof: StrictBool = False


class Check(Body):
    repair: StrictBool = False


@router.get("/standings", response_model=StandingsJson)
def standings(
    club: CurrentClub,
    rules: str | None = None,
    since: Since = None,
    until: Until = None,
    by: Order = "wins",
    pairs: bool = False,
) -> JSONResponse:
    rules = counted_rules(club, rules)
    table = club.standings.table(rules=rules, since=since, until=until, by=by, pairs=pairs)
    return JSONResponse(standings_json(table))


@router.get("/records", response_model=ClubRecordsJson)
def records(club: CurrentClub, rules: str | None = None) -> JSONResponse:
    return JSONResponse(club_records_json(club.standings.records(rules=counted_rules(club, rules))))


@router.guarded("GET", "/log", response_model=LogJson)
def log(
    club: CurrentClub,
    match: _Number = None,
    last: Annotated[_Number, Query(description="How many of the newest.")] = None,
    before: Annotated[_Number, Query(description="Only changes with a lower id.")] = None,
) -> JSONResponse:
    return JSONResponse(log_json(club.matches.log(match, last=last, before=before)))


def _undone_json(undone: Match | Undone) -> MatchJson | UndoneJson:
    return match_json(undone) if isinstance(undone, Match) else undone_json(undone)


@router.write("POST", "/undo", _undone_json)
def undo(club: CurrentClub, body: Undo | None = None) -> Match | Undone:
    """Take back one line of the log or, without `change`, the latest change to a score sheet."""
    return arguments.undo(club, **dict(body or {}))


@router.write("POST", "/score", checked_round_json, allow=[Role.ASSISTANT], atomic=False)
def score(club: CurrentClub, body: RoundToCheck) -> CheckedRound:
    """Check and score a round, without recording it."""
    rules = club.rules.get(body.rules)
    return score_round(*given(body.entries), rules=rules, dealer=body.dealer, proof=body.proof)


def _findings(found: Verification) -> Notices:
    news = [*backup_phrases.repairs(found), backup_phrases.verdict(found)]
    return Notices(as_notices(news), warnings=as_notices(found.differences))


@router.write("POST", "/verify", verification_json, notices=_findings, atomic=False)
def verify(club: CurrentClub, body: Check | None = None) -> Verification:
    return club.verify(repair=(body or Check()).repair)
