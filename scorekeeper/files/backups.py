"""Writes a backup or an export of a whole club, without replacing a copy that is still needed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.club import Club
from scorekeeper.club.records.backups import Backup
from scorekeeper.database_files import companions
from scorekeeper.errors import Conflict, StorageFailure, quoted
from scorekeeper.files.atomic_write import overwrite_anyway, saving
from scorekeeper.files.other_clubs import is_another_clubs
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notices import Field, Notice


def back_up(club: Club, path: Path, *, force: bool = False) -> Backup:
    """Write a backup, replacing an earlier one. Any other file is replaced only with ``force``."""
    with saving_whole_club(club, path, is_ours=club.backups.is_backup, force=force) as scratch:
        try:
            matches = club.backups.copy_to(scratch)
        except StorageFailure as failure:  # Name the file that was asked for.
            text = failure.text.replace(str(scratch), str(path))
            if str(path) not in text:
                text += " " + _("{path} was not written.").format(path=quoted(path))
            raise StorageFailure(text, *failure.hints) from failure
        finally:
            _remove_companions(scratch)
        if path.exists() and not force:
            _refuse_if_unsound(club, path)
        _remove_companions(path.resolve())
    return Backup(path, matches)


@contextmanager
def saving_whole_club(
    club: Club, path: Path, *, is_ours: Callable[[Path], bool], force: bool
) -> Iterator[Path]:
    """Yield a scratch path as ``saving`` does, with the checks that a club's copy needs."""
    club.backups.refuse_own_file(path)
    with saving(path, is_ours=is_ours, force=force) as scratch:
        if path.exists() and not force:
            _refuse_if_not_this_clubs(club, path)
        yield scratch


def _refuse_if_not_this_clubs(club: Club, path: Path) -> None:
    """Keep a good copy from being replaced because the database or the file was mistyped."""
    if club.backups.is_empty():
        message = Notice.formatted(
            _("This club has no records, so {path} was kept. Check that {db} is right."),
            path=quoted(path),
            db=Field("db", _("Database")),
        )
        raise Conflict(message, overwrite_anyway())
    if is_another_clubs(club, path):
        wording = _("{path} holds another club's records, so it was kept. Name another file.")
        raise Conflict(wording.format(path=quoted(path)), overwrite_anyway())


def _refuse_if_unsound(club: Club, path: Path) -> None:
    """Keep a backup that can be restored from being replaced by one that cannot."""
    if not club.verify().ok:
        message = _(
            "The records fail their check, so the earlier backup {path} was kept. "
            "Name another file."
        )
        hint = Hint(_("To see what is wrong"), HintAction.VERIFY)
        raise Conflict(message.format(path=quoted(path)), hint)


def _remove_companions(path: Path) -> None:
    for companion in companions(path):
        companion.unlink(missing_ok=True)
