"""A PostgreSQL connection that gives up when the server goes silent.

TCP's own keepalives are not enough, since a proxy or a frozen server goes on answering them.
"""

import math
from time import monotonic
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

_Result = TypeVar("_Result")


class NoReply(psycopg.OperationalError):
    """The server sent nothing for too long, and the connection was closed."""


class TimedConnection(psycopg.Connection[Any]):
    reply_timeout = math.inf

    def wait(self, gen: PQGen[_Result], *args: Any, **options: Any) -> _Result:
        """Run one exchange with the server. Raises ``NoReply`` if it falls silent."""
        return super().wait(self._watched(gen), *args, **options)

    def _watched(self, exchange: PQGen[_Result]) -> PQGen[_Result]:
        # psycopg resumes an exchange several times a second, and says if the socket is ready.
        last_heard = monotonic()
        try:
            awaited = next(exchange)
            while True:
                if ready := (yield awaited):
                    last_heard = monotonic()
                elif monotonic() - last_heard > self.reply_timeout:
                    self.pgconn.finish()
                    raise NoReply("the server did not reply")
                awaited = exchange.send(ready)
        except StopIteration as finished:
            result: _Result = finished.value
            return result
