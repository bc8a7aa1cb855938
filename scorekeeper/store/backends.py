"""What differs between SQLite and PostgreSQL."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from os.path import expanduser
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, Table

from scorekeeper.errors import StorageFailure
from scorekeeper.i18n import _


class Backend(ABC):
    name: str
    """Where the database is, fit to be shown: never a password."""

    @abstractmethod
    def create_engine(self, json_serializer: Callable[[Any], str]) -> Engine: ...

    @abstractmethod
    def make_room(self) -> None:
        """Whatever must exist before the first connection."""

    @abstractmethod
    def begin_reading(self, connection: Connection) -> None: ...

    @abstractmethod
    def begin_writing(self, connection: Connection) -> None:
        """Wait until no one else is writing."""

    @abstractmethod
    def prepare_new(self, connection: Connection) -> None:
        """Settings for a database that is still empty, made outside any transaction."""

    @abstractmethod
    def enforce_foreign_keys(self, connection: Connection, enforce: bool) -> None:
        """Only outside a transaction."""

    @abstractmethod
    def continue_ids(self, connection: Connection, table: Table) -> None:
        """After rows were inserted with their own ids, make new ids follow them."""

    @abstractmethod
    def explain(self, error: BaseException) -> StorageFailure: ...

    def locked(self) -> StorageFailure:
        return self.failure(
            _("The database {database} is locked by another program. Try again in a moment.")
        )

    def not_ours(self) -> StorageFailure:
        return self.failure(_("{database} is not a xeri database. Name another with --db."))

    def read_only(self) -> StorageFailure:
        return self.failure(
            _("The database {database} is read-only. Allow writing, or name another with --db.")
        )

    def full(self) -> StorageFailure:
        return self.failure(_("The disk that holds {database} is full. Free some space."))

    def unusable(self, reason: object) -> StorageFailure:
        return self.failure(_("The database {database} cannot be used: {reason}."), reason=reason)

    def failure(self, message: str, **facts: object) -> StorageFailure:
        return StorageFailure(message.format(database=self.name, **facts))


def backend_for(location: str | Path | None) -> Backend:
    """For a path, a URL, or with neither, the file in the user's data folder."""
    if not location:
        from platformdirs import user_data_path

        location = user_data_path("xeri", appauthor=False) / "xeri.db"
    scheme, is_url, rest = str(location).partition("://")
    if is_url and scheme in ("postgresql", "postgres", "postgresql+psycopg"):
        from scorekeeper.store.postgres import Postgres

        return Postgres(rest)
    if is_url and scheme != "sqlite":
        raise StorageFailure(_("--db takes a file's path or a postgresql:// address."))
    from scorekeeper.store.sqlite import SQLite

    # Path.expanduser raises on a ~name that is nobody's; this leaves it as it is.
    return SQLite(Path(expanduser(rest.removeprefix("/") if is_url else location)))  # noqa: PTH111
