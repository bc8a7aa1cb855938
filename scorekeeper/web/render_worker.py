"""Renders the live pages in two other processes.

The pages of a single match, which are always quick, have a process to themselves, so that they
never wait for a large bracket.
"""

import hashlib
from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from scorekeeper.club import Club
from scorekeeper.errors import Refusal
from scorekeeper.i18n import using_language
from scorekeeper.views.pages import live
from scorekeeper.web.errors import for_visitors, status_of
from scorekeeper.web.worker_process import WorkerProcess

_ALWAYS_QUICK = (live.match, live.entry, live.table)


class PageRequest(NamedTuple):
    """Names a page by its function in ``live``, the arguments after the club, and its language."""

    page: Callable[..., live.Body]
    arguments: tuple[Hashable, ...]
    language: str


class RenderedPage(NamedTuple):
    body: live.Body
    status: int
    version: str
    event: bytes
    """The body as a server-sent event, which is encoded once for all its viewers."""


def render_page(club: Club, request: PageRequest) -> RenderedPage:
    """Render a page in this process. A refusal becomes a page that explains it."""
    with using_language(request.language):
        try:
            body, status = request.page(club, *request.arguments), 200
        except Refusal as refusal:
            body, status = live.refusal(for_visitors(refusal).text), status_of(refusal)
    lines = body.html.replace("\r", "").split("\n")
    data = "".join(f"data: {line}\n" for line in lines).encode()
    version = hashlib.blake2s(data, digest_size=8).hexdigest()
    return RenderedPage(body, status, version, f"id:{version}\n".encode() + data + b"\n")


class RenderWorkers:
    def __init__(self, location: str | None) -> None:
        self._for_matches, self._for_the_rest = _Worker(location), _Worker(location)

    async def render(self, request: PageRequest) -> RenderedPage:
        worker = self._for_matches if request.page in _ALWAYS_QUICK else self._for_the_rest
        return await worker.render(request)

    def close(self) -> None:
        self._for_matches.close()
        self._for_the_rest.close()


class _Worker(WorkerProcess):
    def __init__(self, location: str | None) -> None:
        super().__init__(location)
        # Rendering the board now makes the first visit quick.
        self.submit(partial(render_page, request=PageRequest(live.board, (), "en")))

    async def render(self, request: PageRequest) -> RenderedPage:
        return await self.run(partial(render_page, request=request))
