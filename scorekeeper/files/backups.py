"""Putting a backup in its place: whole or not at all, and over nothing that is needed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.club import Club
from scorekeeper.club.records.backups import Backup
from scorekeeper.errors import Conflict, StorageFailure, quoted
from scorekeeper.files.atomic_write import saving
from scorekeeper.i18n import _


def back_up(club: Club, path: Path, *, force: bool = False) -> Backup:
    with saving_whole_club(club, path, is_ours=club.backups.is_backup, force=force) as scratch:
        try:
            matches = club.backups.copy_to(scratch)
        except StorageFailure as failure:  # Name the file that was asked for.
            raise StorageFailure(failure.message.replace(str(scratch), str(path))) from failure
        finally:
            _remove_companions(club, scratch)
        if path.exists() and not force:
            _refuse_if_unsound(club, path)
        _remove_companions(club, path.resolve())
    return Backup(path, matches)


@contextmanager
def saving_whole_club(
    club: Club, path: Path, *, is_ours: Callable[[Path], bool], force: bool
) -> Iterator[Path]:
    club.backups.refuse_own_file(path)
    with saving(path, is_ours=is_ours, force=force) as scratch:
        # A mistyped --db opens an empty club, which must not take the place of a good copy.
        if path.exists() and not force and club.backups.is_empty():
            raise Conflict(
                _("This club has no records. Check --db; to replace {path} anyway: --force").format(
                    path=quoted(path)
                )
            )
        yield scratch


def _refuse_if_unsound(club: Club, path: Path) -> None:
    """A backup that ``restore`` would refuse must not take the place of one that it takes."""
    if not club.backups.verify().ok:
        raise Conflict(
            _(
                "The records fail their check, so the earlier backup {path} was kept. "
                "Name another file, and then see what is wrong: xeri verify"
            ).format(path=quoted(path))
        )


def _remove_companions(club: Club, path: Path) -> None:
    for companion in club.backups.companions(path):
        companion.unlink(missing_ok=True)
