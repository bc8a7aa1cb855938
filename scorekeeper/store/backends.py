"""The interface behind which SQLite and PostgreSQL differ, and the refusals that they share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from typing import Any

from sqlalchemy import Connection, Engine, Table

from scorekeeper.errors import StorageFailure
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _


class Backend(ABC):
    """One kind of database, at one location."""

    name: str
    """Where the database is, as it may be shown. It never includes a password."""
    was_read_only = False
    """Whether the open connections can only read, and so must be replaced before a write."""

    @abstractmethod
    def create_engine(self, json_serializer: Callable[[Any], str]) -> Engine:
        """Return an engine for the database, without connecting to it."""

    @abstractmethod
    def prepare_to_connect(self) -> None:
        """Do whatever must be done before the first connection."""

    @abstractmethod
    def check_room_for_club(self, tables: Collection[str]) -> None:
        """Raise ``StorageFailure`` unless a new club may be created beside these tables."""

    @abstractmethod
    def begin_reading(self, connection: Connection) -> None:
        """Begin a transaction that sees the database as it is at one moment."""

    @abstractmethod
    def begin_writing(self, connection: Connection) -> None:
        """Begin a transaction, waiting until no one else is writing."""

    @abstractmethod
    def begin_writing_if_free(self, connection: Connection) -> bool:
        """Begin as ``begin_writing`` does, but only if that needs no waiting. Say if it began."""

    @abstractmethod
    def commit(self, connection: Connection) -> None:
        """Commit a transaction that ``begin_writing`` began."""

    @abstractmethod
    def enforce_foreign_keys(self, connection: Connection, enforce: bool) -> None:
        """Switch the checking of foreign keys on or off. Call it outside any transaction."""

    @abstractmethod
    def advance_id_counter(self, connection: Connection, table: Table) -> None:
        """Make new ids follow those of rows that were inserted with their own."""

    @abstractmethod
    def explain(self, error: BaseException) -> StorageFailure:
        """Return the refusal that puts a driver's error into words."""

    def locked(self) -> StorageFailure:
        """Return the refusal for a database that another writer has held for too long."""
        return self.failure(
            _("The database {database} is locked by another program. Try again in a moment.")
        )

    def not_ours(self) -> StorageFailure:
        """Return the refusal for a file or a database that holds something else."""
        refusal = self.failure(_("{database} is not a xeri database."))
        return refusal.followed_by(another_database())

    def read_only(self) -> StorageFailure:
        """Return the refusal for a database that can be read but not changed."""
        refusal = self.failure(_("The database {database} is read-only. Allow writing to it."))
        return refusal.followed_by(another_database())

    def full(self) -> StorageFailure:
        """Return the refusal for a full disk."""
        return self.failure(_("The disk that holds {database} is full. Free some space."))

    def unusable(self, reason: object) -> StorageFailure:
        """Return the refusal for any other failure, with the reason that the system gave."""
        return self.failure(_("The database {database} cannot be used: {reason}."), reason=reason)

    def failure(self, message: str, **facts: object) -> StorageFailure:
        """Return a refusal whose message has ``{database}`` and the other facts filled in."""
        return StorageFailure(message.format(database=self.name, **facts))


def another_database() -> Hint:
    """Return the hint that suggests naming a different database."""
    return Hint(_("To use another database"), HintAction.RETRY, db=None)
