"""Gives an export's records their ids in this club."""

from collections.abc import Mapping
from typing import TypeVar

from sqlalchemy import Connection

from scorekeeper.club.export.schema_v1 import Record
from scorekeeper.errors import Unreadable
from scorekeeper.i18n import _
from scorekeeper.store.copies import highest_id
from scorekeeper.store.tables import Row, table_of

_Value = TypeVar("_Value")


class IdMapping:
    """Adds the highest id in use to each of a section's ids. In an empty club they stay."""

    def __init__(self, connection: Connection, table: type[Row], record: type[Record]) -> None:
        self._offset = highest_id(connection, table_of(table))
        self._record = record
        self._ids: dict[int, int] = {}

    def __bool__(self) -> bool:
        return bool(self._ids)

    def add(self, theirs: int, same_as: int | None = None) -> int:
        """Return a record's id here. ``same_as`` is that of a row that already stands for it."""
        ours = self._ids[theirs] = same_as or theirs + self._offset
        return ours

    def __getitem__(self, theirs: int) -> int:
        return referred_to(self._ids, theirs, self._record)


def referred_to(known: Mapping[int, _Value], theirs: int, record: type[Record]) -> _Value:
    """Return what an id in an export stands for. Raises ``Unreadable`` if no record has it."""
    if theirs not in known:
        raise Unreadable(
            _("It refers to id {id} in {section}, which is missing.").format(
                id=theirs, section=record.section
            )
        )
    return known[theirs]
