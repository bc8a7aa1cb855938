"""Makes sure that a database is ours and at this release's schema, before anything reads it."""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect

from scorekeeper.i18n import _
from scorekeeper.store.all_tables import all_tables
from scorekeeper.store.backends import Backend

REVISION = "0002"
"""The newest migration. Alembic is slow to import, so it is loaded only when this differs."""

MIGRATIONS = Path(__file__).with_name("migrations")

VERSION_TABLE = Table(
    "xeri_version", MetaData(), Column("version_num", String(32), primary_key=True)
)


def bring_up_to_date(
    connection: Connection, backend: Backend, before_migrating: Callable[[], None] | None = None
) -> None:
    """Create the tables of a new club, or migrate those of an older one, in one transaction.

    Raises ``StorageFailure`` if the database is another program's or a newer release's.
    """
    backend.begin_reading(connection)
    revision = _stored_revision(connection, backend)
    connection.rollback()
    if revision == REVISION:
        return
    # Alembic rebuilds a SQLite table to alter it, which with foreign keys on harms its children.
    backend.enforce_foreign_keys(connection, False)
    try:
        backend.begin_writing(connection)
        _create_or_migrate(connection, backend, before_migrating)
        connection.commit()
    finally:
        connection.rollback()
        backend.enforce_foreign_keys(connection, True)
        connection.rollback()


def _stored_revision(connection: Connection, backend: Backend) -> str | None:
    """Return the revision of the club's schema, or ``None`` if there is no club yet."""
    tables = inspect(connection).get_table_names()
    if VERSION_TABLE.name not in tables:
        backend.check_room_for_club(tables)
        return None
    revision = connection.scalar(VERSION_TABLE.select())
    if not isinstance(revision, str):
        raise backend.not_ours()
    if revision != REVISION and revision not in _known_revisions():
        raise backend.failure(
            _("The database {database} was written by a newer release. Upgrade xeri to open it.")
        )
    return revision


def _known_revisions() -> set[str]:
    return {path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/*.py")}


def _create_or_migrate(
    connection: Connection, backend: Backend, before_migrating: Callable[[], None] | None
) -> None:
    # Look again now that we hold the lock, since another process may have got here first.
    revision = _stored_revision(connection, backend)
    if revision is None:
        all_tables().create_all(connection, checkfirst=False)
        VERSION_TABLE.create(connection)
        connection.execute(VERSION_TABLE.insert().values(version_num=REVISION))
    elif revision != REVISION:
        if before_migrating:
            before_migrating()
        migrate(connection)


def migrate(connection: Connection) -> None:
    """Run every migration that the database lacks, inside the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
