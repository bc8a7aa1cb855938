"""Keeps the number of open connections within what the operating system allows."""

import asyncio
import sys
import time
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

SECONDS_TO_SEND_REQUEST = 30

_MOST_DESCRIPTORS = 8_192
_WINDOWS_SELECT_LIMIT = 512
_SPARE_DESCRIPTORS = 96
"""These are left for the database, for static files and for connections that are just arriving."""


def connection_limit() -> int:
    """Return how many connections may be open at once, after raising the system's soft limit."""
    if sys.platform == "win32":
        return _WINDOWS_SELECT_LIMIT - _SPARE_DESCRIPTORS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = _MOST_DESCRIPTORS if hard == resource.RLIM_INFINITY else min(hard, _MOST_DESCRIPTORS)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(allowed - _SPARE_DESCRIPTORS, allowed // 4)


class OpenConnections:
    """Tracks every connection, and drops those that stall or that no longer fit."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        # Both say since when, and are in that order.
        self._awaiting_request: dict[asyncio.Transport, float] = {}
        self._answering: dict[asyncio.Transport, float] = {}

    def add(self, connection: asyncio.Transport) -> None:
        """Track a new connection. If there are too many, drop an old one to make room."""
        self.update(connection, has_request=False)
        if len(self._awaiting_request) + len(self._answering) > self._limit:
            # A few are always about to send their request. If that is all, the room is taken by
            # pages that follow changes, and the oldest of those will simply connect again.
            many_are_idle = len(self._awaiting_request) > self._limit // 8
            self._drop(next(iter(self._awaiting_request if many_are_idle else self._answering)))

    def update(self, connection: asyncio.Transport, has_request: bool) -> None:
        """Record whether the connection has delivered the whole of its current request."""
        now_in, was_in = self._answering, self._awaiting_request
        if not has_request:
            now_in, was_in = was_in, now_in
        was_in.pop(connection, None)
        now_in.setdefault(connection, time.monotonic())

    def remove(self, connection: asyncio.Transport) -> None:
        self._awaiting_request.pop(connection, None)
        self._answering.pop(connection, None)

    def drop_stalled(self, seconds: float) -> None:
        """Drop every connection that has owed its request for this long."""
        long_ago = time.monotonic() - seconds
        for stalled in [
            each for each, since in self._awaiting_request.items() if since <= long_ago
        ]:
            self._drop(stalled)

    def drop_all_but(self, local_address: str) -> None:
        """Drop every connection that was made to another address of this machine."""
        for each in [*self._awaiting_request, *self._answering]:
            if each.get_extra_info("sockname")[0] != local_address:
                self._drop(each)

    def _drop(self, connection: asyncio.Transport) -> None:
        self.remove(connection)
        connection.abort()


class TrackedProtocol(H11Protocol):
    """Speaks HTTP as uvicorn does, and reports the connection's state to ``OpenConnections``."""

    def __init__(self, open_connections: OpenConnections, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._open_connections = open_connections

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._open_connections.add(transport)

    def handle_events(self) -> None:
        super().handle_events()
        if not self.transport.is_closing():
            has_request = self.conn.their_state not in (h11.IDLE, h11.SEND_BODY)
            self._open_connections.update(self.transport, has_request)

    def connection_lost(self, exc: Exception | None) -> None:
        self._open_connections.remove(self.transport)
        super().connection_lost(exc)
