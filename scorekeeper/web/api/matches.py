"""The routes that open, end, correct and manage matches."""

from typing import Annotated, Any

from fastapi import Query
from fastapi.responses import JSONResponse
from pydantic import Field, StrictBool

from scorekeeper.club import Club, Match
from scorekeeper.club.arguments import fix_or_remove, record_result
from scorekeeper.club.records.tokens import STAFF, Role
from scorekeeper.i18n import _
from scorekeeper.views.json_output.matches import (
    MatchJson,
    MatchListJson,
    match_json,
    match_list_json,
)
from scorekeeper.web.api.fields import (
    Body,
    Count,
    Day,
    Entries,
    MatchId,
    Sides,
    Terms,
    day,
    given,
    offered_rules,
)
from scorekeeper.web.api.routing import SCORERS, Router
from scorekeeper.web.dependencies import CurrentClub, CurrentGrant
from scorekeeper.web.errors import Forbidden
from scorekeeper.web.periods import Since, Until

router = Router("Matches")


class NewMatch(Terms):
    sides: Sides


class Rematch(Body):
    rules: str | None = Field(None, description="A preset or house rules, if not the same again.")


class NewResult(Terms):
    entries: Entries
    stopped: StrictBool = False
    winner: str | None = Field(None, description="With it, `entries` are only the sides' names.")


class Result(Body):
    entries: Entries = Field(default=[])
    stopped: StrictBool = Field(False, description="Time is up. Without entries, the totals stand.")
    absent: list[str] = Field([], description="The sides that did not come.")
    winner: str | None = Field(None, description="The side that won, if the score is not known.")
    series: StrictBool = Field(False, description="With `absent`, forfeit the whole series.")


class Adjustment(Body):
    entry: str = Field(examples=["Nikos: -10"])
    note: str | None = None


class Correction(Body):
    entries: Entries = Field(default=[])
    round: Count | None = Field(None, description="By default, the last round or the result.")
    remove: StrictBool = False
    force: StrictBool = Field(False, description="Void the later rounds or matches, if it must.")
    dealer: str | None = None
    unchecked: StrictBool = False


class NewTerms(Body):
    target: Count | None = None
    max_rounds: Count | None = None
    date: Day | None = None


class Person(Body):
    name: str


@router.get("/matches", response_model=MatchListJson)
def matches(
    club: CurrentClub,
    only_open: Annotated[bool, Query(alias="open")] = False,
    player: str | None = None,
    last: Annotated[int, Query(ge=1, le=10_000, description="How many of the newest.")] = 1_000,
    since: Since = None,
    until: Until = None,
) -> JSONResponse:
    found = club.matches.list(
        only_open=only_open, player=player, last=last, since=since, until=until
    )
    return JSONResponse(match_list_json(found))


@router.get("/matches/{match}", response_model=MatchJson)
def match(club: CurrentClub, match: int) -> JSONResponse:
    return JSONResponse(match_json(club.matches.get(match)))


@router.write("POST", "/matches", match_json, allow=[Role.CLUB])
def new_match(club: CurrentClub, body: NewMatch) -> Match:
    return club.matches.new(*body.sides, **body.terms(club))


@router.write("POST", "/matches/{match}/rematch", match_json, allow=[Role.CLUB])
def rematch(club: CurrentClub, match: MatchId, body: Rematch | None = None) -> Match:
    return club.matches.rematch(match, rules=offered_rules(club, body.rules) if body else None)


@router.write("POST", "/results", match_json, allow=[Role.ASSISTANT])
def new_result(club: CurrentClub, body: NewResult) -> Match:
    """Open a match and end it on its final score, in one step."""
    ending = body.model_dump(include={"stopped", "winner"})
    return record_result(club.scoring, given(body.entries), new=True, **ending, **body.terms(club))


@router.write("POST", "/matches/{match}/result", match_json, allow=SCORERS)
def result(club: CurrentClub, grant: CurrentGrant, match: MatchId, body: Result) -> Match:
    """End a match by its score, its winner, on time or by walkover. A table must give the score."""
    has_no_score = body.absent or body.winner is not None or (body.stopped and not body.entries)
    if grant.role not in STAFF and has_no_score:
        raise Forbidden(_("A table can only enter its rounds and its final score."))
    options = body.model_dump(exclude={"entries"})
    return record_result(club.scoring, given(body.entries), match=match, **options)


@router.write("POST", "/matches/{match}/adjust", match_json)
def adjust(club: CurrentClub, match: MatchId, body: Adjustment) -> Match:
    return club.scoring.adjust(body.entry, note=body.note, match=match)


@router.write("POST", "/matches/{match}/fix", match_json)
def fix(club: CurrentClub, match: MatchId, body: Correction) -> Match:
    """Replace or remove a round or a result."""
    return corrected(club, body, match=match)


def corrected(club: Club, body: Correction, **which: Any) -> Match:
    options = body.model_dump(exclude={"entries", "round"}) | which
    return fix_or_remove(club.scoring, given(body.entries), number=body.round, **options)


@router.write("POST", "/matches/{match}/set", match_json)
def set_match(club: CurrentClub, match: MatchId, body: NewTerms) -> Match:
    return club.matches.set(
        match, target=body.target, max_rounds=body.max_rounds, on=day(body.date)
    )


@router.write("POST", "/matches/{match}/join", match_json)
def join(club: CurrentClub, match: MatchId, body: Person) -> Match:
    return club.matches.join(match, body.name)


@router.write("POST", "/matches/{match}/leave", match_json)
def leave(club: CurrentClub, match: MatchId, body: Person) -> Match:
    return club.matches.leave(match, body.name)


@router.write("DELETE", "/matches/{match}", match_json)
def delete_match(club: CurrentClub, match: MatchId) -> Match:
    return club.matches.delete(match)


@router.write("POST", "/matches/{match}/restore", match_json)
def restore_match(club: CurrentClub, match: MatchId) -> Match:
    return club.matches.restore(match)
