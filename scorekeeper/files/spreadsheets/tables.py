"""Any spreadsheet, whatever its format, as numbered rows of text."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.errors import OverLimit, Unreadable, quoted
from scorekeeper.i18n import _

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SQLITE = b"SQLite format 3\0"
_ROWS_THAT_MAY_HOLD_THE_HEADER = 50


class Row(NamedTuple):
    number: int
    """As the user's spreadsheet shows it."""
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Table(NamedTuple):
    name: str | None
    """Its tab, in a workbook that has several."""
    height: int
    read: Callable[[], Iterable[list[str]]]

    def rows(self, after: int = 0) -> Iterator[Row]:
        """Those that hold something. They are read afresh each time, and never all kept."""
        numbered = islice(enumerate(self.read(), start=1), after, None)
        return (Row(number, cells) for number, cells in numbered if _says_something(cells))

    def top(self) -> list[Row]:
        return list(islice(self.rows(), _ROWS_THAT_MAY_HOLD_THE_HEADER))


def _says_something(cells: list[str]) -> bool:
    """Unlike an empty row, a ruled line, or the fence round a table copied from a chat."""
    text = "".join(cells)
    return bool(text.strip("-–—=_")) and not text.startswith("```")


def read_tables(path: Path) -> list[Table]:
    """The content tells the format, since extensions are often wrong."""
    start = first_bytes(path)
    if start.startswith(_OLD_OFFICE):
        raise Unreadable(
            _(
                "{name} is an old .xls file, or has a password. Save it as plain XLSX or CSV."
            ).format(name=quoted(path.name))
        )
    if start.startswith(_SQLITE):
        raise Unreadable(
            _("{name} is a database or a backup. To go back to it: xeri restore").format(
                name=quoted(path.name)
            )
        )
    if start.startswith(_ZIP):
        from scorekeeper.files.spreadsheets.workbooks import read_workbook

        return read_workbook(path)
    from scorekeeper.files.spreadsheets.csv_files import read_delimited

    return [read_delimited(path)]


def first_bytes(path: Path) -> bytes:
    """Nothing for a pipe, which can be read only once, or for what cannot be opened."""
    try:
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(1024)
    except OSError:
        pass  # Whoever reads it in earnest says why.
    return b""


def too_many_rows(name: str) -> OverLimit:
    return OverLimit(
        _("{name} has more than {limit} rows. Split it into smaller files.").format(
            name=quoted(name), limit=limits.FILE_ROWS
        )
    )
