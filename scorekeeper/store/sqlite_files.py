"""SQLite databases as files: copying one, checking one, and telling a backup from a live club."""

import os
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import Enum, auto
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlalchemy import Connection

from scorekeeper.database_files import companions, first_bytes, is_protected, protecting
from scorekeeper.store import schema
from scorekeeper.store.all_tables import all_tables
from scorekeeper.store.sqlite import SQLite, connect, result_code

_APPLICATION = int.from_bytes(b"xeri")
# The magic words, the journal mode, the count of changes, the user version, the application.
_HEADER = struct.Struct(">16s2xB5xI32xI4xI")
_ROLLBACK_JOURNAL = 1


class Condition(Enum):
    EMPTY = auto()
    SOUND = auto()
    DAMAGED = auto()
    FOREIGN = auto()  # It is another program's database.


def damage(connection: Connection) -> list[str]:
    """Return what SQLite finds wrong with its pages and keys. PostgreSQL checks its own."""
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
    """Check every page of a database, and return what state it is in."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return Condition.EMPTY
    with connected(path) as connection:
        return _condition(connection)


def is_in_use(path: Path) -> bool:
    """Return whether any connection is open on a database. Each one bars an exclusive lock."""
    with connected(path) as connection:
        try:
            connection.execute("PRAGMA busy_timeout = 0")
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            return result_code(error) == sqlite3.SQLITE_BUSY
    return False


def copy_as_backup(source: Path, target: Path) -> Condition:
    """Copy one moment of a database, which others may be writing, and return the copy's condition.

    The copy is one self-contained file, and ``is_backup`` knows it until anything writes to it.
    """
    with connected(source) as original:
        try:
            original.execute("BEGIN")
            original.execute("PRAGMA schema_version")  # Gives up on a lock; the copy never would.
        except sqlite3.DatabaseError as error:
            if _is_damage(error):
                return Condition.DAMAGED
            raise
        with connected(target) as copy:
            # This way the copy needs no shared memory, which a network folder cannot provide.
            copy.execute("PRAGMA locking_mode = EXCLUSIVE")
            original.backup(copy)
            original.execute("ROLLBACK")
            if (condition := _condition(copy)) is not Condition.SOUND:
                return condition
            copy.execute("PRAGMA journal_mode = DELETE")
            copy.execute(f"PRAGMA application_id = {_APPLICATION}")
            copy.execute("PRAGMA user_version = 0")  # The source may have had a mark of its own.
    _mark_as_backup(target)
    return condition


def is_backup(path: Path) -> bool:
    """Return whether a file is a backup that nothing has written to since it was made."""
    header = b"" if is_protected(path) else first_bytes(path, _HEADER.size)
    if len(header) < _HEADER.size:
        return False
    magic, journal, changes, marked_at, application = _HEADER.unpack(header)
    marks = (b"SQLite format 3\0", _ROLLBACK_JOURNAL, changes, _APPLICATION)
    return (magic, journal, marked_at, application) == marks


def remove_companions(path: Path) -> None:
    """Delete a database's companions, which SQLite would replay over the next file of its name."""
    for companion in companions(path):
        companion.unlink(missing_ok=True)


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a database as it is, without creating or migrating a club in it."""
    # A backup is whole by itself, so a stray log beside it must not be replayed.
    address = file_uri(path.absolute()) + ("?immutable=1" if is_backup(path) else "")
    try:
        with protecting(path), closing(connect(address, uri=True)) as connection:
            yield connection
    except sqlite3.Error as error:
        raise SQLite(path).explain(error) from error


def file_uri(path: PurePath) -> str:
    r"""Return the URI by which SQLite opens an absolute path.

    ``Path.as_uri`` makes the server in ``\\nas\share`` the URI's host, which SQLite refuses.

    >>> from pathlib import PureWindowsPath
    >>> file_uri(PureWindowsPath(r"\\nas\share\club 1.backup"))
    'file:////nas/share/club%201.backup'
    """
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text}" if text.startswith("/") else f"file:///{text}"


def _mark_as_backup(path: Path) -> None:
    """Store the count of changes that the file will now have. Any later write raises it."""
    changes = _HEADER.unpack(first_bytes(path, _HEADER.size))[2]
    with connected(path) as connection:
        connection.execute(f"PRAGMA user_version = {changes + 1}")


def _condition(connection: sqlite3.Connection) -> Condition:
    try:
        if _broken_pages(connection):
            return Condition.DAMAGED
        return _condition_of_tables(connection)
    except sqlite3.DatabaseError as error:
        if _is_damage(error):
            return Condition.DAMAGED
        raise
    except UnicodeDecodeError:  # SQLite's message quotes the damaged bytes.
        return Condition.DAMAGED


def _condition_of_tables(connection: sqlite3.Connection) -> Condition:
    listed = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    tables = {name for (name,) in listed}
    if schema.VERSION_TABLE.name not in tables:
        return Condition.FOREIGN if tables else Condition.EMPTY
    revisions = connection.execute(f"SELECT * FROM {schema.VERSION_TABLE.name}").fetchall()
    lacks_tables = revisions == [(schema.REVISION,)] and not tables >= all_tables().tables.keys()
    return Condition.DAMAGED if lacks_tables or not revisions else Condition.SOUND


def _broken_pages(connection: sqlite3.Connection) -> list[str]:
    return [text for (text,) in connection.execute("PRAGMA integrity_check") if text != "ok"]


def _is_damage(error: sqlite3.Error) -> bool:
    code = result_code(error) or sqlite3.SQLITE_CORRUPT  # Text that is not UTF-8 has no code.
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
