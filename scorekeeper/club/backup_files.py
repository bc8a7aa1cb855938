"""Writes and restores backups. A backup is a SQLite file, whatever kind of database it is of."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func
from sqlmodel import Session, select

from scorekeeper.club.records.backups import Restoration
from scorekeeper.club.verify.schedules import mend_walkovers
from scorekeeper.club.verify.service import verification
from scorekeeper.database_files import companions, data_folder
from scorekeeper.errors import Conflict, NotFound, StorageFailure, Unreadable, quoted
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.store import checkpoints, copies, sqlite_files
from scorekeeper.store.database import Database
from scorekeeper.store.sqlite import SQLite
from scorekeeper.store.sqlite_files import Condition
from scorekeeper.store.tables import ChangeRow, MatchRow, table_of
from scorekeeper.store.web_rows import TokenRow


def has_records(session: Session) -> bool:
    """Return whether anything has ever been recorded in the club."""
    return session.exec(select(ChangeRow.id).limit(1)).first() is not None


def write_backup(database: Database, path: Path) -> int:
    """Write a backup into an empty file, and return the number of matches in it."""
    with database.reading() as session, _as_sqlite_file(database, session) as source:
        if sqlite_files.copy_as_backup(source, path) is not Condition.SOUND:
            raise SQLite(source).damaged()
    with sqlite_files.connected(path) as copy:
        return int(copy.execute(f"SELECT count(*) FROM {MatchRow.__tablename__}").fetchone()[0])


@contextmanager
def _as_sqlite_file(database: Database, session: Session) -> Iterator[Path]:
    """Yield the database's own file, or for PostgreSQL a temporary file with its rows."""
    if database.path:
        yield database.path
        return
    with TemporaryDirectory() as folder:
        path = Path(folder, "copy.db")
        with closing(Database(path, temporary=True)) as copy, copy.writing() as target:
            copies.copy_rows(session.connection(), target.connection())
        yield path


def restore(database: Database, path: Path, *, force: bool) -> Restoration:
    """Replace the club's records with a backup's, and keep a copy of those that are replaced."""
    with _checked_copy(path) as backup:
        set_aside = _move_aside_if_unusable(database, force)
        # Rows are replaced in one transaction, so that others who have the database open carry
        # on, and nothing can be written between the copy that is kept and the change.
        with database.writing() as session:
            kept = _back_up_before_restoring(database) if has_records(session) else set_aside
            _replace_rows(database, session, backup)
        return Restoration(_matches_in(backup), kept, kept_is_usable=set_aside is None)


@contextmanager
def _checked_copy(path: Path) -> Iterator[Session]:
    """Verify a backup and yield its records. It is copied, since opening it may migrate it."""
    if not path.is_file():
        raise NotFound(_("There is no file {path}.").format(path=quoted(path)))
    with TemporaryDirectory() as folder:
        copy = Path(folder, "copy.db")
        if sqlite_files.copy_as_backup(path, copy) is not Condition.SOUND:
            raise Unreadable(
                _("{path} is damaged, or is not a xeri backup.").format(path=quoted(path)),
                Hint(_("If it is an export"), HintAction.IMPORT, file=str(path)),
            )
        backup = Database(copy, temporary=True)
        backup.backend.name = str(path)
        with closing(backup), backup.writing() as session:
            mend_walkovers(session)
            checkpoints.drop_from(session)  # Making them again is no slower than checking them.
            if differences := verification(session).differences:
                raise Unreadable(
                    _("The backup {path} fails its check.").format(path=quoted(path)),
                    differences[0],
                    Hint(_("To see what is wrong"), HintAction.VERIFY, db=str(path)),
                )
            session.flush()
            yield session


def _move_aside_if_unusable(database: Database, force: bool) -> Path | None:
    """Move aside a file that cannot be written to as a club, and return where it went."""
    if database.path is None:
        return None
    path = database.path.resolve()
    database.close()
    condition = sqlite_files.condition_of(path)
    if condition is Condition.SOUND:
        return None
    log = companions(path)[0]
    if condition is Condition.EMPTY and (path.exists() or not log.exists()):
        return None
    if condition is Condition.FOREIGN and not force:
        raise Conflict(
            _("{path} is another program's database.").format(path=quoted(path)),
            Hint(_("To move it aside"), HintAction.RETRY, force=True),
        )
    if path.exists() and sqlite_files.is_in_use(path):
        raise StorageFailure(
            _(
                "{path} must be replaced, but another program has it open. "
                "Stop xeri's service and its shell, and restore again."
            ).format(path=quoted(path))
        )
    kept = _create_kept_file(path)
    olds, news = ([each, *companions(each)] for each in (path, kept))
    for old, new in zip(olds, news, strict=True):
        if old.exists():
            old.replace(new)
    return kept


def _back_up_before_restoring(database: Database) -> Path:
    beside = database.path.resolve() if database.path else data_folder() / "postgresql.db"
    kept = _create_kept_file(beside)
    try:
        write_backup(database, kept)
    except BaseException:
        kept.unlink()
        raise
    return kept


def _create_kept_file(beside: Path) -> Path:
    """Create an empty file with an unused name, as private as the file that it stands beside."""
    beside.parent.mkdir(parents=True, exist_ok=True)
    stem = f"{beside.stem}.replaced-{datetime.now().astimezone():%Y%m%d-%H%M%S}"
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    paths = (beside.with_name(name + beside.suffix) for name in names)
    free = next(path for path in paths if not path.exists())
    mode = beside.stat().st_mode & 0o666 if beside.exists() else 0
    free.touch(mode | 0o600, exist_ok=False)
    return free


def _replace_rows(database: Database, session: Session, backup: Session) -> None:
    """Copy the backup's rows in. Whoever is signed in stays so, and revoked tokens stay revoked."""
    connection, tokens = session.connection(), table_of(TokenRow)
    club_wide = tokens.c.match_id.is_(None) & tokens.c.tournament_id.is_(None)
    carried = connection.execute(tokens.select().where(club_wide | tokens.c.revoked)).all()
    with copies.giving_own_ids(connection, database.backend):
        copies.delete_rows(connection)
        copies.copy_rows(backup.connection(), connection)
        # Those who were signed in at the time of the backup may have been shut out since.
        connection.execute(tokens.update().where(club_wide).values(revoked=True))
        for token in carried:
            connection.execute(tokens.delete().where(tokens.c.id == token.id))
            # A revoked token's match may be gone, but it stays on record for the next restore.
            connection.execute(tokens.insert(), token._asdict() | {"match_id": None})


def _matches_in(session: Session) -> int:
    return session.exec(select(func.count()).select_from(MatchRow)).one()
