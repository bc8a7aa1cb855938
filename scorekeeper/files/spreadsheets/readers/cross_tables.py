"""Reads a cross table. Each cell is read from the side of its row, whose score comes first."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from scorekeeper.club.records.imports import BadRow, ListedRow, ResultRow, SkipReason
from scorekeeper.errors import Ambiguous, OverLimit, Refusal, Unreadable, quoted
from scorekeeper.files.spreadsheets.cells import is_bye, plain_number, says_won, two_scores
from scorekeeper.files.spreadsheets.dates import DateReader
from scorekeeper.files.spreadsheets.headings import is_row_of_totals
from scorekeeper.files.spreadsheets.meanings import Role
from scorekeeper.files.spreadsheets.readers.base import TableReader
from scorekeeper.files.spreadsheets.shapes.cross_tables import row_of_heading
from scorekeeper.files.spreadsheets.shapes.sample import is_most
from scorekeeper.files.spreadsheets.tables import MOST_COLUMNS, Row
from scorekeeper.i18n import _

_BETWEEN_RESULTS = re.compile(r"\s*[,;\n]\s*|(?<=[0-9]) +(?=[0-9])")
_FILLER = re.compile(r"[\W_xXχΧ]*")
"""What people put on the diagonal, and where two sides have not met."""
_ONE_POINT_FOR_A_WIN = {"1": "W", "0": "L"}


class _Result(NamedTuple):
    own: str
    other: str
    has_won: bool | None = None
    """For a result without scores."""

    def mirrored(self) -> "_Result":
        return _Result(self.other, self.own, None if self.has_won is None else not self.has_won)


class CrossTableReader(TableReader):
    def rows(self, dates: DateReader) -> Iterator[ListedRow]:
        """Yield each match once, at the first row that holds it."""
        if self._header.number:
            yield from (self._skipped(row, SkipReason.TITLE) for row in self._titles)
        rows = list(islice(self._rows(), 2 * MOST_COLUMNS + 1))
        if len(rows) > 2 * MOST_COLUMNS or len(self._header.filled) > MOST_COLUMNS:
            message = _("A cross table holds {sides} sides at most.")
            raise OverLimit(message.format(sides=MOST_COLUMNS - 1))
        reasons = {row.number: self._reason_to_skip(row) for row in rows}
        sides = [row for row in rows if not reasons[row.number]]
        grid, day = self._grid(sides), self._day_of_title(dates)
        for row in rows:
            try:
                items = [] if reasons[row.number] else list(self._results(row, grid, day))
            except Refusal as refusal:
                yield BadRow(self.plan.place(row), refusal)
            else:
                reason = reasons[row.number] or SkipReason.NOTHING_NEW
                yield from items or [self._skipped(row, reason)]

    def _name(self, row: Row) -> str:
        return row.cell(self.plan.column(Role.NAMES))

    def _reason_to_skip(self, row: Row) -> SkipReason | None:
        if row.cells == self._header.cells:
            return SkipReason.HEADINGS
        if is_row_of_totals(row):
            return SkipReason.TOTALS
        has_results = any(map(row.cell, self.plan.columns(Role.PLAYER)))
        return None if self._name(row) or (has_results and row.filled[1:]) else SkipReason.NOTE

    def _grid(self, rows: list[Row]) -> "_Grid":
        names = [self._name(row) for row in rows]
        opponents = {}
        for index in self.plan.columns(Role.PLAYER):
            title = self._header.cell(index)
            found = row_of_heading(title, names)
            opponents[index] = title if found is None else names[found]
        cells = {
            (name, opponent): plain_number(row.cell(index))
            for name, row in zip(names, rows, strict=True)
            for index, opponent in opponents.items()
            if name != opponent and not _FILLER.fullmatch(row.cell(index))
        }
        return _Grid(names, list(opponents.values()), cells)

    def _results(self, row: Row, grid: "_Grid", day: date | None) -> Iterator[ListedRow]:
        self._refuse_broken_cells(row)
        name, place = self._name(row), self.plan.place(row)
        if not name or grid.names.count(name) > 1:
            raise Unreadable(_("Each row of a cross table needs a name of its own."))
        if is_bye(name):
            yield self._skipped(row, SkipReason.BYE)
            return
        for opponent in grid.opponents:
            if is_bye(opponent) or is_bye(grid.cells.get((name, opponent), "")):
                continue
            for own, other, has_won in grid.new_results(name, opponent):
                winner = "" if has_won is None else name if has_won else opponent
                yield ResultRow(
                    place, None, [name, opponent], [own, other], winner, default_day=day
                )


class _Grid:
    """The filled cells, by the name of their row and that of their column."""

    def __init__(
        self, names: list[str], opponents: list[str], cells: dict[tuple[str, str], str]
    ) -> None:
        if is_most(cell in _ONE_POINT_FOR_A_WIN for cell in cells.values()) and not any(
            cell.isdecimal() and int(cell[:9]) > 1 for cell in cells.values()
        ):
            cells = {pair: _ONE_POINT_FOR_A_WIN.get(cell, cell) for pair, cell in cells.items()}
        self.names, self.opponents, self.cells = names, opponents, cells
        self._row_of = {name: row for row, name in enumerate(names)}
        # Either both halves tell the same matches, or each pair has played twice.
        twice = [(a, b) for a, b in cells if (b, a) in cells]
        mirrored = sum(self._is_mirrored(*pair) for pair in twice)
        self._halves_agree = 2 * mirrored >= len(twice)

    def new_results(self, name: str, opponent: str) -> list[_Result]:
        """Return the results in a cell, unless an earlier row has told them already."""
        results = self._results(name, opponent)
        if not results or (opponent, name) not in self.cells:
            return results
        is_first = self._row_of[name] < self._row_of[opponent]
        cell, facing = self.cells[name, opponent], self.cells[opponent, name]
        if self._halves_agree and self._is_mirrored(name, opponent):
            return results if is_first else []
        # The same score in both cells may be one match, written with the winner's score first.
        if not is_first and (self._halves_agree or (cell == facing and two_scores(cell))):
            raise Ambiguous(
                _(
                    "{name} has {cell} against {opponent}, but {opponent} has {facing}. "
                    "In both cells, write the score of the row's side first."
                ).format(name=name, opponent=opponent, cell=quoted(cell), facing=quoted(facing))
            )
        return results

    def _is_mirrored(self, name: str, opponent: str) -> bool:
        try:
            facing = [result.mirrored() for result in self._results(opponent, name)]
            return sorted(self._results(name, opponent), key=str) == sorted(facing, key=str)
        except Refusal:
            return False

    def _results(self, name: str, opponent: str) -> list[_Result]:
        cell = self.cells.get((name, opponent))
        if cell is None:
            return []
        if cell.isdecimal():  # The other side's score is in the facing cell.
            return [_Result(cell, self.cells.get((opponent, name), ""))]
        results = []
        for part in _BETWEEN_RESULTS.split(cell):
            if scores := two_scores(part):
                results.append(_Result(scores[0], scores[1]))
            elif (has_won := says_won(part)) is not None:
                results.append(_Result("", "", has_won))
            else:
                raise Unreadable(
                    _("{text} is not a result. Write 154-120, or W or L.").format(text=quoted(cell))
                )
        return results
