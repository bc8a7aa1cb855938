"""The live pages. Asked for as an event stream, the same address follows the page's changes."""

from collections.abc import Callable, Hashable

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response, StreamingResponse

from scorekeeper.club.live import RecentChanges
from scorekeeper.club.records.standings import Order
from scorekeeper.games.rule_sets import DEFAULT_RULES
from scorekeeper.i18n import current_language
from scorekeeper.views.pages import live
from scorekeeper.web.dependencies import Service
from scorekeeper.web.live_updates import Concern
from scorekeeper.web.render_worker import View

_STREAM = "text/event-stream"

router = APIRouter(include_in_schema=False)


@router.get("/")
async def board(request: Request) -> Response:
    return await _show(request, _anything, live.board)


@router.get("/standings")
async def standings(
    request: Request, rules: str = DEFAULT_RULES, by: Order = "wins", pairs: bool = False
) -> Response:
    return await _show(request, _more_than_a_round, live.standings, rules, by, pairs)


@router.get("/matches")
async def matches(request: Request) -> Response:
    return await _show(request, _anything, live.matches)


@router.get("/matches/{match}")
async def match(request: Request, match: int) -> Response:
    return await _show(request, _about(match), live.match, match)


@router.get("/matches/{match}/enter")
async def entry(request: Request, match: int) -> Response:
    return await _show(request, _about(match), live.entry, match)


@router.get("/tournaments")
async def tournaments(request: Request) -> Response:
    return await _show(request, _more_than_a_round, live.tournaments)


@router.get("/tournaments/{name:path}")
async def tournament(request: Request, name: str) -> Response:
    return await _show(request, _anything, live.tournament, name)


@router.get("/desk")
async def desk(request: Request) -> Response:
    return await _show(request, _more_than_a_round, live.desk)


async def _show(
    request: Request, concern: Concern, page: Callable[..., live.Body], *arguments: Hashable
) -> Response:
    service: Service = request.app.state.service
    view, headers = View(page, arguments, current_language()), {"Vary": "Accept, Cookie"}
    if request.headers.get("accept") == _STREAM:
        events = service.newsroom.events(view, concern)
        unbuffered = headers | {"X-Accel-Buffering": "no"}
        return StreamingResponse(events, headers=unbuffered, media_type=_STREAM)
    edition = await service.newsroom.edition(view, concern)
    html = live.framed(edition.body, page.__name__, edition.version)
    return HTMLResponse(html, edition.status, headers)


def _anything(news: RecentChanges) -> bool:
    return news.anything_else or bool(news.scored)


def _more_than_a_round(news: RecentChanges) -> bool:
    return news.anything_else


def _about(match: int) -> Concern:
    return lambda news: news.anything_else or match in news.scored
