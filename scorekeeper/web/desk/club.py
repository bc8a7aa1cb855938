"""The routes of the desk's pages for the club as a whole. All are the organiser's alone."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import RedirectResponse, Response

from scorekeeper.views.pages.desk import access, club, house_rules, importing, seasons
from scorekeeper.web.api.fields import LARGEST_ID
from scorekeeper.web.dependencies import CurrentService
from scorekeeper.web.desk.serving import serve_to_organiser
from scorekeeper.web.pages import Name

_Id = Annotated[int | None, Query(ge=1, le=LARGEST_ID)]

router = APIRouter(prefix="/desk/club")


@router.get("")
async def first_tab() -> Response:
    return RedirectResponse("/desk/club/players", HTTPStatus.SEE_OTHER)


@router.get("/players")
async def players(request: Request, q: Name = "") -> Response:
    return await serve_to_organiser(request, club.players, q.strip())


@router.get("/players/{name:path}")
async def player(request: Request, name: str) -> Response:
    return await serve_to_organiser(request, club.player, name)


@router.get("/seasons")
async def season_list(request: Request) -> Response:
    return await serve_to_organiser(request, seasons.seasons)


@router.get("/seasons/{name:path}")
async def season(request: Request, name: str) -> Response:
    return await serve_to_organiser(request, seasons.season, name)


@router.get("/rules")
async def rule_sets(request: Request) -> Response:
    return await serve_to_organiser(request, house_rules.rule_sets)


@router.get("/rules/{name:path}")
async def rule_set(request: Request, name: str) -> Response:
    return await serve_to_organiser(request, house_rules.rule_set, name)


@router.get("/settings")
async def settings(request: Request) -> Response:
    return await serve_to_organiser(request, club.settings)


@router.get("/log")
async def log(request: Request, match: _Id = None, before: _Id = None) -> Response:
    return await serve_to_organiser(request, club.log, match, before)


@router.get("/print")
async def printing(request: Request) -> Response:
    return await serve_to_organiser(request, club.printing)


@router.get("/import")
async def import_page(request: Request) -> Response:
    return await serve_to_organiser(request, importing.import_page)


@router.get("/files")
async def files(request: Request) -> Response:
    return await serve_to_organiser(request, club.files)


@router.get("/access")
async def access_page(request: Request, service: CurrentService) -> Response:
    own = await service.auth.signed_in(request)
    return await serve_to_organiser(request, access.access, own.id if own else None)
