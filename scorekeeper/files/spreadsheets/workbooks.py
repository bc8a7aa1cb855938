"""Reading XLSX and ODS."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from scorekeeper.errors import Unreadable, quoted
from scorekeeper.files.spreadsheets.tables import Table
from scorekeeper.files.spreadsheets.workbook_sizes import check_size
from scorekeeper.i18n import _

CREATOR = "xeri"

# RuntimeError is how zipfile reports a password or a compression that it does not know.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError, OSError),
    *(ExpatError, LookupError, ValueError, CalamineError),
)


def read_workbook(path: Path) -> list[Table]:
    try:
        with ZipFile(path) as archive:
            check_size(archive, path, ours=is_our_workbook(path))
        with path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as workbook:
            sheets = [
                workbook.get_sheet_by_name(tab.name)
                for tab in workbook.sheets_metadata
                if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible
            ]
    except _DAMAGE:
        raise Unreadable(
            _("{name} is damaged, or is not a spreadsheet. Save it again as XLSX or CSV.").format(
                name=quoted(path.name)
            )
        ) from None
    filled = [(sheet, sheet.end[0] + 1) for sheet in sheets if sheet.end]
    return [
        Table(sheet.name if len(filled) > 1 else None, height, partial(_rows, sheet))
        for sheet, height in filled
    ]


def is_our_workbook(path: Path) -> bool:
    """Whether we wrote it, and no other program has saved it since."""
    with suppress(*_DAMAGE), ZipFile(path) as archive, archive.open("docProps/core.xml") as part:
        properties = part.read(4096)
        return f">{CREATOR}</dc:creator>".encode() in properties and b"ModifiedBy" not in properties
    return False


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    return ([_text(value) for value in row] for row in sheet.iter_rows())


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float):
        return f"{value:.15g}"  # The digits that a spreadsheet shows: 154, not 153.99999999999997.
    return str(value.date() if isinstance(value, datetime) else value)
