"""The routes of the JSON API. Their answers are those of the commands."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Path, Query, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from scorekeeper.club.records.standings import Order
from scorekeeper.club.tokens import Grant
from scorekeeper.club.web_writes import SentRound
from scorekeeper.errors import NotFound
from scorekeeper.games.rule_sets import DEFAULT_RULES
from scorekeeper.i18n import _, current_language
from scorekeeper.views.json_output.matches import (
    MatchJson,
    MatchListJson,
    WrittenMatchJson,
    match_json,
    match_list_json,
    written_match_json,
)
from scorekeeper.views.json_output.refusals import RefusalJson
from scorekeeper.views.json_output.service import LinkJson
from scorekeeper.views.json_output.standings import StandingsJson, standings_json
from scorekeeper.views.json_output.tournaments import (
    TournamentJson,
    TournamentListJson,
    TournamentStandingsJson,
    tournament_json,
    tournament_list_json,
    tournament_standings_json,
)
from scorekeeper.views.pages.links import entry_link, qr_code
from scorekeeper.web import schemas
from scorekeeper.web.dependencies import CurrentService
from scorekeeper.web.errors import Forbidden

_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": RefusalJson, "description": "Refused, and nothing was changed."},
    503: {"model": RefusalJson, "description": "The database cannot be used just now."},
}
_LARGEST_ID = 2**31 - 1
_bearer = HTTPBearer(auto_error=False, description="The organiser's token, or the match's own.")

router = APIRouter(prefix="/api", responses=_REFUSALS)


async def _authorized(
    request: Request,
    service: CurrentService,
    match: int,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
) -> Grant:
    address = request.client.host if request.client else ""
    token = bearer.credentials if bearer else None
    return await service.auth.authorize(address, token, match)


Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        pattern="^[!-~]{1,100}$",
        description="Sent again with the same key, a write changes nothing and succeeds.",
    ),
]


@router.get("/standings", response_model=StandingsJson)
def standings(
    service: CurrentService,
    rules: str = DEFAULT_RULES,
    since: date | None = None,
    until: date | None = None,
    by: Order = "wins",
    pairs: bool = False,
) -> JSONResponse:
    rules = service.club.live.known_rules(rules)
    table = service.club.standings.table(rules=rules, since=since, until=until, by=by, pairs=pairs)
    return JSONResponse(standings_json(table))


@router.get("/matches", response_model=MatchListJson)
def matches(
    service: CurrentService,
    only_open: Annotated[bool, Query(alias="open")] = False,
    player: str | None = None,
    last: Annotated[int, Query(ge=1, le=10_000, description="How many of the newest.")] = 1_000,
) -> JSONResponse:
    found = service.club.matches.list(only_open=only_open, player=player, last=last)
    return JSONResponse(match_list_json(found))


@router.get("/matches/{match}", response_model=MatchJson)
def match(service: CurrentService, match: int) -> JSONResponse:
    return JSONResponse(match_json(service.club.matches.get(match)))


@router.post(
    "/matches/{match}/rounds",
    response_model=WrittenMatchJson,
    dependencies=[Depends(_authorized)],
)
async def enter_round(
    service: CurrentService,
    match: Annotated[int, Path(ge=1, le=_LARGEST_ID)],
    new: schemas.NewRound,
    key: Key = None,
) -> JSONResponse:
    language = current_language()
    sent = SentRound(match, new.entries, new.number, new.dealer, new.unchecked, key, language)
    written = await service.round_writer.submit(sent)
    return JSONResponse(written_match_json(written))


@router.delete("/matches/{match}/rounds/{number}", response_model=MatchJson)
def take_back_round(
    service: CurrentService,
    grant: Annotated[Grant, Depends(_authorized)],
    match: int,
    number: int,
    key: Key = None,
) -> JSONResponse:
    """Take back the last round, if nothing was written on the sheet after it."""
    written = service.club.web_writes.take_back(
        match, number, by_organiser=not grant.match, key=key
    )
    return JSONResponse(match_json(written))


@router.post("/matches/{match}/links")
def make_link(
    service: CurrentService, grant: Annotated[Grant, Depends(_authorized)], match: int
) -> LinkJson:
    """Issue a token for an open match, with its link for a phone. Only the organiser may."""
    if grant.match:
        raise Forbidden(_("Only the organiser's token can make links."))
    [token] = service.club.tokens.for_matches([match])
    url = entry_link(service.site.url, match, token)
    return LinkJson(url=url, token=token, qr=qr_code(url))


@router.get("/tournaments", response_model=TournamentListJson)
def tournaments(service: CurrentService) -> JSONResponse:
    return JSONResponse(tournament_list_json(service.club.tournaments.list()))


@router.get("/tournaments/{name:path}/standings", response_model=TournamentStandingsJson)
def tournament_standings(service: CurrentService, name: str) -> JSONResponse:
    try:
        standings = service.club.tournaments.standings(name)
    except NotFound:
        with suppress(NotFound):  # It may be the end of a tournament's own name.
            return tournament(service, f"{name}/standings")
        raise
    return JSONResponse(tournament_standings_json(standings))


@router.get("/tournaments/{name:path}", response_model=TournamentJson)
def tournament(service: CurrentService, name: str) -> JSONResponse:
    return JSONResponse(tournament_json(service.club.tournaments.show(name)))
