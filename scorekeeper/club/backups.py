"""Backs a club up, and restores it from a backup."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.club import backup_files
from scorekeeper.club.records.backups import Restoration, Verification
from scorekeeper.club.transaction import UseCases
from scorekeeper.club.verify.service import Verifier
from scorekeeper.database_files import belongs_to, own_file_refusal
from scorekeeper.errors import Conflict, StorageFailure, quoted
from scorekeeper.i18n import _
from scorekeeper.store import sqlite_files


class Backups(UseCases):
    def verify(self, *, repair: bool = False) -> Verification:
        return Verifier(self._database).verify(repair=repair)

    def copy_to(self, path: Path) -> int:
        """Write a backup to a new or empty file, and return the number of matches in it.

        ``scorekeeper.files.backups.back_up`` can also replace an earlier backup.
        """
        self.refuse_own_file(path)
        if path.exists() and path.stat().st_size:
            raise Conflict(_("{path} already exists.").format(path=quoted(path)))
        with _refusing_file_errors(path):
            return backup_files.write_backup(self._database, path)

    def restore(self, path: Path, *, force: bool = False) -> Restoration:
        """Replace every record with a backup's, once it has passed its check.

        The records that are replaced are kept in a file. ``force`` allows another program's
        database to be moved aside. Raises ``Unreadable`` if the backup fails its check.
        """
        self.refuse_own_file(path)
        with _refusing_file_errors(path):
            return backup_files.restore(self._database, path, force=force)

    def is_empty(self) -> bool:
        """Return whether nothing has ever been recorded in the club."""
        with self._database.reading() as session:
            return not backup_files.has_records(session)

    def refuse_own_file(self, path: Path) -> None:
        """Raise ``Conflict`` if a path leads to this club's database, even while it is closed."""
        if self._database.path and belongs_to(path, self._database.path):
            raise own_file_refusal(path)

    @staticmethod
    def is_backup(path: Path) -> bool:
        """Return whether a file is a backup that has not since been written to as a database."""
        return sqlite_files.is_backup(path)


@contextmanager
def _refusing_file_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageFailure(
            _("{path} cannot be used: {reason}.").format(
                path=quoted(error.filename or path), reason=error.strerror
            )
        ) from error
