"""A club in one SQLite file."""

import os
import sqlite3
import stat
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine
from sqlalchemy.exc import OperationalError

from scorekeeper import limits
from scorekeeper.database_files import companions
from scorekeeper.errors import StorageFailure
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.store.backends import Backend


class SQLite(Backend):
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
        connection = connect(str(self.path))
        try:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA cache_size = -32000")  # KB: a long import's indexes fit.
            connection.execute("PRAGMA temp_store = MEMORY")  # For each long INSERT's own journal.
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def prepare_to_connect(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.is_file():
                return
            status = self.path.stat()
        except OSError as error:
            raise self.unusable(error.strerror) from error
        # SQLite takes a file of one byte for an empty one, and would write over it.
        if status.st_size == 1:
            raise self.not_ours()
        # Reading a read-only database leaves read-only companions, which go on barring writes.
        for companion in companions(self.path.resolve()):
            with suppress(OSError):
                if status.st_mode & ~companion.lstat().st_mode & stat.S_IWUSR:
                    companion.chmod(stat.S_IMODE(status.st_mode))
        self.was_read_only = any(map(_is_read_only, (self.path, *companions(self.path.resolve()))))

    def check_room_for_club(self, tables: Collection[str]) -> None:
        """Allow no other table, since a file with one belongs to another program."""
        if tables:
            raise self.not_ours()

    def begin_reading(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def begin_writing(self, connection: Connection) -> None:
        # A new file and a backup are not in WAL mode yet. Merely reading a backup leaves it so.
        if not connection.info.get("in_wal_mode"):
            _switch_to_wal(connection)
            connection.info["in_wal_mode"] = True
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def begin_writing_if_free(self, connection: Connection) -> bool:
        """Leave alone a file that is not in WAL mode, since it may be a backup."""
        if connection.exec_driver_sql("PRAGMA journal_mode").scalar() != "wal":
            return False
        usual = connection.exec_driver_sql("PRAGMA busy_timeout").scalar()
        connection.exec_driver_sql("PRAGMA busy_timeout = 0").close()
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        except OperationalError:
            return False
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {usual}").close()
        return True

    def commit(self, connection: Connection) -> None:
        connection.commit()

    def enforce_foreign_keys(self, connection: Connection, enforce: bool) -> None:
        connection.exec_driver_sql(f"PRAGMA foreign_keys = {'ON' if enforce else 'OFF'}")

    def advance_id_counter(self, connection: Connection, table: Table) -> None:
        """Do nothing, since SQLite advances it by itself."""

    def explain(self, error: BaseException) -> StorageFailure:
        match result_code(error):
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
                return self.damaged()
            case sqlite3.SQLITE_CANTOPEN:
                return self.failure(
                    _("{database} cannot be opened. Check that it is a file that you may write to.")
                )
        return self.unusable(error)

    def read_only(self) -> StorageFailure:
        """Return the refusal, naming the companion if that is the only read-only file."""
        barred = [each for each in companions(self.path.resolve()) if _is_read_only(each)]
        if not barred or _is_read_only(self.path):
            return super().read_only()
        message = _("The database {database} is read-only because {path} is. Allow writing to it.")
        return self.failure(message, path=barred[0])

    @property
    def backup_folder(self) -> Path:
        """The folder beside the database that holds its automatic backups."""
        return Path(f"{self.path.resolve()}.backups")

    def damaged(self) -> StorageFailure:
        """Return the refusal for a damaged file. It names the newest automatic backup, if any."""
        newest = max(map(str, self.backup_folder.glob("*.backup")), default=None)
        hint = Hint(_("To bring back a backup"), HintAction.RESTORE_BACKUP, file=newest)
        return self.failure(_("The database {database} is damaged.")).followed_by(hint)


def connect(address: str, *, uri: bool = False) -> sqlite3.Connection:
    """Open a connection with the settings that every use of SQLite needs."""
    # With isolation_level=None the driver begins no transaction itself. Left to the driver, a read
    # followed by a write is not one transaction, and two writers lose updates without an error.
    connection = sqlite3.connect(
        address,
        timeout=limits.SECONDS_FOR_ANOTHER_WRITER,
        isolation_level=None,
        check_same_thread=False,
        uri=uri,
    )
    # On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
    connection.execute("PRAGMA fullfsync = ON")
    return connection


def result_code(error: BaseException | None) -> int:
    """Return SQLite's primary result code, without the extension in the high bits."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_read_only(path: Path) -> bool:
    effective = os.access in os.supports_effective_ids
    return os.access(path, os.F_OK) and not os.access(path, os.W_OK, effective_ids=effective)


def _switch_to_wal(connection: Connection) -> None:
    # When two processes switch one file at once, one fails without waiting for the time-out.
    deadline = time.monotonic() + limits.SECONDS_FOR_ANOTHER_WRITER
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
            return
        except OperationalError as error:
            if result_code(error.orig) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
