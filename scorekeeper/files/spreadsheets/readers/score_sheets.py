"""Reads the score sheet of one match, with names across the top and a row for each round."""

from datetime import date
from itertools import islice

from scorekeeper.club.imports.row_errors import RowErrors
from scorekeeper.club.records.imports import RoundRow, ScoreSheet, SkipReason
from scorekeeper.errors import OverLimit, Unreadable
from scorekeeper.files.spreadsheets.cells import counting_number, plain_number
from scorekeeper.files.spreadsheets.dates import DateReader
from scorekeeper.files.spreadsheets.headings import is_row_of_totals, is_total
from scorekeeper.files.spreadsheets.meanings import Role
from scorekeeper.files.spreadsheets.plans import Plan
from scorekeeper.files.spreadsheets.readers.base import TableReader
from scorekeeper.files.spreadsheets.tables import Row
from scorekeeper.i18n import _

_MOST_ROUNDS = 2_000
_MOST_SIDES = 50


class ScoreSheetReader(TableReader):
    def __init__(self, plan: Plan, given_day: date | None) -> None:
        super().__init__(plan, given_day)
        self._sides = plan.columns(Role.PLAYER)
        self._round_column = plan.column(Role.ROUND)

    def sheet(self, dates: DateReader, errors: RowErrors) -> ScoreSheet:
        """Return the sheet. Its rows with a bad date or a broken cell are added to ``errors``."""
        rows = list(islice(self._rows(), _MOST_ROUNDS + 1))
        if len(rows) > _MOST_ROUNDS or len(self._sides) > _MOST_SIDES:
            message = _("A score sheet holds {rounds} rounds and {sides} sides at most.")
            raise OverLimit(message.format(rounds=_MOST_ROUNDS, sides=_MOST_SIDES))
        skipped = [self._skipped(row, SkipReason.TITLE) for row in self._titles]
        rounds, totals, days = [], [], []
        for row in rows:
            if reason := self._reason_to_skip(row):
                skipped.append(self._skipped(row, reason))
                continue
            if self._is_totals(row):
                totals.append(row)
                skipped.append(self._skipped(row, SkipReason.TOTALS))
                continue
            rounds.append(row)
            with errors.catching(self.plan.place(row)):
                self._refuse_broken_cells(row)
                if cell := row.cell(self._date_column):
                    days.append(self._day(cell, dates))
        return ScoreSheet(
            header=self.plan.place(self._header),
            names=[self._header.cells[side] for side in self._sides],
            rows=[self._round(row) for row in self._in_order(rounds)],
            totals=self._round(totals[-1]) if totals else None,
            on=days[0] if days else None,
            default_day=self._day_of_title(dates),
            skipped=skipped,
            is_guess=self.plan.is_guess,
        )

    def _reason_to_skip(self, row: Row) -> SkipReason | None:
        if row.cells == self._header.cells:
            return SkipReason.HEADINGS
        # A comment may spill into a side's column.
        if not any(map(row.cell, self._sides)) or row.cells[0].startswith("# "):
            is_numbered = counting_number(row.cell(self._round_column)) is not None
            return SkipReason.UNPLAYED if is_numbered else SkipReason.NOTE
        return None

    def _is_totals(self, row: Row) -> bool:
        """The word Total may also stand to the right, but not under a heading such as Notes."""
        labels = (
            cell
            for index, cell in enumerate(row.cells)
            if index == self._round_column or not self._header.cell(index)
        )
        return is_row_of_totals(row) or any(map(is_total, labels))

    def _in_order(self, rounds: list[Row]) -> list[Row]:
        """Sort the rounds by their numbers, if each has one of its own."""
        numbers = {row.number: counting_number(row.cell(self._round_column)) for row in rounds}
        if again := [row for row in rounds if numbers[row.number] == 1][1:]:
            raise Unreadable(
                _("{row} is round 1 again. Give each match a tab or a file of its own.").format(
                    row=self.plan.place(again[0])
                ),
                row=again[0].number,
            )
        if len(set(numbers.values()) - {None}) < len(rounds):
            return rounds
        return sorted(rounds, key=lambda row: numbers[row.number] or 0)

    def _round(self, row: Row) -> RoundRow:
        cells = [plain_number(row.cell(side)) for side in self._sides]
        return RoundRow(self.plan.place(row), cells, row.cell(self.plan.column(Role.DEALER)))
