"""Records the earlier values of the rows that a change alters, so that it can be undone.

Whatever is written through the session's objects or its bulk statements is noted by itself. Code
that inserts straight through the connection calls ``note_created``.

The journal leaves out what can be worked out again: the cached columns, the lines that carry the
change's own id in ``added_by``, and the rows that belong to a match or tournament that it created.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Self

from sqlalchemy import Column, ColumnElement, Connection, Table, event, inspect, tuple_
from sqlalchemy.orm import ORMExecuteState, Session

from scorekeeper.store.all_tables import all_tables
from scorekeeper.store.batches import batches
from scorekeeper.store.tables import Row, table_of

Key = tuple[Any, ...]
Values = dict[str, Any]
"""A row's values by column, in the form that JSON takes."""

# An undo leaves rule sets where they are, and the rest is either cached or not part of the records.
NOT_JOURNALED = frozenset(
    {"tallies", "checkpoints", "journals", "rule_sets"}
    | {"tokens", "receipts", "saved_answers", "sign_ups", "check_ins"}
)
_CACHED = {
    "matches": {"status", "ending"},
    "nights": {"places"},
    "sides": {"total", "against", "margin", "xeris", "verdict", "place", "xeri_rounds"},
}
_CREATION_IS_IMPLIED = ("lines", "changes")
_LINE_KEY = ("match_id", "position", "added_by")  # A line's id does not survive an export.


@dataclass
class TableJournal:
    """What happened to the rows of one table. Only each row's earliest state is kept."""

    created: dict[Key, None] = field(default_factory=dict)
    changed: dict[Key, Values] = field(default_factory=dict)
    deleted: dict[Key, Values] = field(default_factory=dict)
    """Whole rows. Another row may since have been created with the same key."""

    @property
    def keys(self) -> list[Key]:
        return [*self.created, *self.changed, *self.deleted]

    def note_created(self, key: Key) -> None:
        if key not in self.deleted:
            self.created[key] = None

    def note_changed(self, key: Key, earlier: Values) -> None:
        if earlier and key not in self.created and key not in self.deleted:
            self.changed[key] = earlier | self.changed.get(key, {})

    def note_deleted(self, key: Key, row: Values) -> None:
        if key in self.created:
            del self.created[key]
        elif key not in self.deleted:
            self.deleted[key] = row | self.changed.pop(key, {})


class Journal(defaultdict[str, TableJournal]):
    """The journal of one change, by table name."""

    def __init__(self) -> None:
        super().__init__(TableJournal)

    def as_json(self) -> dict[str, Any]:
        """Return the stored form, which is also exported. It is empty if nothing was noted."""
        return {
            name: {
                "created": list(each.created),
                "changed": list(each.changed.items()),
                "deleted": list(each.deleted.values()),
            }
            for name, each in self.items()
            if each.keys
        }

    @classmethod
    def from_json(cls, body: Mapping[str, Any]) -> Self:
        """Read the stored form. Raises ``LookupError`` or ``TypeError`` if it is malformed."""
        journal = cls()
        for name, stored in body.items():
            table = all_tables().tables[name]
            journal[name] = rows = TableJournal(
                dict.fromkeys(map(tuple, stored["created"])),
                {tuple(key): dict(values) for key, values in stored["changed"]},
                {key_of(table, row): dict(row) for row in stored["deleted"]},
            )
            named = {c for row in (*rows.changed.values(), *rows.deleted.values()) for c in row}
            if name in NOT_JOURNALED or not named <= set(table.c.keys()):
                raise LookupError(name)
            if any(len(key) != len(key_columns(table)) for key in rows.keys):
                raise TypeError(name)
        return journal


def start_recording(session: Session, journal: Journal) -> None:
    """Note in this journal whatever the session writes from now on."""
    if "journal" not in session.info:
        event.listen(session, "before_flush", _note_changed_and_deleted)
        event.listen(session, "after_flush", _note_inserted)
        event.listen(session, "do_orm_execute", _note_bulk_statement)
    session.info["journal"] = journal


def finish_recording(session: Session) -> None:
    """Note what is still pending. A plain round has nothing to note, and needs no flush."""
    changed = any(_earlier_values(row) for row in session.dirty)
    if changed or session.deleted or any(_inserted_rows(session)):
        session.flush()


def note_created(session: Session, row: type[Row], keys: Iterable[Key]) -> None:
    if (journal := session.info.get("journal")) is not None:
        for key in keys:
            journal[table_of(row).name].note_created(key)


def key_columns(table: Table) -> list[Column[Any]]:
    return [table.c[name] for name in _LINE_KEY] if table.name == "lines" else [*table.primary_key]


def key_of(table: Table, row: Mapping[Any, Any]) -> Key:
    return tuple(row[column.name] for column in key_columns(table))


def with_keys(table: Table, keys: Iterable[Key]) -> Iterator[ColumnElement[bool]]:
    """Yield conditions that pick out these rows, a batch at a time."""
    first, *others = columns = key_columns(table)
    for some in batches(keys):
        # The first column alone lets SQLite use its index, which it cannot for a list of tuples.
        chosen = first.in_({key[0] for key in some})
        yield chosen & tuple_(*columns).in_(some) if others else chosen


def as_values(table: Table, row: Mapping[Any, Any]) -> Values:
    return {
        name: value.isoformat() if isinstance(value, date) else value
        for name, value in row.items()
        if (table.name, name) != ("lines", "id")
    }


def note_before_update(
    connection: Connection, journal: Journal, table: Table, updates: Mapping[Key, Iterable[str]]
) -> None:
    """Note the present values of the columns that are about to be updated in each row."""
    for condition in with_keys(table, updates):
        for row in connection.execute(table.select().where(condition)).mappings():
            key = key_of(table, row)
            earlier = {name: row[name] for name in _journaled(table, updates[key])}
            journal[table.name].note_changed(key, as_values(table, earlier))


def _journaled(table: Table, columns: Iterable[str]) -> list[str]:
    left_out = {*_CACHED.get(table.name, ()), *(column.name for column in key_columns(table))}
    return [] if table.name in NOT_JOURNALED else [c for c in columns if c not in left_out]


def _columns_of(row: Row) -> Values:
    return {name: getattr(row, name) for name in table_of(type(row)).c.keys()}  # noqa: SIM118


def _earlier_values(row: Row) -> Values:
    table, attributes = table_of(type(row)), inspect(row, raiseerr=True).attrs
    histories = ((name, attributes[name].history) for name in _journaled(table, table.c.keys()))
    earlier = {name: next(iter(each.deleted), None) for name, each in histories if each.added}
    return as_values(table, earlier)


def _inserted_rows(session: Session) -> Iterator[Row]:
    unnoted = (*NOT_JOURNALED, *_CREATION_IS_IMPLIED)
    return (row for row in session.new if table_of(type(row)).name not in unnoted)


def _note_changed_and_deleted(session: Session, *_flush: object) -> None:
    journal: Journal = session.info["journal"]
    deleted = session.deleted
    for row in (*session.dirty, *deleted):
        if (table := table_of(type(row))).name in NOT_JOURNALED:
            continue
        values = as_values(table, _columns_of(row))
        journal[table.name].note_changed(key := key_of(table, values), _earlier_values(row))
        if row in deleted:
            journal[table.name].note_deleted(key, values)


def _note_inserted(session: Session, *_flush: object) -> None:
    for row in _inserted_rows(session):
        note_created(session, type(row), [key_of(table_of(type(row)), _columns_of(row))])


def _note_bulk_statement(state: ORMExecuteState) -> None:
    if not (state.is_update or state.is_insert) or state.bind_mapper is None:
        return
    session, table = state.session, table_of(state.bind_mapper.class_)
    rows: Sequence[Mapping[str, Any]] = (
        state.parameters if isinstance(state.parameters, list) else []
    )
    if table.name in NOT_JOURNALED or not rows:
        return
    if state.is_update:
        session.flush()
        updates = {key_of(table, row): row for row in rows}
        note_before_update(session.connection(), session.info["journal"], table, updates)
    elif all(column.name in rows[0] for column in key_columns(table)):
        note_created(session, state.bind_mapper.class_, (key_of(table, row) for row in rows))
