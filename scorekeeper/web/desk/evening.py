"""The desk's pages for an evening's play: its matches and its tournaments."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from scorekeeper.views.pages.desk import matches, new_tournament, tournaments
from scorekeeper.web.desk.serving import serve_to_organiser, serve_to_staff
from scorekeeper.web.pages import Name, PageNumber

Place = Annotated[int, Query(ge=0)]

router = APIRouter(prefix="/desk")


@router.get("/matches")
async def desk_matches(
    request: Request, page: PageNumber = 1, player: Name = "", tournament: Name = ""
) -> Response:
    return await serve_to_staff(request, matches.matches, page, player.strip(), tournament)


@router.get("/new-match")
async def desk_new_match(request: Request) -> Response:
    return await serve_to_organiser(request, matches.new_match)


@router.get("/matches/{match}")
async def desk_match(request: Request, match: int) -> Response:
    return await serve_to_staff(request, matches.match, match)


@router.get("/tournaments")
async def desk_tournaments(request: Request) -> Response:
    return await serve_to_organiser(request, tournaments.tournaments)


# This is not under /tournaments, where it would hide a tournament called "new".
@router.get("/new-tournament")
async def desk_new_tournament(
    request: Request,
    like: Name = "",
    best_of_season: Name = "",
    first: Place = 1,
    last: Place = 0,
    season: Name = "",
) -> Response:
    return await serve_to_organiser(
        request, new_tournament.new_tournament, like, best_of_season, first, last, season
    )


@router.get("/tournaments/{name:path}")
async def desk_tournament(request: Request, name: str, tab: tournaments.Tab = "tables") -> Response:
    return await serve_to_staff(request, tournaments.tournament, name, tab)
