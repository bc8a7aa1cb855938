"""Serves a page of the desk, and the stream of its changes, to a browser that is signed in.

@router.get("/desk/club/log")
async def log(request: Request, page: int = 1) -> Response:
    return await serve_to_organiser(request, club_pages.log, page)
"""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Hashable
from contextlib import aclosing
from http import HTTPStatus

from fastapi import Request
from fastapi.responses import HTMLResponse, Response

from scorekeeper.club.records.tokens import Grant, Role
from scorekeeper.club.tokens import Tokens
from scorekeeper.i18n import _, current_language
from scorekeeper.views.pages import live
from scorekeeper.views.pages.desk import frame
from scorekeeper.web import cookies
from scorekeeper.web.dependencies import service_of
from scorekeeper.web.pages import PAGE_HEADERS, any_change, event_stream, wants_stream
from scorekeeper.web.render_worker import PageRequest

Page = Callable[..., live.Body]


async def serve_to_organiser(request: Request, page: Page, *arguments: Hashable) -> Response:
    """Serve ``page(club, *arguments)``, which no assistant may see."""
    grant = await service_of(request).auth.signed_in(request)
    if grant and grant.role is not Role.ORGANISER:
        refusal = live.refusal(_("An assistant can only enter results. The organiser can do this."))
        return _framed(request, refusal, grant, HTTPStatus.FORBIDDEN)
    return await _serve(request, grant, page, arguments)


async def serve_to_staff(request: Request, page: Page, *arguments: Hashable) -> Response:
    """Serve ``page(club, is_organiser, *arguments)`` to the organiser or to an assistant."""
    grant = await service_of(request).auth.signed_in(request)
    is_organiser = grant is not None and grant.role is Role.ORGANISER
    return await _serve(request, grant, page, (is_organiser, *arguments))


async def _serve(
    request: Request, grant: Grant | None, page: Page, arguments: tuple[Hashable, ...]
) -> Response:
    if grant is None:
        return _signed_out(request)
    service, wanted = service_of(request), PageRequest(page, arguments, current_language())
    if wants_stream(request):
        events = service.live_updates.stream(wanted, any_change, request.query_params.get("seen"))
        token = cookies.browser_token(request) or ""
        return event_stream(_until_revoked(events, service.club.tokens, token))
    rendered = await service.live_updates.current_page(wanted, any_change)
    return _framed(request, rendered.body, grant, rendered.status, rendered.version)


def _signed_out(request: Request) -> Response:
    """Answer a browser that is not signed in. One that was is told to load its page again."""
    if wants_stream(request):
        return Response(b"event:reload\ndata:\n\n", media_type="text/event-stream")
    return _framed(request, frame.sign_in(), None, HTTPStatus.OK)


async def _until_revoked(
    events: AsyncGenerator[bytes, None], tokens: Tokens, token: str
) -> AsyncIterator[bytes]:
    async with aclosing(events):
        async for event in events:
            if await asyncio.to_thread(tokens.check, token) is None:
                return
            yield event


def _framed(
    request: Request, body: live.Body, grant: Grant | None, status: int, version: str | None = None
) -> Response:
    path, query, phones = request.scope["path"], request.url.query, service_of(request).phones
    html = frame.desk_page(body, grant, path, query, version, phones_are_in=phones.is_on)
    return HTMLResponse(html, status, PAGE_HEADERS)
