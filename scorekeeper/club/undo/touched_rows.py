"""Reads which rows each logged change touched."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from sqlmodel import Session, col, select

from scorekeeper.store.journal import Journal, Key
from scorekeeper.store.tables import ChangeRow, JournalRow, LineRow

Cell = tuple[str, Key, str]
"""A table, the key of one of its rows, and a column."""

WHOLE_ROW = "*"
SEATING = frozenset({"table_number", "seated_at", "minutes"})
"""The columns of a match that are given out anew after every change to its tournament."""


@dataclass
class LoggedChange:
    """A line of the log, with the rows that it touched."""

    row: ChangeRow
    journal: Journal = field(default_factory=Journal)
    lines: list[Key] = field(default_factory=list)
    """The lines that it added, which a journal leaves out."""

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def targets(self) -> set[int]:
        """The changes that it undid, if it is an undo."""
        changed = self.journal["changes"].changed
        return {change for (change,), earlier in changed.items() if earlier.get("undone") is False}

    @property
    def written_in(self) -> set[int]:
        """The matches whose lines it added, removed or brought back."""
        return {key[0] for key in (*self.lines, *self.journal["lines"].keys)}

    @property
    def matches(self) -> set[int]:
        """The matches that it touched in any way."""
        rows = (*self.journal["matches"].keys, *self.journal["sides"].keys)
        return self.written_in | {key[0] for key in rows}

    def cells(self) -> Iterator[Cell]:
        """Yield what it created, changed or deleted, apart from who sits at which table."""
        yield from (("lines", key, WHOLE_ROW) for key in self.lines)
        for table, rows in self.journal.items():
            yield from ((table, key, WHOLE_ROW) for key in (*rows.created, *rows.deleted))
            for key, earlier in rows.changed.items():
                yield from ((table, key, column) for column in earlier.keys() - SEATING)


def changes_from(session: Session, first: int, last: int | None = None) -> dict[int, LoggedChange]:
    """Return a change and those after it, by id and in order."""
    span = first, last or 2**31 - 1
    logged = select(ChangeRow, JournalRow.body).outerjoin(JournalRow).order_by(col(ChangeRow.id))
    found = {
        row.id: LoggedChange(row, Journal.from_json(body or {}))
        for row, body in session.exec(logged.where(col(ChangeRow.id).between(*span)))
    }
    removed = defaultdict(list)
    marks = select(LineRow.match_id, LineRow.position, LineRow.added_by, LineRow.removed_by).where(
        col(LineRow.added_by).between(*span) | col(LineRow.removed_by).between(*span)
    )
    for match, position, added_by, removed_by in session.exec(marks):
        if added_by in found:
            found[added_by].lines.append((match, position, added_by))
        removed[removed_by].append((match, position, added_by))
    # A change without a journal still shows, by their marks, which lines it removed.
    for each in (each for each in found.values() if not each.row.journaled):
        for key in removed[each.id]:
            each.journal["lines"].note_changed(key, {"removed_by": None})
    return found
