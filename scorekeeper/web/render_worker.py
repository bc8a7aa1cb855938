"""Drawing pages, in a process of its own.

A large bracket takes a while to draw, and Python runs one thread at a time: drawn beside the
writes, it would keep every table waiting.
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
from scorekeeper.web.errors import status_of

_NICENESS = 5


class View(NamedTuple):
    """A page as some visitors ask for it: a function of ``live``, and what follows its club."""

    page: Callable[..., live.Body]
    arguments: tuple[Hashable, ...]
    language: str


class RenderedPage(NamedTuple):
    body: live.Body
    status: int
    version: str
    event: bytes
    """The body as a server-sent event, made once for all its viewers."""


def draw(club: Club, view: View) -> RenderedPage:
    with using_language(view.language):
        try:
            body, status = view.page(club, *view.arguments), 200
        except Refusal as refusal:
            body, status = live.refusal(refusal.message), status_of(refusal)
    lines = body.html.replace("\r", "").split("\n")
    data = "".join(f"data: {line}\n" for line in lines).encode()
    version = hashlib.blake2s(data, digest_size=8).hexdigest()
    return RenderedPage(body, status, version, f"id:{version}\n".encode() + data + b"\n")


class RenderWorker:
    def __init__(self, location: str | None) -> None:
        self._location = location
        self._worker = _start_worker(location)

    async def draw(self, view: View) -> RenderedPage:
        worker = self._worker
        try:
            return await asyncio.wrap_future(worker.submit(_draw_at, self._location, view))
        except BrokenExecutor:
            if worker is self._worker:
                self._worker = _start_worker(self._location)
        return await asyncio.wrap_future(self._worker.submit(_draw_at, self._location, view))

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)


def _start_worker(location: str | None) -> ProcessPoolExecutor:
    worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _become_worker)
    # Ctrl-C is for the server, which then ends the worker. A child inherits its being ignored.
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    worker.submit(_draw_at, location, View(live.board, (), "en"))  # Warm before the first visit.
    signal.signal(signal.SIGINT, usual)
    return worker


def _become_worker() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


_club_at = cache(Club)


def _draw_at(location: str | None, view: View) -> RenderedPage:
    return draw(_club_at(location), view)
