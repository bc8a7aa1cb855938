"""A club on a PostgreSQL server, for several desks at once.

Every setting is made inside the transaction that needs it, and no statement is prepared. The
server's defaults therefore do not matter, and a pooler such as PgBouncer may stand in between.
"""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Engine, Table, cast, create_engine, event, func, select, text
from sqlalchemy.dialects.postgresql import REGCLASS
from sqlalchemy.exc import ArgumentError, DBAPIError

from scorekeeper import limits
from scorekeeper.errors import OutcomeUnknown, StorageFailure
from scorekeeper.i18n import _, all_of
from scorekeeper.store.all_tables import all_tables
from scorekeeper.store.backends import Backend, another_database
from scorekeeper.store.postgres_address import Address, unreadable_address
from scorekeeper.store.postgres_connection import NoReply, TimedConnection

_WRITERS_LOCK = int.from_bytes(b"xeri")
_SECONDS_TO_CONNECT = 5
_END_TRANSACTION = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE backend_xid::text = (CAST(:id AS bigint) % 4294967296)::text"
)


class Postgres(Backend):
    def __init__(self, address: Address) -> None:
        self._address = address
        self.name = address.name

    def create_engine(self, json_serializer: Callable[[Any], str]) -> Engine:
        try:
            engine = create_engine(
                self._address.url, json_serializer=json_serializer, pool_pre_ping=True
            )
        except (ArgumentError, ValueError):
            raise unreadable_address() from None
        event.listen(engine, "do_connect", self._connect)
        return engine

    def _connect(
        self, _dialect: object, _record: object, arguments: list[str], settings: dict[str, Any]
    ) -> TimedConnection:
        defaults: dict[str, Any] = {"connect_timeout": _SECONDS_TO_CONNECT}
        fixed: dict[str, Any] = {
            "client_encoding": "utf8",
            "prepare_threshold": None,
            "autocommit": False,
        }
        try:
            connection = TimedConnection.connect(*arguments, **defaults | settings | fixed)
        except (TypeError, ValueError, OverflowError):  # Such as a host's name that is too long.
            raise unreadable_address() from None
        connection.reply_timeout = self._address.reply_timeout
        return connection

    def prepare_to_connect(self) -> None:
        """Do nothing, since the server's owner creates the database."""

    def check_room_for_club(self, tables: Collection[str]) -> None:
        """Allow other programs' tables, as long as none has a name that we need."""
        if taken := sorted(all_tables().tables.keys() & tables):
            message = _(
                "{database} is not a xeri database, and a club cannot be added to it because "
                "these names of tables are taken: {tables}."
            )
            raise self.failure(message, tables=all_of(taken)).followed_by(another_database())

    def begin_reading(self, connection: Connection) -> None:
        connection.exec_driver_sql(_settings("REPEATABLE READ"))

    def begin_writing(self, connection: Connection) -> None:
        # At any stricter level, a writer would not see what was committed while it waited.
        # If a desk vanishes in the middle of a change, the time-out frees the lock.
        idle = "SET LOCAL idle_in_transaction_session_timeout = '10min'"
        connection.exec_driver_sql(f"{_settings('READ COMMITTED')}; {idle}")
        # One writer at a time, as in SQLite: the log's ids then rise in the order of commits.
        begun = connection.exec_driver_sql(
            f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK}), txid_current() AS id"
        )
        connection.info["transaction_id"] = begun.one().id

    def begin_writing_if_free(self, connection: Connection) -> bool:
        connection.exec_driver_sql(_settings("READ COMMITTED"))
        is_free, connection.info["transaction_id"] = connection.exec_driver_sql(
            f"SELECT pg_try_advisory_xact_lock({_WRITERS_LOCK}), txid_current()"
        ).one()
        return bool(is_free)

    def commit(self, connection: Connection) -> None:
        """Commit, and if the connection is lost meanwhile, ask the server what came of it.

        Raises ``OutcomeUnknown`` if the server cannot be asked.
        """
        transaction_id = connection.info["transaction_id"]
        try:
            connection.commit()
        except DBAPIError as error:
            if not error.connection_invalidated:
                raise
            if not self._was_committed(connection.engine, transaction_id):
                raise

    def _was_committed(self, engine: Engine, transaction_id: int) -> bool:
        deadline = time.monotonic() + limits.SECONDS_TO_LEARN_AN_OUTCOME
        while time.monotonic() < deadline:
            with suppress(DBAPIError), engine.connect() as connection:
                status = connection.scalar(select(func.txid_status(transaction_id)))
                if status in ("committed", "aborted"):
                    return bool(status == "committed")
                # The server has not noticed the loss. Ending the transaction settles it.
                connection.execute(_END_TRANSACTION, {"id": transaction_id})
            time.sleep(0.1)
        message = _(
            "The connection to {database} was lost while the change was being saved, so it is "
            "unknown whether it was recorded. Look at the log before you enter it again."
        )
        raise OutcomeUnknown(message.format(database=self.name), outcome="unknown")

    def enforce_foreign_keys(self, connection: Connection, enforce: bool) -> None:
        """Do nothing, since PostgreSQL alters a table in place and its keys can stay on."""

    def advance_id_counter(self, connection: Connection, table: Table) -> None:
        sequence = func.pg_get_serial_sequence(table.name, "id")
        # It is never lowered, so an id that a restore removed is not given out again.
        highest = func.greatest(
            func.max(table.c.id), func.pg_sequence_last_value(cast(sequence, REGCLASS))
        )
        connection.execute(select(func.setval(sequence, highest)))

    def explain(self, error: BaseException) -> StorageFailure:
        reason = str(error).partition("\n")[0].rstrip(".")
        if isinstance(error, NoReply):
            message = _("The database {database} did not reply within {seconds} seconds.")
            return self.failure(message, seconds=f"{self._address.reply_timeout:g}")
        match getattr(error, "sqlstate", None):
            case "55P03":  # lock_not_available
                return self.locked()
            case "25006":  # read_only_sql_transaction
                return self.read_only()
            case "42501":  # insufficient_privilege
                message = _(
                    "Your role lacks a permission in {database}: {reason}. Ask the server's "
                    "owner to let it create tables there, and to read and change xeri's tables."
                )
                return self.failure(message, reason=reason)
            case "53100":  # disk_full
                return self.full()
            case None:
                return self.failure(
                    _("The database {database} cannot be reached: {reason}."), reason=reason
                )
        return self.unusable(reason)


def _settings(isolation: str) -> str:
    """Return the statements that begin every transaction. psycopg reads only ISO dates."""
    wait = int(limits.SECONDS_FOR_ANOTHER_WRITER * 1000)
    return (
        f"SET TRANSACTION ISOLATION LEVEL {isolation}; "
        f"SET LOCAL lock_timeout = {wait}; SET LOCAL DateStyle = ISO"
    )
