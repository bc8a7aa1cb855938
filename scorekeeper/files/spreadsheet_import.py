"""From a spreadsheet to the club: a list of results, or score sheets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path

from scorekeeper.club import Club
from scorekeeper.club.imported import BadRow, Imported, ResultRow, Wishes
from scorekeeper.club.problems import Problems
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.files.calendars import DateOrder, read_day, settle_order
from scorekeeper.files.result_tables import ResultTable, result_table
from scorekeeper.files.sheet_tables import SheetTable, sheet_table
from scorekeeper.files.tables import Table, read_tables
from scorekeeper.i18n import _

OnProgress = Callable[[int, int], None]
"""Told now and then how many steps are done, of how many."""

_PROGRESS_STEP = 2_000

_MOST_WARNINGS = 10


def import_spreadsheet(
    club: Club,
    path: Path,
    wishes: Wishes | None = None,
    *,
    dates: DateOrder | None = None,
    progress: OnProgress | None = None,
) -> Imported:
    """Every tab of results; or if there is none, every tab that is a score sheet."""
    tables, wishes = read_tables(path), wishes or Wishes()
    if lists := list(filter(None, map(result_table, tables))):
        # Beside the results, our own export has only what can be worked out from them.
        is_export = "key" in lists[0].details
        warnings = [] if is_export else _left_out(tables, lists)
        rows = _Results(lists, _day_reader(lists, dates), progress)
        done = club.importing.results(path.name, rows, wishes)
        warnings += rows.warnings
    else:
        sheets = _score_sheets(tables, path)
        warnings, read = _left_out(tables, sheets), _day_reader(sheets, dates)
        problems = Problems()
        for place, text in (cell for sheet in sheets for cell in sheet.dates()):
            with problems.noting(place):
                read(text)
        problems.refuse()
        done = club.importing.sheets(path.name, [sheet.paper(read) for sheet in sheets], wishes)
    notices = done.notices._replace(warnings=(*warnings, *done.notices.warnings))
    return replace(done, notices=notices)


class _Results:
    """The rows of all the lists. The club goes through them twice, to check and to store."""

    def __init__(
        self, lists: Sequence[ResultTable], read: Callable[[str], date], progress: OnProgress | None
    ) -> None:
        self.warnings: list[str] = []
        self._lists = lists
        self._read = read
        self._progress = progress
        self._steps = count(1)

    def __call__(self) -> Iterator[ResultRow | BadRow]:
        total = 2 * sum(each.table.height for each in self._lists)
        for each in self._lists:
            for row in each.results(self._read, self._warn):
                step = next(self._steps)
                if self._progress and step % _PROGRESS_STEP == 0:
                    self._progress(step, total)
                yield row

    def _warn(self, sentence: str) -> None:
        if len(self.warnings) < _MOST_WARNINGS and sentence not in self.warnings:
            self.warnings.append(sentence)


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


def _day_reader(
    layouts: Sequence[ResultTable | SheetTable], given: DateOrder | None
) -> Callable[[str], date]:
    order = given or settle_order(cell for layout in layouts for cell in layout.dates())
    return partial(read_day, order=order, strictly=given is not None)


def _left_out(tables: Sequence[Table], read: Sequence[ResultTable | SheetTable]) -> list[str]:
    taken = {layout.table.name for layout in read}
    return [
        _("The tab {name} is laid out differently, and was left out.").format(name=quoted(name))
        for name in (table.name for table in tables)
        if name not in taken
    ]
