"""Tells whether a backup or an export was made from this club.

A club has no id. But its log is never erased and is timed to the microsecond, so every copy of a
club begins with a change that the club itself still has.
"""

from collections.abc import Collection
from datetime import UTC, datetime
from pathlib import Path

from sqlmodel import col, select

from scorekeeper.club.imports.duplicates import export_keys
from scorekeeper.club.transaction import UseCases
from scorekeeper.errors import StorageFailure
from scorekeeper.store import sqlite_files
from scorekeeper.store.tables import ChangeRow, MatchRow


class Ownership(UseCases):
    def has_change(self, at: datetime, typed: str) -> bool:
        """Return whether the log has a change that was made at this moment with these words."""
        same = (ChangeRow.at == at.astimezone(UTC), ChangeRow.typed == typed)
        with self._database.reading() as session:
            return session.exec(select(ChangeRow.id).where(*same).limit(1)).first() is not None

    def has_any_key(self, keys: Collection[str]) -> bool:
        """Return whether any of these keys from a CSV or XLSX export is of a match here.

        A match that was imported from such a file counts too.
        """
        imported = select(col(MatchRow.source)).where(col(MatchRow.source).is_not(None))
        with self._database.reading() as session:
            return any(key in keys for _match, key in export_keys(session)) or any(
                mark in keys for marks in session.exec(imported) for mark in (marks or "").split()
            )

    @staticmethod
    def first_change_in_backup(path: Path) -> tuple[datetime, str] | None:
        """Return the moment and the words of a backup's first change, if they can be read."""
        query = f"SELECT at, typed FROM {ChangeRow.__tablename__} ORDER BY id LIMIT 1"
        try:
            with sqlite_files.connected(path) as backup:
                [(at, typed)] = backup.execute(query)
            return datetime.fromisoformat(at).replace(tzinfo=UTC), str(typed)
        except (StorageFailure, TypeError, ValueError):  # It is damaged, or its log is empty.
            return None
