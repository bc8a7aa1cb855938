"""The routes with which a table enters its rounds and takes them back."""

from typing import Annotated, Any

from fastapi import Query
from fastapi.responses import JSONResponse
from pydantic import Field, StrictBool, StrictInt

from scorekeeper.club import Club
from scorekeeper.club.records.tokens import Grant, Role
from scorekeeper.club.round_check import preview_round
from scorekeeper.club.web_writes import SentRound, as_entries
from scorekeeper.i18n import current_language
from scorekeeper.views.json_output.matches import (
    MatchJson,
    RoundPreviewJson,
    match_json,
)
from scorekeeper.web.api.fields import Body, MatchId
from scorekeeper.web.api.routing import SCORERS, Key, Router, answer_type, with_notices
from scorekeeper.web.dependencies import CurrentClub, CurrentGrant, CurrentService

router = Router("Rounds")


SeenChange = Annotated[
    int | None, Query(description="Refuse unless this change in the log wrote the line.")
]


class RoundEntries(Body):
    entries: list[str] | dict[str, Any] = Field(
        description="Entries as they would be typed, or each side's data under its name.",
        examples=[["Maria: 28 cards, 13 points, 1 xeri"], {"Maria": 26, "Nikos": 9}],
    )


class NewRound(RoundEntries):
    number: StrictInt | None = Field(None, description="Refuse unless this is that round.")
    dealer: str | None = None
    unchecked: StrictBool = Field(False, description="Take the totals as they stand, and mark it.")


@router.guarded(
    "POST", "/matches/{match}/rounds", allow=SCORERS, response_model=answer_type(MatchJson)
)
async def enter_round(
    service: CurrentService, grant: CurrentGrant, match: MatchId, new: NewRound, key: Key = None
) -> JSONResponse:
    sender = {"language": current_language(), "author": grant.author}
    sent = SentRound(match, new.entries, new.number, new.dealer, new.unchecked, key, **sender)
    written = await service.round_writer.submit(sent)
    return JSONResponse(with_notices(match_json(written), written.notices))


@router.guarded("POST", "/matches/{match}/rounds/preview", allow=SCORERS)
def preview(club: CurrentClub, match: MatchId, new: RoundEntries) -> RoundPreviewJson:
    """Say what each side would score if this were the next round. It records nothing."""
    shown = club.matches.to_play(match)
    scores = preview_round(shown, *as_entries(shown.game, new.entries))
    return {"sides": [{"name": name, "total": total} for name, total in scores.items()]}


@router.guarded(
    "DELETE", "/matches/{match}/rounds/{number}", allow=SCORERS, response_model=MatchJson
)
def take_back_round(
    club: CurrentClub,
    grant: CurrentGrant,
    match: int,
    number: int,
    change: SeenChange = None,
    key: Key = None,
) -> JSONResponse:
    """Take back the last round, if nothing was written on the sheet after it."""
    return _take_back(club, grant, match, number, change, key)


@router.guarded("DELETE", "/matches/{match}/result", allow=SCORERS, response_model=MatchJson)
def take_back_result(
    club: CurrentClub,
    grant: CurrentGrant,
    match: MatchId,
    change: SeenChange = None,
    key: Key = None,
) -> JSONResponse:
    """Take back the final score on which a match ended."""
    return _take_back(club, grant, match, None, change, key)


def _take_back(
    club: Club, grant: Grant, match: int, number: int | None, change: int | None, key: str | None
) -> JSONResponse:
    by_organiser = grant.role is Role.ORGANISER
    written = club.web_writes.take_back(
        match, number, change=change, by_organiser=by_organiser, key=key
    )
    return JSONResponse(match_json(written))
