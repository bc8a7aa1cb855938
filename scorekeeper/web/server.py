"""Runs the HTTP server on a port, and stops it promptly."""

import asyncio
import errno
import os
import socket
from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

import uvicorn

from scorekeeper import limits
from scorekeeper.errors import Conflict
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.web import connections
from scorekeeper.web.addresses import LOOPBACK
from scorekeeper.web.app import create_app
from scorekeeper.web.dependencies import Service

_EVERY_ADDRESS = "0.0.0.0"
# Writes that have begun or are queued must be answered, since they count even if they are cut off.
_SECONDS_TO_FINISH = 2 * limits.SECONDS_FOR_ANOTHER_WRITER + 2
# asyncio accepts a whole backlog before any of it can be counted against the limit on connections.
# It is therefore given a small one, and the system's queue is lengthened afterwards.
_ACCEPTED_AT_ONCE = 8
_QUEUED_CONNECTIONS = 2_048


def listen(port: int, lan: bool) -> socket.socket:
    """Open the port on loopback or, with ``lan``, on every address. Port 0 picks a free one."""
    return _listen_at(_EVERY_ADDRESS if lan else LOOPBACK, port)


def _listen_at(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = _("Port {port} is in use. Is xeri already serving?").format(port=port)
        else:
            cause = _("Port {port} cannot be used: {reason}.").format(
                port=port, reason=os.strerror(error.errno or 0)
            )
        raise Conflict(
            cause, Hint(_("To use another port"), HintAction.RETRY, port=None)
        ) from error
    # Otherwise an answer's body waits some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


class Server(uvicorn.Server):
    """Serves the application on the sockets given to ``run``, and calls ``on_start`` when ready."""

    def __init__(self, service: Service, language: str, on_start: Callable[[], None]) -> None:
        self._connections = connections.OpenConnections(connections.connection_limit())
        protocol = partial(connections.TrackedProtocol, self._connections)
        config = uvicorn.Config(
            create_app(service, language),
            # Windows' usual loop closes the port for good if connections are reset while queued.
            loop="asyncio:SelectorEventLoop",
            http=cast("type[asyncio.Protocol]", protocol),
            backlog=_ACCEPTED_AT_ONCE,
            ws="none",
            log_level="error",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(config)
        self._live_updates = service.live_updates
        self._on_start = on_start
        service.phones.listen_on = self._listen_on

    def stop(self) -> None:
        """Ask the server to answer the requests that it has, and then to stop."""
        self.should_exit = True

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in sockets or ():
            listener.listen(_QUEUED_CONNECTIONS)
        self._on_start()

    async def _listen_on(self, addresses: Sequence[str]) -> int:
        """Listen on these addresses besides the first socket's, and on no others."""
        first, *added = self.servers
        own_address, port = first.sockets[0].getsockname()
        if not addresses:
            self._connections.drop_all_but(LOOPBACK)
        for server in added:
            server.close()
        self.servers = [first]
        protocol = partial(
            connections.TrackedProtocol,
            self._connections,
            config=self.config,
            server_state=self.server_state,
            app_state=self.lifespan.state,
        )
        for address in addresses if own_address == LOOPBACK else ():
            listener = _listen_at(address, port)
            self.servers.append(
                await asyncio.get_running_loop().create_server(
                    protocol, sock=listener, backlog=_ACCEPTED_AT_ONCE
                )
            )
            listener.listen(_QUEUED_CONNECTIONS)
        return int(port)

    async def on_tick(self, counter: int) -> bool:
        self._connections.drop_stalled(connections.SECONDS_TO_SEND_REQUEST)
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._live_updates.close()
        self._connections.drop_stalled(0)
        await super().shutdown(sockets)
