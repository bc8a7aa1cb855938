"""A table with a row for each match: which column is which, and its rows by those columns."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

from scorekeeper.club.importing.problems import Place
from scorekeeper.club.importing.records import BadRow, ResultRow
from scorekeeper.errors import Refusal, Unreadable, quoted
from scorekeeper.files.calendars import is_date
from scorekeeper.files.headings import Heading, Holds, column_of, columns_of, is_total, read_heading
from scorekeeper.files.numbers import counting_number, plain_number
from scorekeeper.files.tables import Row, Table
from scorekeeper.i18n import _

_DETAILS = {
    "winner": Holds.WINNER,
    "ending": Holds.ENDING,
    "absent": Holds.ABSENT,
    "left": Holds.LEFT,
    "rules": Holds.RULES,
    "house_rules": Holds.HOUSE_RULES,
    "target": Holds.TARGET,
    "max_rounds": Holds.MAX_ROUNDS,
    "key": Holds.KEY,
}
_BOTH_SCORES = re.compile(r"([0-9]+) *[-–—:] *([0-9]+)")
_DITTO = ("", '"', "»", "〃")


class ResultTable(NamedTuple):
    table: Table
    header: Row
    sides: list[list[int]]
    """For each side, the column of its name, and perhaps that of a partner."""
    scores: list[int]
    date_column: int | None
    details: dict[str, int]

    def dates(self) -> Iterator[tuple[Place, str]]:
        for row in self.table.rows(self.header.number):
            yield Place(row.number, self.table.name), row.cell(self.date_column)

    def results(
        self, read_day: Callable[[str], date], warn: Callable[[str], None]
    ) -> Iterator[ResultRow | BadRow]:
        """An empty date repeats the one above, as under a merged cell."""
        day, has_warned = "", False
        for row in self.table.rows(self.header.number):
            place, own_day = Place(row.number, self.table.name), row.cell(self.date_column)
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

    def _is_result(self, row: Row) -> bool:
        """Unlike a remark, a row of sums, or the header repeated for a new page."""
        names = [name for side in self.sides if (name := row.cell(side[0]))]
        if len(names) > 1:
            return row.cells != self.header.cells
        has_score = any(row.cell(column) for column in self.scores)
        if names and not has_score:
            return is_date(row.cell(self.date_column))
        return has_score and not any(map(is_total, row.cells))

    def _result(self, row: Row, place: Place, day: date | None) -> ResultRow:
        names = ["+".join(filter(None, map(row.cell, side))) for side in self.sides]
        scores = [plain_number(row.cell(column)) for column in self.scores]
        if len(scores) == 1:
            scores = _both(scores[0])
        while len(names) > 2 and not (names[-1] or scores[-1]):
            del names[-1], scores[-1]
        details = {field: row.cell(column) for field, column in self.details.items()}
        for field in details.keys() & {"target", "max_rounds"}:
            details[field] = plain_number(details[field])
        return ResultRow(place, day, names, scores, **details)


def result_table(table: Table) -> ResultTable | None:
    top = table.top()
    for row in top:
        headings = [read_heading(cell) for cell in row.cells]
        sides, scores = _side_columns(headings), columns_of(headings, Holds.SCORE)
        day = column_of(headings, Holds.DATE)
        is_sheet = column_of(headings, Holds.ROUND) is not None and not scores
        if len(sides) > 1 and (scores or day is not None) and not is_sheet:
            if len(scores) != len(sides) and (len(sides), len(scores)) != (2, 1):
                raise _mismatch(Place(row.number, table.name), len(sides), len(scores))
            found = {field: column_of(headings, holds) for field, holds in _DETAILS.items()}
            details = {field: column for field, column in found.items() if column is not None}
            return ResultTable(table, row, sides, scores, day, details)
    return _by_content(table, top)


def _side_columns(headings: list[Heading]) -> list[list[int]]:
    choices = [columns_of(headings, *holds) for holds in ([Holds.PLAYER], [Holds.SIDE])]
    choices.append(columns_of(headings, Holds.PLAYER, Holds.SIDE))
    choices.append(columns_of(headings, Holds.WINNER, Holds.LOSER))
    names = next((columns for columns in choices if len(columns) > 1), [])
    partners = columns_of(headings, Holds.PARTNER)
    if len(partners) == len(names):
        return [list(pair) for pair in zip(names, partners, strict=True)]
    return [[column] for column in names + partners]


def _by_content(table: Table, top: list[Row]) -> ResultTable | None:
    """Without headings that we know, a date, two names and two numbers speak for themselves."""
    for row in top[:5]:
        filled = {column: cell for column, cell in enumerate(row.cells) if cell}
        days = [column for column, cell in filled.items() if is_date(cell)]
        scores = [column for column, cell in filled.items() if counting_number(cell) is not None]
        names = [[column] for column, cell in filled.items() if not re.search("[0-9]", cell)]
        if (len(filled), len(days), len(names), len(scores)) == (5, 1, 2, 2):
            above = top[: top.index(row)]
            if not any(is_date(other.cell(days[0])) for other in above):
                return ResultTable(table, _header_above(above), names, scores, days[0], {})
    return None


def _header_above(rows: list[Row]) -> Row:
    """The last row without a number: whatever comes after it must be a result, or be refused."""
    wordy = [row for row in rows if all(counting_number(cell) is None for cell in row.cells)]
    return wordy[-1] if wordy else Row(0, [])


def _both(cell: str) -> list[str]:
    if found := _BOTH_SCORES.fullmatch(cell):
        return list(found.groups())
    raise Unreadable(
        _("{text} is not two scores. Write 154-120, or give each side a score column.").format(
            text=quoted(cell)
        )
    )


def _mismatch(place: Place, sides: int, scores: int) -> Unreadable:
    return Unreadable(
        _(
            "{row} has headings for {sides} sides but for {scores} scores. "
            "Name the columns Side 1, Side 2, Score 1 and Score 2, and write partners as "
            "Maria+Eleni or under Partner 1 and Partner 2."
        ).format(row=place, sides=sides, scores=scores),
        row=place.row,
    )
