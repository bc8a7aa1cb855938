"""A table of any file format, as numbered rows of text."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.errors import OverLimit, quoted
from scorekeeper.i18n import _

USUAL_DAY_ZERO = date(1899, 12, 30)
MAC_DAY_ZERO = date(1904, 1, 1)
MOST_COLUMNS = 300
"""Columns beyond these are not looked at."""
_TOP_ROWS = 100
_SUMMARY_CHARACTERS = 100


class Row(NamedTuple):
    number: int
    """The row's number as the user's spreadsheet shows it."""
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return list(filter(None, self.cells))

    @property
    def summary(self) -> str:
        """The start of what the row holds, for a message."""
        return ", ".join(self.filled)[:_SUMMARY_CHARACTERS]


class Table(NamedTuple):
    name: str | None
    """The name of its tab, in a workbook that has several."""
    height: int
    read: Callable[[], Iterable[list[str]]]
    is_hidden: bool = False
    day_zero: date = USUAL_DAY_ZERO
    """The day from which the workbook counts its dates."""
    guessed_encoding: str | None = None
    """The code page in which a text file was read, if nothing in the file confirmed it."""
    text: str = ""
    """The whole of a text file, whose lines may have been typed as a list and not as a table."""

    def rows(self, after: int = 0) -> Iterator[Row]:
        """Yield the rows that are not empty. They are read afresh each time, to save memory."""
        numbered = islice(enumerate(self.read(), start=1), after, None)
        return (Row(number, cells) for number, cells in numbered if not _is_empty(cells))

    def top(self) -> list[Row]:
        """Return the first rows, from which the table's layout is worked out."""
        return list(islice(self.rows(), _TOP_ROWS))


def _is_empty(cells: list[str]) -> bool:
    """A ruled line counts as empty, and so does the fence round a table copied from a chat."""
    text = "".join(cells)
    return not text.strip("-–—=_") or text.startswith("```")


def as_tabs(tables: Iterable[Table]) -> list[Table]:
    """Drop a workbook's empty tabs. If one is left, messages have no need to name it."""
    filled = [table for table in tables if table.height]
    is_alone = len(filled) == 1 and not filled[0].is_hidden
    return [filled[0]._replace(name=None)] if is_alone else filled


def too_many_rows(name: str) -> OverLimit:
    return OverLimit(
        _("{name} has more than {limit} rows. Split it into smaller files.").format(
            name=quoted(name), limit=limits.FILE_ROWS
        )
    )
