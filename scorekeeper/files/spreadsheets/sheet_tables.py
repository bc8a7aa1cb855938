"""A table that is one match's score sheet: names across the top, and a row for each round."""

from collections.abc import Callable, Iterator
from datetime import date
from itertools import islice, pairwise
from typing import NamedTuple

from scorekeeper.club.records.imports import Place, RoundRow, ScoreSheet
from scorekeeper.errors import OverLimit, Unreadable
from scorekeeper.files.spreadsheets.cells import counting_number, plain_number
from scorekeeper.files.spreadsheets.dates import is_date
from scorekeeper.files.spreadsheets.headings import (
    Header,
    Holds,
    is_row_of_sums,
    is_total,
    read_heading,
)
from scorekeeper.files.spreadsheets.tables import Row, Table
from scorekeeper.i18n import _

_MOST_ROUNDS = 2_000
_MOST_SIDES = 50
_NAMES = (None, Holds.PLAYER, Holds.SIDE, Holds.PARTNER, Holds.OPPONENT)


class SheetTable(NamedTuple):
    table: Table
    header: Row
    rows: list[Row]
    sides: list[int]
    number: int | None
    dealer: int | None
    date_column: int | None

    def dates(self) -> Iterator[tuple[Place, str]]:
        for row in self.rows:
            if row.cell(self.date_column):
                yield self._place(row), row.cell(self.date_column)

    def has_numbers(self) -> bool:
        return any(row.cell(side)[:1].isdecimal() for row in self.rows for side in self.sides)

    def paper(self, read_day: Callable[[str], date]) -> ScoreSheet:
        rounds = [row for row in self.rows if not self._is_foot(row)]
        feet = [self._round(row) for row in self.rows if self._is_foot(row)]
        numbers = {row.number: counting_number(row.cell(self.number)) for row in rounds}
        if again := [row for row in rounds if numbers[row.number] == 1][1:]:
            raise Unreadable(
                _("{row} is round 1 again. Give each match a tab or a file of its own.").format(
                    row=self._place(again[0])
                ),
                row=again[0].number,
            )
        if len(set(numbers.values()) - {None}) == len(rounds):
            rounds.sort(key=lambda row: numbers[row.number] or 0)
        return ScoreSheet(
            self._place(self.header),
            [self.header.cells[side] for side in self.sides],
            [self._round(row) for row in rounds],
            feet[-1] if feet else None,
            next((read_day(text) for _place, text in self.dates()), None),
        )

    def _is_foot(self, row: Row) -> bool:
        """Its label may also stand to the right, but not under a heading such as Notes."""
        labels = (
            cell
            for column, cell in enumerate(row.cells)
            if column == self.number or not self.header.cell(column)
        )
        return is_row_of_sums(row) or any(map(is_total, labels))

    def _place(self, row: Row) -> Place:
        return Place(row.number, self.table.name)

    def _round(self, row: Row) -> RoundRow:
        cells = [plain_number(row.cell(side)) for side in self.sides]
        return RoundRow(self._place(row), cells, row.cell(self.dealer))


def sheet_table(table: Table) -> SheetTable | None:
    header = _header(table.top())
    if header is None:
        return None
    headings = Header(header)
    sides = _name_columns(header)
    below = list(islice(table.rows(header.number), _MOST_ROUNDS + 1))
    if len(below) > _MOST_ROUNDS or len(sides) > _MOST_SIDES:
        raise OverLimit(
            _(
                "A score sheet holds {rounds} rounds and {sides} sides at most. If this is a list "
                "of results, name its columns Date, Side 1, Side 2, Score 1 and Score 2."
            ).format(rounds=_MOST_ROUNDS, sides=_MOST_SIDES)
        )
    rows = [row for row in below if row.cells != header.cells and _has_scores(row, sides)]
    if not rows:
        return None
    number = headings.column(Holds.ROUND, Holds.NUMBER, Holds.SEED)
    dealer, day = headings.column(Holds.DEALER), headings.column(Holds.DATE)
    return SheetTable(table, header, rows, sides, number, dealer, day)


def _has_scores(row: Row, sides: list[int]) -> bool:
    """A comment may spill into a side's column."""
    return any(map(row.cell, sides)) and not row.cells[0].startswith("# ")


def _header(top: list[Row]) -> Row | None:
    """The first row of names, unless the next has more of them: then it was a title."""
    for row, below in pairwise(top):
        names = _name_columns(row)
        is_labelled = any(read_heading(cell).holds is Holds.ROUND for cell in row.cells)
        is_title = any(cell.endswith(":") or is_date(cell) for cell in row.cells) or (
            _count_words(below) > _count_words(row)
        )
        if len(names) > 1 and (is_labelled or not is_title):
            return row
    return None


def _count_words(row: Row) -> int:
    return sum(cell[:1].isalpha() for cell in row.cells)


def _name_columns(row: Row) -> list[int]:
    return [
        column
        for column, cell in enumerate(row.cells)
        if any(map(str.isalpha, cell)) and read_heading(cell).holds in _NAMES
    ]
