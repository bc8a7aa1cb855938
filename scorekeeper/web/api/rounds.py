"""The routes with which a table enters its rounds and takes them back."""

from fastapi.responses import JSONResponse
from pydantic import Field, StrictBool, StrictInt

from scorekeeper.club.records.tokens import Role
from scorekeeper.club.web_writes import SentRound
from scorekeeper.i18n import current_language
from scorekeeper.views.json_output.matches import MatchJson, WrittenMatchJson, match_json
from scorekeeper.web.api.fields import Body, MatchId
from scorekeeper.web.api.routing import SCORERS, Key, Router, with_notices
from scorekeeper.web.dependencies import CurrentClub, CurrentGrant, CurrentService

router = Router("Rounds")


class NewRound(Body):
    entries: list[str] = Field(examples=[["Maria: 28 cards, 13 points, 1 xeri"]])
    number: StrictInt | None = Field(None, description="Refuse unless this is that round.")
    dealer: str | None = None
    unchecked: StrictBool = Field(False, description="Take the totals as they stand, and mark it.")


@router.guarded("POST", "/matches/{match}/rounds", allow=SCORERS, response_model=WrittenMatchJson)
async def enter_round(
    service: CurrentService, grant: CurrentGrant, match: MatchId, new: NewRound, key: Key = None
) -> JSONResponse:
    sender = {"language": current_language(), "author": grant.author}
    sent = SentRound(match, new.entries, new.number, new.dealer, new.unchecked, key, **sender)
    written = await service.round_writer.submit(sent)
    return JSONResponse(with_notices(match_json(written), written.notices))


@router.guarded(
    "DELETE", "/matches/{match}/rounds/{number}", allow=SCORERS, response_model=MatchJson
)
def take_back_round(
    club: CurrentClub, grant: CurrentGrant, match: int, number: int, key: Key = None
) -> JSONResponse:
    """Take back the last round, if nothing was written on the sheet after it."""
    by_organiser = grant.role is Role.ORGANISER
    written = club.web_writes.take_back(match, number, by_organiser=by_organiser, key=key)
    return JSONResponse(match_json(written))
