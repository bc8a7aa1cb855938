"""Renders pages in two other processes.

A large bracket takes a while to render, and Python runs one thread at a time. If it were rendered
in the server's process, every table's write would have to wait for it. For the same reason the
pages of a single match, which are always quick, have a process to themselves.
"""

import asyncio
import hashlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from typing import NamedTuple

from scorekeeper.club import Club
from scorekeeper.errors import Refusal
from scorekeeper.i18n import using_language
from scorekeeper.views.pages import live
from scorekeeper.web.errors import for_visitors, status_of

_NICENESS = 5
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


class _Worker:
    def __init__(self, location: str | None) -> None:
        self._location = location
        self._worker = _start_worker(location)

    async def render(self, request: PageRequest) -> RenderedPage:
        """Render a page in the worker process, which is started again if it has died."""
        worker = self._worker
        try:
            return await asyncio.wrap_future(worker.submit(_render_at, self._location, request))
        except BrokenExecutor:
            if worker is self._worker:
                self._worker = _start_worker(self._location)
        return await asyncio.wrap_future(self._worker.submit(_render_at, self._location, request))

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)


def _start_worker(location: str | None) -> ProcessPoolExecutor:
    worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up_worker)
    # The server handles Ctrl-C and then stops the worker. It is ignored here so that the worker
    # inherits that. Rendering the board now makes the first visit quick.
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    worker.submit(_render_at, location, PageRequest(live.board, (), "en"))
    signal.signal(signal.SIGINT, usual)
    return worker


def _set_up_worker() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_exit_when_server_exits, daemon=True).start()


def _exit_when_server_exits() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


_open_club = cache(Club)


def _render_at(location: str | None, request: PageRequest) -> RenderedPage:
    return render_page(_open_club(location), request)
