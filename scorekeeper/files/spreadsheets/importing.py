"""From a spreadsheet to the club: a list of results, or score sheets."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from scorekeeper.club import Club
from scorekeeper.club.imports.row_errors import RowErrors
from scorekeeper.club.records.imports import Imported, ImportOptions, OnProgress, ResultList
from scorekeeper.club.records.notices import as_notices
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.files.spreadsheets.dates import DateReader, detect_order
from scorekeeper.files.spreadsheets.file_formats import read_tables
from scorekeeper.files.spreadsheets.result_tables import ResultTable, result_table
from scorekeeper.files.spreadsheets.sheet_tables import SheetTable, sheet_table
from scorekeeper.files.spreadsheets.tables import Table
from scorekeeper.i18n import _
from scorekeeper.notation.dates import DateOrder

_MOST_REMARKS = 10


def import_spreadsheet(
    club: Club,
    path: Path,
    import_options: ImportOptions | None = None,
    *,
    dates: DateOrder | None = None,
    progress: OnProgress | None = None,
) -> Imported:
    """Every tab of results; or if there is none, every tab that is a score sheet."""
    tables = [table for table in read_tables(path) if not table.is_hidden]
    import_options = import_options or ImportOptions()
    if lists := list(filter(None, map(result_table, tables))):
        # Beside the results, our own export has only what can be worked out from them.
        doubts = dict.fromkeys(doubt for each in lists for doubt in each.doubts())
        warnings = [] if lists[0].is_export else [*_left_out(tables, lists), *doubts]
        read, remarks = _day_reader(lists, dates, warnings), deque[str](maxlen=_MOST_REMARKS)
        rows = (row for each in lists for row in each.results(read, remarks.append))
        height = sum(each.table.height for each in lists)
        done = club.imports.results(path.name, ResultList(rows, height, progress), import_options)
        warnings += remarks
    else:
        sheets = _score_sheets(tables, path)
        warnings = _left_out(tables, sheets)
        read = _day_reader(sheets, dates, warnings)
        _check_dates(sheets, read)
        done = club.imports.sheets(
            path.name, [sheet.paper(read) for sheet in sheets], import_options
        )
    notices = done.notices._replace(warnings=as_notices([*warnings, *done.notices.warnings]))
    return replace(done, notices=notices)


def _score_sheets(tables: Sequence[Table], path: Path) -> list[SheetTable]:
    sheets = list(filter(None, map(sheet_table, tables)))
    if not sheets:
        raise Unreadable(
            _("{name} holds neither results nor a score sheet.").format(name=quoted(path.name)),
            _(
                "A list of results has the headings Date, Side 1, Side 2, Score 1 and Score 2. "
                "A score sheet has each side's name above its rounds."
            ),
        )
    return [sheet for sheet in sheets if sheet.has_numbers()] or sheets


def _check_dates(sheets: Sequence[SheetTable], read: Callable[[str], date]) -> None:
    problems = RowErrors()
    for place, text in (cell for sheet in sheets for cell in sheet.dates()):
        with problems.noting(place):
            read(text)
    problems.refuse()


def _day_reader(
    layouts: Sequence[ResultTable | SheetTable], given: DateOrder | None, warnings: list[str]
) -> Callable[[str], date]:
    cells = (cell for layout in layouts for cell in layout.dates())
    order = given or detect_order(cells, warnings.append)
    return partial(DateReader(order, given is not None).read, day_zero=layouts[0].table.day_zero)


def _left_out(tables: Sequence[Table], read: Sequence[ResultTable | SheetTable]) -> list[str]:
    taken = {layout.table.name for layout in read}
    return [
        _("The tab {name} is laid out differently, and was left out.").format(name=quoted(name))
        for name in (table.name for table in tables)
        if name not in taken
    ]
