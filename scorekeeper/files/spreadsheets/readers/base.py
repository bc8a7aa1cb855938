"""What the readers of all shapes share: titles, ditto marks, dates and broken cells."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from itertools import takewhile

from scorekeeper.club.records.imports import Place, SkippedRow, SkipReason
from scorekeeper.club.records.layouts import Shape
from scorekeeper.errors import quoted
from scorekeeper.files.spreadsheets.cells import DITTO_MARKS, BrokenCell
from scorekeeper.files.spreadsheets.dates import DateReader, is_date
from scorekeeper.files.spreadsheets.headings import Topic
from scorekeeper.files.spreadsheets.meanings import Role, column_letter
from scorekeeper.files.spreadsheets.plans import Plan
from scorekeeper.files.spreadsheets.shapes.sample import Content, Sample
from scorekeeper.files.spreadsheets.tables import Row
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.dates import dates_in

_LONGEST_TITLE = 1_000


class TableReader:
    """Reads one table by its plan. What the user should know is gathered in ``warnings``."""

    def __init__(self, plan: Plan, given_day: date | None) -> None:
        self.plan = plan
        self.warnings: list[str] = []
        self._given_day = given_day
        self._header = plan.header
        self._date_column = plan.column(Role.DATE)

    def dates(self) -> Iterator[tuple[Place, str]]:
        """Yield every cell that will be read as a date, so that their order can be settled."""
        if self._title_date:
            yield self._title_date
        for row in self.plan.table.rows(self._header.number):
            if cell := self._date_in(row):
                yield self.plan.place(row), cell

    def _rows(self) -> Iterator[Row]:
        """Yield the rows below the header, with each ditto mark replaced by the cell above it."""
        above = Row(0, [])
        for row in self.plan.table.rows(self._header.number):
            if not DITTO_MARKS.isdisjoint(row.cells):
                cells = enumerate(row.cells)
                row = Row(row.number, [above.cell(i) if c in DITTO_MARKS else c for i, c in cells])
            yield row
            if row.cells != self._header.cells:
                above = row

    @cached_property
    def _titles(self) -> list[Row]:
        """The rows above the header. Without a header, those of one cell that come first."""
        rows = self.plan.table.rows()
        if self._header.number:
            return list(takewhile(lambda row: row.number < self._header.number, rows))
        return list(takewhile(lambda row: len(row.filled) == 1, self.plan.table.top()))

    @cached_property
    def _title_date(self) -> tuple[Place, str] | None:
        """The one date in the title or in the tab's name, if no other date is known."""
        if self._given_day or self._date_column is not None:
            return None
        found = {
            text: self.plan.place(row)
            for row in self._titles
            for text in dates_in(" ".join(row.filled)[:_LONGEST_TITLE])
        }
        tab = self.plan.table.name
        found = found or dict.fromkeys(dates_in(tab or ""), Place(1, tab))
        dates = [(place, text) for text, place in found.items() if is_date(text)]
        return dates[0] if len(dates) == 1 else None

    def _day_of_title(self, dates: DateReader) -> date | None:
        if self._title_date is None:
            return None
        day = self._day(self._title_date[1], dates)
        self.warnings.append(_("The date {date} was taken from the title.").format(date=day))
        return day

    def _day(self, cell: str, dates: DateReader) -> date:
        return dates.read(cell, self.plan.table.day_zero)

    def _date_in(self, row: Row) -> str:
        """Return a row's date. Without a column of dates, a date may have a row of its own."""
        if self._date_column is not None:
            return row.cell(self._date_column)
        first, *others = row.filled or [""]
        return first if not others and not first.isdecimal() and is_date(first) else ""

    def _skipped(self, row: Row, reason: SkipReason) -> SkippedRow:
        return SkippedRow(self.plan.place(row), reason, row.summary)

    def _refuse_broken_cells(self, row: Row) -> None:
        if BrokenCell in map(type, row.cells):
            for index, cell in enumerate(row.cells):
                if isinstance(cell, BrokenCell) and index in self.plan.meanings:
                    raise cell.refusal()

    def column_warnings(self) -> Iterator[str]:
        """Yield warnings about the columns that may matter and are not read."""
        sample = Sample(self._header, self.plan.table.top())
        expected = sample.about(Topic.UNUSED, Topic.ROUND, Topic.NUMBER, Topic.SEED)
        # Where only the winners are read, any other figures may be the scores.
        ignorable: tuple[Content, ...] = (Content.EMPTY, Content.DATE)
        if self.plan.shape is not Shape.WINNERS:
            ignorable += (Content.NUMBER, Content.OTHER)
        unread = [
            quoted(column.title) if column.title else column_letter(column.index)
            for column in sample.columns
            if column.index not in self.plan.meanings
            and column not in expected
            and (column.content not in ignorable or BrokenCell in map(type, column.cells))
        ]
        if unread:
            yield _("Columns that were not read: {names}.").format(names=all_of(unread))
        dated = [column for column in sample.columns if column.index == self._date_column]
        if dated and dated[0].title and dated[0].topic is not Topic.DATE:
            name = quoted(dated[0].title)
            yield _("The dates were taken from the column {name}.").format(name=name)
