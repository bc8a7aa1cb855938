"""Reads the old Excel format, XLS.

xlrd is used for it because calamine reads error cells as empty ones.
"""

import io
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Literal

import xlrd
from xlrd.sheet import Cell, Sheet

from scorekeeper.errors import Unreadable, quoted
from scorekeeper.files.spreadsheets.cells import BrokenCell, clean_text, number_text
from scorekeeper.files.spreadsheets.tables import MAC_DAY_ZERO, USUAL_DAY_ZERO, Table, as_tabs
from scorekeeper.i18n import _
from scorekeeper.notation.text_files import read_bytes


def read_xls(path: Path) -> list[Table]:
    content = read_bytes(path)
    try:
        book = xlrd.open_workbook(file_contents=content, logfile=io.StringIO(), ragged_rows=True)
    except Exception:  # xlrd reports damage with exceptions of many kinds.
        raise Unreadable(
            _("{name} is damaged, or has a password. Save it as plain XLSX or CSV.").format(
                name=quoted(path.name)
            )
        ) from None
    day_zero = MAC_DAY_ZERO if book.datemode else USUAL_DAY_ZERO
    return as_tabs(
        Table(
            sheet.name,
            sheet.nrows,
            partial(_rows, sheet, book.datemode),
            bool(sheet.visibility),
            day_zero,
        )
        for sheet in book.sheets()
    )


def _rows(sheet: Sheet, datemode: Literal[0, 1]) -> Iterator[list[str]]:
    return ([_text(cell, datemode) for cell in row] for row in sheet.get_rows())


def _text(cell: Cell, datemode: Literal[0, 1]) -> str:
    if isinstance(cell.value, str):
        return clean_text(cell.value)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return BrokenCell(xlrd.error_text_from_code.get(int(cell.value), "#N/A"))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return str(bool(cell.value))
    if cell.ctype == xlrd.XL_CELL_DATE:
        with suppress(OverflowError, ValueError):
            if cell.value < 1:
                return str(timedelta(seconds=round(cell.value * 86_400)))
            return str(xlrd.xldate_as_datetime(cell.value, datemode).date())
    return number_text(cell.value)
