"""The routes of the pages. Each address also streams its page's changes as server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse

from scorekeeper.club.records.live import RecentChanges
from scorekeeper.club.records.standings import Order
from scorekeeper.i18n import current_language
from scorekeeper.views.pages import live, sharing
from scorekeeper.views.pages import players as player_pages
from scorekeeper.views.pages.links import player_path
from scorekeeper.web.dependencies import CurrentService, Service
from scorekeeper.web.live_updates import ChangeFilter
from scorekeeper.web.periods import Since, Until
from scorekeeper.web.render_worker import PageRequest

_STREAM = "text/event-stream"
_LAST_PAGE = 100_000

Id = Annotated[int, Path(ge=1, le=2**31 - 1)]
PAGE_HEADERS = {"Vary": "Accept, Cookie"}

PageNumber = Annotated[int, Query(ge=1, le=_LAST_PAGE)]
Name = Annotated[str, Query(max_length=200, pattern=r"^[^\x00]*$")]

router = APIRouter(include_in_schema=False)


@router.get("/")
async def board(request: Request, hide: Annotated[list[str] | None, Query()] = None) -> Response:
    return await _serve_page(request, any_change, live.board, tuple(hide or ()))


@router.get("/standings")
async def standings(
    request: Request,
    rules: str | None = None,
    by: Order = "wins",
    pairs: bool = False,
    since: Since = None,
    until: Until = None,
) -> Response:
    period = live.Period(since, until)
    return await _serve_page(request, _more_than_a_round, live.standings, rules, by, pairs, period)


@router.get("/records")
async def records(request: Request, rules: str | None = None) -> Response:
    return await _serve_page(request, _more_than_a_round, player_pages.records, rules)


@router.get("/versus")
async def versus(
    request: Request,
    first: Name = "",
    second: Name = "",
    rules: str | None = None,
    since: Since = None,
    until: Until = None,
) -> Response:
    wanted = (first.strip(), second.strip(), rules, live.Period(since, until))
    return await _serve_page(request, _more_than_a_round, player_pages.versus, *wanted)


@router.get("/matches")
async def matches(
    request: Request,
    page: PageNumber = 1,
    player: Name = "",
    tournament: Name = "",
    since: Since = None,
    until: Until = None,
) -> Response:
    wanted = (page, player.strip(), tournament, live.Period(since, until))
    return await _serve_page(request, any_change, live.matches, *wanted)


@router.get("/matches/{match}")
async def match(request: Request, match: int) -> Response:
    return await _serve_page(request, _changes_to(match), live.match, match)


@router.get("/matches/{match}/enter")
async def entry(request: Request, match: int) -> Response:
    return await _serve_page(request, _changes_to(match), live.entry, match)


@router.get("/tables/{tournament}/{number}")
async def table(request: Request, service: CurrentService, tournament: Id, number: Id) -> Response:
    if not wants_stream(request):
        # A browser carries the token after the # over to the new address.
        path = await asyncio.to_thread(live.form_at_table, service.club, tournament, number)
        if path:
            return RedirectResponse(path, HTTPStatus.SEE_OTHER)
    return await _serve_page(request, _more_than_a_round, live.table, tournament, number)


@router.get("/start")
async def start(request: Request) -> Response:
    return await _serve_page(request, any_change, live.start)


@router.get("/sign-up/{tournament}")
async def sign_up(request: Request, tournament: Id) -> Response:
    return await _serve_page(request, _more_than_a_round, live.sign_up, tournament)


@router.get("/tournaments")
async def tournaments(request: Request) -> Response:
    return await _serve_page(request, _more_than_a_round, live.tournaments)


@router.get("/tournaments/{name:path}")
async def tournament(request: Request, name: str) -> Response:
    return await _serve_page(request, any_change, live.tournament, name)


@router.get("/seasons/{name:path}")
async def season(request: Request, name: str) -> Response:
    return await _serve_page(request, _more_than_a_round, live.season, name)


@router.get("/share")
async def share(
    request: Request,
    tournament: Name = "",
    season: Name = "",
    rules: str | None = None,
    by: Order = "wins",
    pairs: bool = False,
    since: Since = None,
    until: Until = None,
) -> Response:
    wanted = (tournament, season, rules, by, pairs, live.Period(since, until))
    return await _serve_page(request, _more_than_a_round, sharing.share, *wanted)


@router.get("/players")
async def players(request: Request, service: CurrentService, q: Name = "") -> Response:
    typed = q.strip()
    if typed and not wants_stream(request):
        found = await asyncio.to_thread(live.search_players, service.club, typed)
        if len(found) == 1:
            return RedirectResponse(player_path(found[0]), HTTPStatus.SEE_OTHER)
    return await _serve_page(request, _more_than_a_round, live.players, typed)


@router.get("/players/{name:path}")
async def player(
    request: Request, name: str, rules: str | None = None, since: Since = None, until: Until = None
) -> Response:
    period = live.Period(since, until)
    return await _serve_page(request, any_change, player_pages.player, name, rules, period)


async def _serve_page(
    request: Request,
    affected_by: ChangeFilter,
    page: Callable[..., live.Body],
    *arguments: Hashable,
) -> Response:
    service: Service = request.app.state.service
    wanted = PageRequest(page, arguments, current_language())
    if wants_stream(request):
        events = service.live_updates.stream(wanted, affected_by, request.query_params.get("seen"))
        return event_stream(events)
    rendered = await service.live_updates.current_page(wanted, affected_by)
    html = live.whole_page(rendered.body, page.__name__, rendered.version, request.url.query)
    return HTMLResponse(html, rendered.status, PAGE_HEADERS)


def event_stream(events: AsyncIterator[bytes]) -> Response:
    unbuffered = PAGE_HEADERS | {"X-Accel-Buffering": "no"}
    return StreamingResponse(events, headers=unbuffered, media_type=_STREAM)


def wants_stream(request: Request) -> bool:
    return request.headers.get("accept") == _STREAM


def any_change(changes: RecentChanges) -> bool:
    return changes.anything_else or bool(changes.scored)


def _more_than_a_round(changes: RecentChanges) -> bool:
    return changes.anything_else


def _changes_to(match: int) -> ChangeFilter:
    return lambda changes: changes.anything_else or match in changes.scored
