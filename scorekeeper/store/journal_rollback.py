"""Puts rows back as a journal says they were, and notes that in another journal."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime
from itertools import groupby
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Date,
    DateTime,
    Table,
    bindparam,
    exists,
)

from scorekeeper.store.all_tables import all_tables
from scorekeeper.store.batches import batches
from scorekeeper.store.journal import (
    NOT_JOURNALED,
    Journal,
    Key,
    Values,
    as_values,
    key_columns,
    key_of,
    note_before_update,
    with_keys,
)
from scorekeeper.store.season_rows import SeasonRow
from scorekeeper.store.tables import ChangeRow, PlayerRow, table_of


class NameInUse(Exception):
    """A name cannot be put back, because a player who has to stay now has it."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


class Rollback:
    """Whatever it alters is noted in ``record``, so that an undo can itself be undone."""

    def __init__(self, connection: Connection, record: Journal) -> None:
        self._connection = connection
        self._record = record

    def restore(self, earlier: Journal) -> None:
        """Delete the rows that were created, and bring back the others as they were.

        A row takes with it the rows that refer to it. A player who is referred to stays instead.
        Raises ``NameInUse`` if that player has a name which another needs back.
        """
        players, log = table_of(PlayerRow), table_of(ChangeRow)
        # The log goes last: each deleted change costs a search through the lines that are left.
        others = [
            each for each in reversed(all_tables().sorted_tables) if each not in (players, log)
        ]
        for table in (*others, log):
            for condition in with_keys(table, earlier[table.name].created):
                self._delete(table, condition)
        self._free_names(table_of(SeasonRow), earlier)
        nameless = self._free_names(players, earlier)
        for table in all_tables().sorted_tables:
            self._put_back(table, earlier[table.name].deleted)
        for table in all_tables().sorted_tables:
            self._update(table, earlier[table.name].changed)
        unused = [~exists().where(column == players.c.id) for column in _referring_to(players)]
        for condition in with_keys(players, earlier[players.name].created):
            self._delete(players, condition, *unused)
        for condition in with_keys(players, [*nameless & earlier[players.name].created.keys()]):
            for player in self._connection.execute(players.select().where(condition)):
                raise NameInUse(player.name)

    def _free_names(self, table: Table, earlier: Journal) -> set[Key]:
        """Take names from the rows that are about to lose them, so that others can have them back.

        Names are unique at every moment, so no order of updates would do. Returns those rows.
        """
        rows = earlier[table.name]
        named = {
            key: row["key"] for key, row in (rows.changed | rows.deleted).items() if "key" in row
        }
        holders = {
            (holder.id,)
            for some in batches(named.values())
            for holder in self._connection.execute(table.select().where(table.c.key.in_(some)))
            if (holder.id,) in rows.created or named.get((holder.id,), holder.key) != holder.key
        }
        self._update(table, {key: {"key": f"|{key[0]}"} for key in holders})  # No name has a "|".
        return holders

    def _delete(self, table: Table, *conditions: ColumnElement[bool]) -> None:
        if table.name in NOT_JOURNALED:
            self._connection.execute(table.delete().where(*conditions))
            return
        chosen = table.select().where(*conditions).order_by(*table.primary_key)
        rows = self._connection.execute(chosen).mappings().all()
        for column in _referring_to(table):
            for some in batches(row["id"] for row in rows):
                if column.table.name == "changes":  # The log keeps its lines, without their match.
                    self._unlink(column, column.in_(some))
                else:
                    self._delete(column.table, column.in_(some))
        for row in rows:
            self._record[table.name].note_deleted(key_of(table, row), as_values(table, row))
        self._connection.execute(table.delete().where(*conditions))

    def _unlink(self, column: Column[Any], condition: ColumnElement[bool]) -> None:
        rows = self._connection.execute(column.table.select().where(condition)).mappings()
        self._update(column.table, {key_of(column.table, row): {column.name: None} for row in rows})

    def _put_back(self, table: Table, rows: Mapping[Key, Values]) -> None:
        present = {
            key_of(table, row)
            for condition in with_keys(table, rows)
            for row in self._connection.execute(table.select().where(condition)).mappings()
        }
        self._update(table, {key: row for key, row in rows.items() if key in present})
        missing = [key for key in rows if key not in present]
        for some in batches(missing):
            self._connection.execute(table.insert(), [_typed(table, rows[key]) for key in some])
        for key in missing:
            self._record[table.name].note_created(key)

    def _update(self, table: Table, rows: Mapping[Key, Values]) -> None:
        note_before_update(self._connection, self._record, table, rows)
        names = [f"key_{column.name}" for column in key_columns(table)]
        by_key = (column == bindparam(f"key_{column.name}") for column in key_columns(table))
        statement = table.update().where(*by_key)
        updates = [
            _typed(table, row) | dict(zip(names, key, strict=True)) for key, row in rows.items()
        ]
        for _columns, alike in groupby(updates, key=dict.keys):
            self._connection.execute(statement, list(alike))


def _referring_to(table: Table) -> Iterator[Column[Any]]:
    keys = (key for each in reversed(all_tables().sorted_tables) for key in each.foreign_keys)
    return (key.parent for key in keys if key.column.table is table)


def _typed(table: Table, row: Values) -> dict[str, Any]:
    """Turn the dates and times that a journal holds as text back into values."""
    return {name: _typed_value(table.c[name], value) for name, value in row.items()}


def _typed_value(column: Column[Any], value: Any) -> object:
    kind = getattr(column.type, "impl", column.type)
    if value is None or not isinstance(kind, Date | DateTime):
        return value
    return (datetime if isinstance(kind, DateTime) else date).fromisoformat(value)
