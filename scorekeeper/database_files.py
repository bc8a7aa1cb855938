"""The files of a SQLite club, and the guard that keeps every reader and writer away from them.

On POSIX systems, closing any handle on a file cancels all the locks that the process holds on it.
If we so much as peeked at an open database, the next process would take it for unused and delete
its write-ahead log, with the results in it. So open every file that a user names with
``open_binary``.
"""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from weakref import WeakKeyDictionary

from scorekeeper.errors import Conflict, Refusal, Unreadable, quoted
from scorekeeper.i18n import _

Location = str | Path | None
"""A file's path, a server's address, or ``None`` for the file in the user's data folder."""

# A URL, a mistyped URL such as "user:secret@server/club", or settings such as "host=server".
_SERVER_ADDRESS = re.compile(
    r".*://|\s*postgres(ql)?(\+\w+)?:|\s*(host|hostaddr|port|dbname|user|service|sslmode)\s*="
    r"|([^/\\]*[\s;])?(password|pwd|dbname)\s*=|[\w.-]{2,}:[^/\\]*@",
    re.IGNORECASE | re.DOTALL,
)

_protected: WeakKeyDictionary[object, Location] = WeakKeyDictionary()
_lock = threading.Lock()


def data_folder() -> Path:
    """Return the folder in which this user's default club is kept."""
    from platformdirs import user_data_path

    return user_data_path("xeri", appauthor=False)


def sqlite_path(location: Location) -> Path | None:
    """Return the file that a location names, or ``None`` if it is a server's address."""
    if not location:
        return data_folder() / "xeri.db"
    text = str(location)
    if text.startswith("sqlite://"):
        text = text.removeprefix("sqlite://").removeprefix("/")
    elif _SERVER_ADDRESS.match(text):
        return None
    # Path.expanduser raises on a ~name that is nobody's; this leaves it as it is.
    return Path(os.path.expanduser(text))  # noqa: PTH111


def companions(path: Path) -> list[Path]:
    """Return the files that SQLite keeps beside a database. The write-ahead log comes first."""
    return [Path(f"{path}{ending}") for ending in ("-wal", "-shm", "-journal")]


def protect(owner: object, location: Location) -> None:
    """Keep readers and writers away from a database's files until ``owner`` is released."""
    with _lock:
        _protected[owner] = location


def release(owner: object) -> None:
    """End the protection that ``owner`` asked for."""
    with _lock:
        _protected.pop(owner, None)


@contextmanager
def protecting(location: Location) -> Iterator[None]:
    """Protect a database's files for a block, whether or not the block opens the database."""
    owner = _Owner()
    protect(owner, location)
    try:
        yield
    finally:
        release(owner)


class _Owner:
    """Stands for a block in the table of owners, which cannot hold a plain ``object``."""


def is_protected(path: Path) -> bool:
    """Return whether a path leads to any database that this process is using."""
    with _lock:
        locations = set(_protected.values())
    return any(belongs_to(path, location) for location in locations)


def belongs_to(path: Path, location: Location) -> bool:
    """Return whether a path is a database's file or one of its companions, even through a link."""
    if (database := sqlite_path(location)) is None:
        return False
    database = _resolved(database)
    return any(_is_same_file(path, each) for each in (database, *companions(database)))


def open_binary(path: Path) -> BinaryIO:
    """Open a user's file for reading. Raises ``Unreadable`` if it is a database in use here."""
    if is_protected(path):
        raise own_file_refusal(path, Unreadable)
    return path.open("rb")


def first_bytes(path: Path, count: int = 1024) -> bytes:
    """Return the start of a file, to tell its kind.

    A pipe gives nothing, since it can be read only once. So does a file that cannot be opened,
    and whoever goes on to read it reports why.
    """
    try:
        if path.is_file():
            with open_binary(path) as stream:
                return stream.read(count)
    except OSError:
        pass
    return b""


def own_file_refusal(path: Path, kind: type[Refusal] = Conflict) -> Refusal:
    """Return the refusal for a path that leads to the club's database."""
    message = _("{path} is the club's database itself. Name another file.")
    return kind(message.format(path=quoted(path)))


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except (OSError, ValueError):  # A companion that is missing now may be created at any moment.
        return _resolved(path) == other


def _resolved(path: Path) -> Path:
    try:
        return path.resolve()
    except (OSError, RuntimeError, ValueError):  # It is a loop of links, or no valid path.
        return path
