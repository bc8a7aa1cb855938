"""The backups that a SQLite club makes of itself, once on each day of use and before a migration.

They are kept in a folder beside the database, and named by their date. A large club is copied by
a process of its own, which runs this module, so that nobody has to wait for it.
"""

import errno
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from sqlalchemy import Connection, select

import scorekeeper
from scorekeeper.errors import StorageFailure, quoted
from scorekeeper.i18n import _
from scorekeeper.store import sqlite_files
from scorekeeper.store.sqlite import SQLite
from scorekeeper.store.sqlite_files import Condition
from scorekeeper.store.tables import ChangeRow, table_of

KEPT = 5
"""How many backups of each kind are kept."""
LARGEST_COPIED_AT_ONCE = 512 * 1024
"""Up to this many bytes, a copy takes only a few milliseconds."""

_DAILY, _BEFORE_UPGRADE = "daily", "before-upgrade"
_ANY_DATE = "????-??-??"


class AutomaticBackups:
    """Makes one database's automatic backups. ``warn`` is told if they have been failing."""

    def __init__(self, backend: SQLite, warn: Callable[[str], None]) -> None:
        self._backend = backend
        self._warn = warn
        self._last_tried: date | None = None

    def make_daily(self, connection: Connection) -> None:
        """Start today's backup, unless it has been made or the club has no records yet.

        Call it after a transaction. A failure does not reach the caller, whose work is done.
        """
        if self._last_tried == (day := today()):
            return
        unfinished = self._unfinished(day, _DAILY)
        with suppress(OSError, StorageFailure):
            if not _finished(unfinished).exists():
                if not _is_a_club_in_use(connection):
                    return
                self._start_daily(unfinished, _size(connection))
        self._last_tried = day

    def make_before_migration(self) -> None:
        """Back the database up. Raises ``StorageFailure`` if it cannot, so nothing is migrated."""
        unfinished = self._unfinished(today(), _BEFORE_UPGRADE)
        try:
            # The caller holds the writers' lock, so such a file is left from a killed process.
            _discard(unfinished)
            self._create(unfinished)
            _write(self._backend, unfinished, _BEFORE_UPGRADE)
        except (OSError, StorageFailure) as error:
            with suppress(OSError):
                _discard(unfinished)
            message = _(
                "{database} must be upgraded for this release, but it could not be backed up "
                "first, so it was left as it is."
            )
            cause = error.message if isinstance(error, StorageFailure) else _cannot_write(error)
            raise self._backend.failure(message).followed_by(cause) from error

    def _start_daily(self, unfinished: Path, size: int) -> None:
        # Only one process can create the file. If the copy fails, the file stays until one
        # succeeds, so there is one attempt a day and the next day's can report the failure.
        self._create(unfinished)
        if len(list(unfinished.parent.glob(f"{_ANY_DATE}-{_DAILY}.unfinished"))) > 1:
            message = _(
                "The last automatic backup in {folder} was not finished. Check that the disk has "
                "room, and make a backup yourself."
            )
            self._warn(message.format(folder=unfinished.parent))
        if size <= LARGEST_COPIED_AT_ONCE:
            _write(self._backend, unfinished, _DAILY)
        else:
            _write_in_background(self._backend.path, unfinished)

    def _unfinished(self, day: date, kind: str) -> Path:
        return self._backend.backup_folder / f"{day}-{kind}.unfinished"

    def _create(self, unfinished: Path) -> None:
        """Create an empty file that no more people can read than can read the database."""
        unfinished.parent.mkdir(exist_ok=True)
        unfinished.touch(self._backend.path.stat().st_mode & 0o666 | 0o600, exist_ok=False)


def are_wanted() -> bool:
    """Return whether the user has left automatic backups on."""
    return os.environ.get("XERI_AUTO_BACKUP") != "0"


def today() -> date:
    """Return the date on the local clock."""
    return datetime.now().astimezone().date()


def _is_a_club_in_use(connection: Connection) -> bool:
    """Return false for a club with no records, and for a backup that is only being looked at."""
    if connection.exec_driver_sql("PRAGMA journal_mode").scalar() != "wal":
        return False
    return connection.scalar(select(table_of(ChangeRow).c.id).limit(1)) is not None


def _write(backend: SQLite, unfinished: Path, kind: str) -> None:
    """Fill the file and give it its final name. Only then delete the oldest of its kind."""
    folder = unfinished.parent
    # A backup must never take the last of the room, which the club itself needs.
    if shutil.disk_usage(folder).free < 2 * backend.path.stat().st_size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(folder))
    try:
        if sqlite_files.copy_as_backup(backend.path, unfinished) is not Condition.SOUND:
            raise backend.damaged()
    except BaseException:
        os.truncate(unfinished, 0)
        raise
    finally:
        sqlite_files.remove_companions(unfinished)
    newest = unfinished.replace(_finished(unfinished))
    # The newest is set apart, since a wrong clock may have dated others in the future.
    others = sorted(set(folder.glob(f"{_ANY_DATE}-{kind}.backup")) - {newest}, reverse=True)
    for stale in (*others[KEPT - 1 :], *folder.glob(f"{_ANY_DATE}-{kind}.unfinished")):
        if sqlite_files.is_backup(stale) or stale.suffix == unfinished.suffix:
            _discard(stale)


def _write_in_background(database: Path, unfinished: Path) -> None:
    process = subprocess.Popen(
        [sys.executable, "-m", __name__, database, unfinished],
        cwd=Path(scorekeeper.__file__).parents[1],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        # It must outlive the command and its terminal, and on Windows open no window.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    threading.Thread(target=process.wait, daemon=True).start()


def _finished(unfinished: Path) -> Path:
    return unfinished.with_suffix(".backup")


def _discard(path: Path) -> None:
    sqlite_files.remove_companions(path)
    path.unlink(missing_ok=True)


def _size(connection: Connection) -> int:
    pages = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    return int(connection.exec_driver_sql(pages).scalar_one())


def _cannot_write(error: OSError) -> str:
    message = _("{path} cannot be written: {reason}.")
    return message.format(path=quoted(error.filename), reason=error.strerror)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    _write(SQLite(Path(sys.argv[1])), Path(sys.argv[2]), _DAILY)
