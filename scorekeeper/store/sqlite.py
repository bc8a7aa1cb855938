"""A club in one SQLite file."""

import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine
from sqlalchemy.exc import OperationalError

from scorekeeper import limits
from scorekeeper.errors import StorageFailure
from scorekeeper.i18n import _
from scorekeeper.store import backends


class SQLite(backends.Backend):
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.name = str(path)

    def create_engine(self, json_serializer: Callable[[Any], str]) -> Engine:
        return create_engine(
            URL.create("sqlite", database=str(self.path)),
            creator=self._connect,
            json_serializer=json_serializer,
        )

    def _connect(self) -> sqlite3.Connection:
        # With isolation_level=None the driver begins nothing itself; left to it, a read followed
        # by a write is no transaction, and two writers lose updates without an error.
        connection = sqlite3.connect(
            self.path,
            timeout=limits.SECONDS_FOR_ANOTHER_WRITER,
            isolation_level=None,
            check_same_thread=False,
        )
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA cache_size = -32000")  # KB: a long import's indexes fit.
        return connection

    def make_room(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # SQLite takes a file of one byte for an empty one, and would write over it.
            if self.path.is_file() and self.path.stat().st_size == 1:
                raise self.not_ours()
        except OSError as error:
            raise self.unusable(error.strerror) from error

    def begin_reading(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def begin_writing(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def prepare_new(self, connection: Connection) -> None:
        # Two processes switching one file to WAL fail at once, whatever the time-out.
        deadline = time.monotonic() + limits.SECONDS_FOR_ANOTHER_WRITER
        while True:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                return
            except OperationalError as error:
                if _code(error.orig) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def enforce_foreign_keys(self, connection: Connection, enforce: bool) -> None:
        connection.exec_driver_sql(f"PRAGMA foreign_keys = {'ON' if enforce else 'OFF'}")

    def continue_ids(self, connection: Connection, table: Table) -> None:
        """SQLite does so by itself."""

    def explain(self, error: BaseException) -> StorageFailure:
        match _code(error):
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return self.locked()
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                return self.read_only()
            case sqlite3.SQLITE_FULL:
                return self.full()
            case sqlite3.SQLITE_NOTADB:
                return self.not_ours()
            case sqlite3.SQLITE_IOERR:
                return self.failure(
                    _("The disk that holds {database} failed to read or write. Is it full?")
                )
            case sqlite3.SQLITE_CORRUPT:
                return self.failure(
                    _("The database {database} is damaged. Bring back a backup: xeri restore FILE")
                )
            case sqlite3.SQLITE_CANTOPEN:
                return self.failure(
                    _("{database} cannot be opened. Check that it is a file that you may write to.")
                )
        return self.unusable(error)


def _code(error: BaseException | None) -> int:
    """SQLite's primary result code, without the extension in the high bits."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
