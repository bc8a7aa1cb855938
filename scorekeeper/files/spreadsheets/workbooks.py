"""Reads XLSX and ODS workbooks, and recognises our own XLSX export."""

import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import BinaryIO
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from scorekeeper.database_files import open_binary
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.files.spreadsheets.cells import BrokenCell, clean_text, number_text
from scorekeeper.files.spreadsheets.tables import Table, as_tabs
from scorekeeper.files.spreadsheets.workbook_scan import BrokenCells, WorkbookScan, scan_workbook
from scorekeeper.i18n import _

CREATOR = "xeri"

_ODS_MIMETYPE = "application/vnd.oasis.opendocument.spreadsheet"
# RuntimeError is how zipfile reports a password or a compression that it does not know.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError, OSError),
    *(ExpatError, LookupError, ValueError, CalamineError),
)


def read_workbook(path: Path) -> list[Table]:
    ours = is_our_workbook(path)
    clean = str.strip if ours else clean_text  # Our own cells hold no escapes.
    try:
        with open_binary(path) as stream, ZipFile(stream) as archive:
            scan = scan_workbook(archive, path, ours=ours)
            try:
                stream.seek(0)
                return _tables(stream, scan, clean)
            except CalamineError:
                return _tables(_repacked(archive), scan, clean)
    except _DAMAGE:
        raise Unreadable(
            _("{name} is damaged, or is not a spreadsheet. Save it again as XLSX or CSV.").format(
                name=quoted(path.name)
            )
        ) from None


def is_our_workbook(path: Path) -> bool:
    """Return whether we wrote the file, and no other program has saved it since."""
    with (
        suppress(*_DAMAGE),
        open_binary(path) as stream,
        ZipFile(stream) as archive,
        archive.open("docProps/core.xml") as part,
    ):
        properties = part.read(4096)
        return f">{CREATOR}</dc:creator>".encode() in properties and b"ModifiedBy" not in properties
    return False


def _repacked(archive: ZipFile) -> BinaryIO:
    """Copy the archive in a plain form, since calamine rejects some that spreadsheets open."""
    copy, names = io.BytesIO(), dict.fromkeys(archive.namelist())
    with ZipFile(copy, "w") as plain:
        if "content.xml" in names and "mimetype" not in names:
            plain.writestr("mimetype", _ODS_MIMETYPE)
        for name in names:
            plain.writestr(name, archive.read(name))
    copy.seek(0)
    return copy


def _tables(stream: BinaryIO, scan: WorkbookScan, clean: Callable[[str], str]) -> list[Table]:
    tables = []
    with CalamineWorkbook.from_filelike(stream) as workbook:
        for tab in workbook.sheets_metadata:
            if tab.typ == SheetTypeEnum.WorkSheet:
                sheet = workbook.get_sheet_by_name(tab.name, load_merged_cells=False)
                broken = scan.broken_cells(tab.name)
                height = max([sheet.end[0] + 1 if sheet.end else 0, *broken])
                rows = partial(_rows, sheet, height, broken, clean)
                is_hidden = tab.visible != SheetVisibleEnum.Visible
                tables.append(Table(tab.name, height, rows, is_hidden, scan.day_zero))
    return as_tabs(tables)


def _rows(
    sheet: CalamineSheet, height: int, broken: BrokenCells, clean: Callable[[str], str]
) -> Iterator[list[str]]:
    # calamine starts each row at the first column in use, and gives no value for a broken cell.
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    rows = sheet.iter_rows() if sheet.end else iter(())
    for number in range(1, height + 1):
        try:
            cells = margin + [_text(value, clean) for value in next(rows, ())]
        except OverflowError:  # A duration of millions of years, which spreadsheets show so.
            cells = margin + [BrokenCell("####")] * sheet.width
        for column, cell in broken.get(number, {}).items():
            cells += [""] * (column - len(cells))
            cells[column - 1] = cell
        yield cells


def _text(value: object, clean: Callable[[str], str]) -> str:
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, float):
        return number_text(value)
    return str(value.date() if isinstance(value, datetime) else value)
