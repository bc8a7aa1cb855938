"""SQLite databases as files: copying one, judging one, and telling a backup from a live club."""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import Enum, auto
from pathlib import Path

from sqlalchemy import Connection

from scorekeeper import limits
from scorekeeper.store.schema import REVISION, VERSION_TABLE
from scorekeeper.store.sqlite import SQLite
from scorekeeper.store.tables import metadata

_APPLICATION = int.from_bytes(b"xeri")
# The magic words, the journal mode, the count of changes, the user version, the application.
_HEADER = struct.Struct(">16s2xB5xI32xI4xI")
_ROLLBACK_JOURNAL = 1


class Condition(Enum):
    EMPTY = auto()
    SOUND = auto()
    DAMAGED = auto()
    FOREIGN = auto()


def companions(path: Path) -> list[Path]:
    """The files that SQLite keeps beside a database, and replays over whatever takes its name."""
    return [path.with_name(path.name + ending) for ending in ("-wal", "-shm", "-journal")]


def damage(connection: Connection) -> list[str]:
    """In SQLite's own words. A PostgreSQL server looks after its files and keys itself."""
    driver = connection.connection.driver_connection
    if not isinstance(driver, sqlite3.Connection):
        return []
    try:
        orphans = driver.execute("PRAGMA foreign_key_check").fetchall()
        return [
            *_broken_pages(driver),
            *(f"{table} {row} -> {parent}" for table, row, parent, _key in orphans),
        ]
    except sqlite3.DatabaseError as error:
        return [str(error)]


def condition_of(path: Path) -> Condition:
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return Condition.EMPTY
    with _connected(path) as connection:
        try:
            return _condition(connection)
        except sqlite3.DatabaseError as error:
            if _is_damage(error):
                return Condition.DAMAGED
            raise
        except UnicodeDecodeError:  # SQLite's message quotes the damage.
            return Condition.DAMAGED


def is_in_use(path: Path) -> bool:
    """Whether any connection is open on it: each holds a lock that bars an exclusive one."""
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        try:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
    return False


def copy_if_sound(source: Path, target: Path, *, sealed: bool = False) -> bool:
    """Copy one moment of a database that others may be writing, and check the copy."""
    # A backup is whole by itself, so a stray log beside it must not be replayed.
    with _connected(source, "?immutable=1" if sealed else "") as original:
        try:
            original.execute("BEGIN")
            original.execute("PRAGMA schema_version")  # Gives up on a lock; the copy never would.
        except sqlite3.DatabaseError as error:
            if _is_damage(error):
                return False
            raise
        with _connected(target) as copy:
            original.backup(copy)
    return condition_of(target) is Condition.SOUND


def seal(path: Path) -> None:
    """Make a copy one self-contained file, marked as a backup until anything writes to it."""
    with _connected(path) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
        connection.execute(f"PRAGMA application_id = {_APPLICATION}")
        changes = _HEADER.unpack(_header(path))[2]
        connection.execute(f"PRAGMA user_version = {changes + 1}")


def is_sealed(path: Path) -> bool:
    header = _header(path)
    if len(header) < _HEADER.size:
        return False
    magic, journal, changes, sealed_at, application = _HEADER.unpack(header)
    marks = (b"SQLite format 3\0", _ROLLBACK_JOURNAL, changes, _APPLICATION)
    return (magic, journal, sealed_at, application) == marks


def _is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def _header(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(_HEADER.size)


def _condition(connection: sqlite3.Connection) -> Condition:
    listed = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    tables = {name for (name,) in listed}
    if _broken_pages(connection):
        return Condition.DAMAGED
    if VERSION_TABLE.name not in tables:
        return Condition.FOREIGN if tables else Condition.EMPTY
    revision = connection.execute(f"SELECT * FROM {VERSION_TABLE.name}").fetchone()
    whole = revision and (revision != (REVISION,) or tables >= metadata.tables.keys())
    return Condition.SOUND if whole else Condition.DAMAGED


def _broken_pages(connection: sqlite3.Connection) -> list[str]:
    return [text for (text,) in connection.execute("PRAGMA integrity_check") if text != "ok"]


@contextmanager
def _connected(path: Path, query: str = "") -> Iterator[sqlite3.Connection]:
    address, patience = path.absolute().as_uri() + query, limits.SECONDS_FOR_ANOTHER_WRITER
    try:
        opened = sqlite3.connect(address, timeout=patience, isolation_level=None, uri=True)
        with closing(opened):
            yield opened
    except sqlite3.Error as error:
        raise SQLite(path).explain(error) from error
