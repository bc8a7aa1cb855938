"""Writes XLSX a row at a time, so that users' text is never taken for a formula."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from scorekeeper.errors import OverLimit
from scorekeeper.files.spreadsheets.workbooks import CREATOR
from scorekeeper.i18n import _

_MOST_ROWS = 1_048_576
_COLUMN_WIDTH = 14
_WIDE_COLUMN_WIDTH = 24
# In XLSX, _x0041_ stands for A. That notation also carries what XML cannot.
_TO_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)|[\x00-\x08\x0b-\x1f\ufffe\uffff]")


class WorkbookWriter:
    def __init__(self) -> None:
        self.workbook = Workbook(write_only=True)
        self.workbook.properties.creator = CREATOR

    def add_tab(self, title: str, headings: Sequence[str]) -> Callable[[Sequence[object]], None]:
        """Add a tab, and return the function that adds a row to it."""
        sheet, rows = self.workbook.create_sheet(title), 1
        sheet.freeze_panes = "A2"
        for column in range(1, len(headings) + 1):
            width = _WIDE_COLUMN_WIDTH if column in (2, 3) else _COLUMN_WIDTH
            sheet.column_dimensions[get_column_letter(column)].width = width

        def text(value: str, font: Font | None = None) -> object:
            cell = WriteOnlyCell(sheet, _TO_ESCAPE.sub(_escaped, value))
            cell.data_type = "s"  # Left alone, =SUM(A1) becomes a formula and #N/A an error.
            if font:
                cell.font = font
            return cell

        def add(cells: Sequence[object]) -> None:
            nonlocal rows
            if (rows := rows + 1) > _MOST_ROWS:
                raise OverLimit(_("That is more rows than XLSX holds. Export to CSV or JSON."))
            sheet.append([(text(c) if c else None) if isinstance(c, str) else c for c in cells])

        sheet.append([text(heading, Font(bold=True)) for heading in headings])
        return add


@contextmanager
def writing_workbook(path: Path) -> Iterator[WorkbookWriter]:
    book = WorkbookWriter()
    try:
        yield book
    finally:
        book.workbook.save(path)  # Only saving closes and removes the tabs' temporary files.


def _escaped(found: re.Match[str]) -> str:
    return f"_x{ord(found[0]):04X}_"
