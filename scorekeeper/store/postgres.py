"""A club on a PostgreSQL server, for several desks at once."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, Engine, Table, cast, create_engine, func, make_url, select
from sqlalchemy.dialects.postgresql import REGCLASS
from sqlalchemy.exc import ArgumentError

from scorekeeper import limits
from scorekeeper.errors import StorageFailure
from scorekeeper.i18n import _
from scorekeeper.store import backends

_WRITERS_LOCK = int.from_bytes(b"xeri")


class Postgres(backends.Backend):
    def __init__(self, address: str) -> None:
        try:
            self._url = make_url(f"postgresql+psycopg://{address}")
        except (ArgumentError, ValueError):
            raise StorageFailure(
                _("Write the database's address as postgresql://user@host:port/name.")
            ) from None
        self.name = self._url.set(drivername="postgresql", query={}).render_as_string()

    def create_engine(self, json_serializer: Callable[[Any], str]) -> Engine:
        patience = int(limits.SECONDS_FOR_ANOTHER_WRITER * 1000)
        options = f"-c lock_timeout={patience} {self._url.query.get('options', '')}"
        try:
            return create_engine(
                self._url,
                json_serializer=json_serializer,
                connect_args={"connect_timeout": 5, "options": options, "client_encoding": "utf8"},
                pool_pre_ping=True,
            )
        except ImportError:
            raise StorageFailure(
                _("PostgreSQL needs the extra postgres: install again with .[postgres]")
            ) from None

    def make_room(self) -> None:
        """The server's owner creates the database."""

    def begin_reading(self, connection: Connection) -> None:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")

    def begin_writing(self, connection: Connection) -> None:
        # One writer at a time, as in SQLite: the log's ids then rise in the order of commits.
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})")

    def prepare_new(self, connection: Connection) -> None:
        """The server's defaults serve."""

    def enforce_foreign_keys(self, connection: Connection, enforce: bool) -> None:
        """PostgreSQL alters a table in place, so its keys can stay on."""

    def continue_ids(self, connection: Connection, table: Table) -> None:
        sequence = func.pg_get_serial_sequence(table.name, "id")
        # Never lower than before: an id that a restore removed is not given out again.
        highest = func.greatest(
            func.max(table.c.id), func.pg_sequence_last_value(cast(sequence, REGCLASS))
        )
        connection.execute(select(func.setval(sequence, highest)))

    def explain(self, error: BaseException) -> StorageFailure:
        reason = str(error).partition("\n")[0].rstrip(".")
        match getattr(error, "sqlstate", None):
            case "55P03":
                return self.locked()
            case "25006" | "42501":
                return self.read_only()
            case "53100":
                return self.full()
            case None:
                return self.failure(
                    _("The database {database} cannot be reached: {reason}."), reason=reason
                )
        return self.unusable(reason)
