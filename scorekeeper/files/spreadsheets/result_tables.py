"""A table with a row for each match, read by its columns."""

import re
from collections.abc import Callable, Iterator
from datetime import date

from scorekeeper.club.records.imports import BadRow, Place, ResultRow
from scorekeeper.errors import Refusal, Unreadable, quoted
from scorekeeper.files.spreadsheets.cells import DITTO_MARKS, plain_number
from scorekeeper.files.spreadsheets.dates import is_date
from scorekeeper.files.spreadsheets.headings import Holds, is_row_of_sums, is_total, side_in
from scorekeeper.files.spreadsheets.result_columns import Columns, result_columns
from scorekeeper.files.spreadsheets.tables import Row, Table
from scorekeeper.i18n import _, all_of

_BOTH_SCORES = re.compile(r"([0-9]+) *[-–—:] *([0-9]+)")
_DITTO = ("", *DITTO_MARKS)


class ResultTable:
    def __init__(self, table: Table, columns: Columns) -> None:
        self.table = table
        self.is_export = "key" in columns.details
        self._columns = columns
        self._header = columns.header.row
        self._surnames = columns.header.surnames([at for side in columns.sides for at in side])

    def dates(self) -> Iterator[tuple[Place, str]]:
        for row in self.table.rows(self._header.number):
            yield Place(row.number, self.table.name), self._day_in(row)

    def doubts(self) -> Iterator[str]:
        """What the user should know of how the columns were taken."""
        columns = self._columns
        top = (row for row in self.table.top() if row.number > self._header.number)
        if unread := columns.unread([row for row in top if self._is_result(row)]):
            names = all_of(map(self._column_name, unread))
            yield _("Columns that were not read: {names}.").format(names=names)
        if self._header.cell(columns.date) and not columns.header.columns(Holds.DATE):
            name = quoted(self._header.cell(columns.date))
            yield _("The dates were taken from the column {name}.").format(name=name)

    def results(
        self, read_day: Callable[[str], date], warn: Callable[[str], None]
    ) -> Iterator[ResultRow | BadRow]:
        """An empty date repeats the one above, as under a merged cell."""
        day, has_warned = "", False
        for row in self.table.rows(self._header.number):
            place, own_day = Place(row.number, self.table.name), self._day_in(row)
            if not self._is_result(row):
                if is_date(own_day):
                    day = own_day
                elif len(remark := list(filter(None, row.cells))) == 1:
                    warn(
                        _("{row} holds only {text}, and was left out.").format(
                            row=place, text=quoted(remark[0])
                        )
                    )
                continue
            if own_day not in _DITTO:
                day = own_day
            elif day and not has_warned:
                has_warned = True
                warn(
                    _("{row}, like any row without a date, takes the one above.").format(row=place)
                )
            try:
                yield self._result(row, place, read_day(day) if day else None)
            except Refusal as refusal:
                yield BadRow(place, refusal)

    def _column_name(self, column: int) -> str:
        return quoted(heading) if (heading := self._header.cell(column)) else str(column + 1)

    def _day_in(self, row: Row) -> str:
        """With no column of dates, a date alone on its row heads that evening's results."""
        if self._columns.date is not None:
            return row.cell(self._columns.date)
        first, *others = filter(None, row.cells)
        return first if not others and not first.isdecimal() and is_date(first) else ""

    def _is_result(self, row: Row) -> bool:
        """Unlike a remark, a row of sums, or the header repeated for a new page."""
        names = [name for side in self._columns.sides if (name := row.cell(side[0]))]
        if len(names) > 1:
            return row.cells != self._header.cells
        has_score = any(row.cell(column) for column in self._columns.scores)
        if names and not has_score:
            return is_date(row.cell(self._columns.date))
        return has_score and not (is_row_of_sums(row) if names else any(map(is_total, row.cells)))

    def _result(self, row: Row, place: Place, day: date | None) -> ResultRow:
        names = [side_in(row, side, self._surnames) for side in self._columns.sides]
        scores = [plain_number(row.cell(column)) for column in self._columns.scores]
        if len(scores) == 1:
            scores = _both(scores[0])
        while len(names) > 2 and not (names[-1] or scores[-1]):
            del names[-1], scores[-1]
        details = {field: row.cell(column) for field, column in self._columns.details.items()}
        for field in details.keys() & {"target", "max_rounds"}:
            details[field] = plain_number(details[field])
        return ResultRow(place, day, names, scores, **details)


def result_table(table: Table) -> ResultTable | None:
    columns = result_columns(table)
    return columns and ResultTable(table, columns)


def _both(cell: str) -> list[str]:
    if found := _BOTH_SCORES.fullmatch(cell):
        return list(found.groups())
    raise Unreadable(
        _("{text} is not two scores. Write 154-120, or give each side a score column.").format(
            text=quoted(cell)
        )
    )
