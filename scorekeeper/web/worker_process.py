"""Runs slow jobs in a second process, which has the club open for itself.

Python runs one thread at a time. If a large bracket or a PDF were made in the server's process,
every table's write would have to wait for it.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import cache
from typing import Protocol, TypeVar

from scorekeeper.club import Club

_NICENESS = 5

_Result = TypeVar("_Result")


class JobRunner(Protocol):
    def __call__(self, job: Callable[[Club], _Result], /) -> Awaitable[_Result]: ...


class WorkerProcess:
    """The process starts with its first job. A job and its result must be fit for pickling."""

    def __init__(self, location: str | None) -> None:
        self._location = location
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[Club], _Result]) -> _Result:
        """Run a job in the process, which is started again if it has died."""
        pool = self._pool
        try:
            pending, pool = self.submit(job), self._pool
            return await asyncio.wrap_future(pending)
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
        return await asyncio.wrap_future(self.submit(job))

    def submit(self, job: Callable[[Club], _Result]) -> Future[_Result]:
        if self._pool:
            return self._pool.submit(_run_at, self._location, job)
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up)
        # The server handles Ctrl-C and then stops the worker. It is ignored here so that the
        # worker inherits that.
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return self._pool.submit(_run_at, self._location, job)
        finally:
            signal.signal(signal.SIGINT, usual)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _set_up() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_exit_when_server_exits, daemon=True).start()


def _exit_when_server_exits() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


_open_club = cache(Club)


def _run_at(location: str | None, job: Callable[[Club], _Result]) -> _Result:
    return job(_open_club(location))
