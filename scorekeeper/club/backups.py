"""What a club's keeper does."""

from pathlib import Path

from scorekeeper.club import backup_files
from scorekeeper.club.records.backups import Restoration, Verification
from scorekeeper.club.records.log import Action
from scorekeeper.club.transaction import UseCases
from scorekeeper.club.verify.service import verification
from scorekeeper.errors import Conflict, StorageFailure, quoted
from scorekeeper.i18n import _
from scorekeeper.store import sqlite_files


class Backups(UseCases):
    def verify(self, *, repair: bool = False) -> Verification:
        """Recompute every stored figure. ``repair`` rewrites the cached ones, never a fact."""
        if not repair:
            with self._database.reading() as session:
                return verification(session)
        with self._transaction(Action.REPAIR, repair=True) as transaction:
            found = verification(transaction.session, repair=True)
            if found.repaired:
                transaction.log()
            return found

    def copy_to(self, path: Path) -> int:
        """Write a backup to a new or empty file, and give the number of matches in it.

        ``scorekeeper.files.backups.back_up`` can also replace an earlier backup.
        """
        if path.exists() and path.stat().st_size:
            raise Conflict(_("{path} already exists.").format(path=quoted(path)))
        return backup_files.write_backup(self._database, path)

    def restore(self, path: Path, *, force: bool = False) -> Restoration:
        """Replace every record with a backup's, once it has passed its check."""
        self.refuse_own_file(path)
        try:
            return backup_files.restore(self._database, path, force=force)
        except OSError as error:
            raise StorageFailure(
                _("{path} cannot be used: {reason}.").format(
                    path=quoted(error.filename or path), reason=error.strerror
                )
            ) from error

    def is_empty(self) -> bool:
        with self._database.reading() as session:
            return not backup_files.has_records(session)

    def refuse_own_file(self, path: Path) -> None:
        """For anything about to write a file: no ``--force`` may aim it at the database."""
        database = backup_files.file_of(self._database)
        ours = [database, *sqlite_files.companions(database)] if database else []
        if any(_is_same_file(path, each) for each in ours):
            raise Conflict(
                _("{path} is the club's database itself. Name another file.").format(
                    path=quoted(path)
                )
            )

    @staticmethod
    def is_backup(path: Path) -> bool:
        """One that has since been written to, as a club's database, no longer is."""
        return sqlite_files.is_sealed(path)

    @staticmethod
    def companions(path: Path) -> list[Path]:
        return sqlite_files.companions(path)


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.resolve() == other or path.samefile(other)
    except (OSError, RuntimeError):  # One of them is missing, or is a loop of links.
        return False
