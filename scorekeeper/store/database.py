"""Transactions on a club's database, with every failure turned into a refusal."""

import json
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlmodel import Session

from scorekeeper import database_files
from scorekeeper.errors import StorageFailure
from scorekeeper.store import automatic_backups, schema, unsafe_folders
from scorekeeper.store.automatic_backups import AutomaticBackups
from scorekeeper.store.backends import Backend
from scorekeeper.store.locations import backend_for
from scorekeeper.store.sqlite import SQLite

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class _SharedTransaction(threading.local):
    connection: Connection | None = None


class Database:
    """A club's database, which is created or migrated when it is first used.

    Writers take turns, across threads and processes. Readers see one moment and never wait.
    ``warn`` is told of dangers to the records. A ``temporary`` database is a working copy, which
    gets no warnings and no automatic backups.
    """

    def __init__(
        self,
        location: database_files.Location,
        *,
        warn: Callable[[str], None] | None = None,
        temporary: bool = False,
    ) -> None:
        self.backend: Backend = backend_for(location)
        self.path: Path | None = None
        """The file of a SQLite database."""
        self._engine = self.backend.create_engine(json_serializer=_to_json)
        self._is_ready = False
        # Threads queue here, in order, rather than in the database's sleep-and-retry loop.
        self._writer = threading.RLock()
        self._shared = _SharedTransaction()
        self._warn = warn or warnings.warn
        self._folder_is_checked = temporary
        self._backups: AutomaticBackups | None = None
        if isinstance(self.backend, SQLite):
            self.path = self.backend.path
            database_files.protect(self, self.path)
            if automatic_backups.are_wanted() and not temporary:
                self._backups = AutomaticBackups(self.backend, self._warn)

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """Open a transaction that sees the database as it is at one moment."""
        if shared := self._shared.connection:
            with Session(shared, join_transaction_mode="rollback_only") as session:
                yield session
            return
        with self._connected() as connection, Session(connection) as session:
            self.backend.begin_reading(connection)
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Open a transaction that is committed if the block ends well, and otherwise undone."""
        with (
            self._write_transaction() as connection,
            Session(
                connection, expire_on_commit=False, join_transaction_mode="rollback_only"
            ) as session,
        ):
            yield session
            session.flush()

    def write_if_free(self, write: Callable[[Session], None]) -> None:
        """Store what can be done without, unless that would mean waiting or it cannot be stored."""
        with suppress(StorageFailure), self._connected() as connection:
            if self.backend.begin_writing_if_free(connection):
                with Session(connection, join_transaction_mode="rollback_only") as session:
                    write(session)
                self.backend.commit(connection)
            else:
                connection.rollback()

    @contextmanager
    def together(self) -> Iterator[None]:
        """Make all that this thread reads and writes within the block one transaction."""
        with self._write_transaction() as connection:
            outer, self._shared.connection = self._shared.connection, connection
            try:
                yield
            finally:
                self._shared.connection = outer

    def close(self) -> None:
        """Close every connection. The database opens again if it is used again."""
        self._disconnect()
        database_files.release(self)

    @contextmanager
    def _write_transaction(self) -> Iterator[Connection]:
        if shared := self._shared.connection:
            with shared.begin_nested():
                yield shared
            return
        if self.backend.was_read_only:  # It may have been made writable since.
            self._disconnect()
        with self._writer, self._connected() as connection:
            self.backend.begin_writing(connection)
            yield connection
            self.backend.commit(connection)

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            if not self._is_ready:
                self._prepare()
            with self._engine.connect() as connection:
                yield connection
                if self._backups:
                    with suppress(DBAPIError):  # The caller's work is done, and must stand.
                        self._backups.make_daily(connection)
        except DBAPIError as error:
            raise self.backend.explain(error.orig or error) from error
        except PoolTimeout as error:
            raise self.backend.locked() from error

    def _prepare(self) -> None:
        if self.path:
            database_files.protect(self, self.path)
        self.backend.prepare_to_connect()
        with self._engine.connect() as connection:
            back_up = self._backups.make_before_migration if self._backups else None
            schema.bring_up_to_date(connection, self.backend, before_migrating=back_up)
        self._is_ready = True
        if self.path and not self._folder_is_checked:
            self._folder_is_checked = True
            if warning := unsafe_folders.warning_for(self.path):
                self._warn(warning)

    def _disconnect(self) -> None:
        self._engine.dispose()
        self._is_ready = False
