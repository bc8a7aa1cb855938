"""A backup is a SQLite file, whichever kind of database it came from or goes back to."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_data_path
from sqlalchemy import func
from sqlmodel import Session, select

from scorekeeper.club.records.backups import Restoration
from scorekeeper.club.verify.service import verification
from scorekeeper.errors import Conflict, NotFound, StorageFailure, Unreadable, quoted
from scorekeeper.hints import as_argument
from scorekeeper.i18n import _
from scorekeeper.store import copies, sqlite_files
from scorekeeper.store.database import Database
from scorekeeper.store.sqlite import SQLite
from scorekeeper.store.sqlite_files import Condition
from scorekeeper.store.tables import ChangeRow, MatchRow, TokenRow, table_of


def file_of(database: Database) -> Path | None:
    backend = database.backend
    return backend.path.resolve() if isinstance(backend, SQLite) else None


def has_records(session: Session) -> bool:
    return session.exec(select(ChangeRow.id).limit(1)).first() is not None


def write_backup(database: Database, path: Path) -> int:
    """Into an empty file. Gives the number of matches in it."""
    with database.reading() as session, closing(Database(path)) as copy:
        if (source := file_of(database)) is None:
            with copy.writing() as target:
                copies.copy_rows(session.connection(), target.connection())
        elif not sqlite_files.copy_if_sound(source, path):
            raise database.backend.failure(
                _("The database {database} is damaged. Bring back a backup: xeri restore FILE")
            )
        with copy.reading() as copied:
            matches = _matches_in(copied)
    sqlite_files.seal(path)
    return matches


def restore(database: Database, path: Path, *, force: bool) -> Restoration:
    with _checked_copy(path) as backup:
        set_aside = _clear_the_way(database, force)
        # Rows are replaced in one transaction, so that others who have the database open carry
        # on, and nothing can be written between the copy that is kept and the change.
        with database.writing() as session:
            kept = _keep(database) if has_records(session) else set_aside
            _replace_rows(database, session, backup)
        return Restoration(_matches_in(backup), kept, kept_is_usable=set_aside is None)


@contextmanager
def _checked_copy(path: Path) -> Iterator[Session]:
    """A copy, since one from an earlier release is migrated when it is opened."""
    if not path.is_file():
        raise NotFound(_("There is no file {path}.").format(path=quoted(path)))
    with TemporaryDirectory() as folder, closing(Database(copy := Path(folder, "copy"))) as backup:
        backup.backend.name = str(path)
        if not sqlite_files.copy_if_sound(path, copy, sealed=sqlite_files.is_sealed(path)):
            raise Unreadable(
                _("{path} is damaged, or is not a xeri backup.").format(path=quoted(path)),
                _("Name a file that xeri backup made; for an export, use xeri import."),
            )
        with backup.reading() as session:
            if differences := verification(session).differences:
                raise Unreadable(
                    _("The backup {path} fails its check.").format(path=quoted(path)),
                    differences[0],
                    _("To see all that is wrong: xeri verify --db {path}").format(
                        path=as_argument(str(path))
                    ),
                )
            yield session


def _clear_the_way(database: Database, force: bool) -> Path | None:
    """Move aside a file that cannot be written to as a club, and say where it went."""
    if (path := file_of(database)) is None:
        return None
    database.close()
    condition = sqlite_files.condition_of(path)
    if condition is Condition.SOUND:
        return None
    log = sqlite_files.companions(path)[0]
    if condition is Condition.EMPTY and (path.exists() or not log.exists()):
        return None
    if condition is Condition.FOREIGN and not force:
        raise Conflict(
            _("{path} is another program's database. To move it aside: --force").format(
                path=quoted(path)
            )
        )
    if path.exists() and sqlite_files.is_in_use(path):
        raise StorageFailure(
            _(
                "{path} must be replaced, but another program has it open. "
                "Stop xeri serve and xeri shell, and restore again."
            ).format(path=quoted(path))
        )
    kept = _claim_a_name(path)
    olds, news = ([each, *sqlite_files.companions(each)] for each in (path, kept))
    for old, new in zip(olds, news, strict=True):
        if old.exists():
            old.replace(new)
    return kept


def _keep(database: Database) -> Path:
    data_folder = user_data_path("xeri", appauthor=False)
    kept = _claim_a_name(file_of(database) or data_folder / "postgresql.db")
    try:
        write_backup(database, kept)
    except BaseException:
        kept.unlink()
        raise
    return kept


def _claim_a_name(beside: Path) -> Path:
    beside.parent.mkdir(parents=True, exist_ok=True)
    stem = f"{beside.stem}.replaced-{datetime.now().astimezone():%Y%m%d-%H%M%S}"
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    paths = (beside.with_name(name + beside.suffix) for name in names)
    free = next(path for path in paths if not path.exists())
    free.touch(exist_ok=False)
    return free


def _replace_rows(database: Database, session: Session, backup: Session) -> None:
    """Going back neither shuts out a running service's organiser, nor lets in the revoked."""
    connection, tokens = session.connection(), table_of(TokenRow)
    organisers = tokens.c.match_id.is_(None)
    carried = connection.execute(tokens.select().where(organisers | tokens.c.revoked)).all()
    with copies.giving_own_ids(connection, database.backend):
        copies.delete_rows(connection)
        copies.copy_rows(backup.connection(), connection)
        # The service that the backup's organisers belonged to has long stopped.
        connection.execute(tokens.update().where(organisers).values(revoked=True))
        for token in carried:
            connection.execute(tokens.delete().where(tokens.c.id == token.id))
            # A revoked token's match may be gone, but it stays on record for the next restore.
            connection.execute(tokens.insert(), token._asdict() | {"match_id": None})


def _matches_in(session: Session) -> int:
    return session.exec(select(func.count()).select_from(MatchRow)).one()
