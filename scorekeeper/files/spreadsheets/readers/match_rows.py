"""Reads the shapes that have a row for each match."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from scorekeeper.club.records.imports import BadRow, ListedRow, Place, ResultRow, SkipReason
from scorekeeper.club.records.layouts import Shape
from scorekeeper.errors import Refusal, Unreadable, quoted
from scorekeeper.files.spreadsheets.cells import (
    DASHES,
    BrokenCell,
    counting_number,
    is_bye,
    plain_number,
    refuse_placeholders,
    refuse_walkover_mark,
    says_drawn,
    says_not_played,
    says_won,
    split_opponents,
    two_scores,
)
from scorekeeper.files.spreadsheets.dates import DateReader, is_date
from scorekeeper.files.spreadsheets.headings import is_row_of_totals, is_total, read_heading
from scorekeeper.files.spreadsheets.meanings import DETAIL_ROLES, Role
from scorekeeper.files.spreadsheets.plans import Plan
from scorekeeper.files.spreadsheets.readers.base import TableReader
from scorekeeper.files.spreadsheets.readers.mirrored_rows import MirroredRows
from scorekeeper.files.spreadsheets.tables import Row
from scorekeeper.i18n import _
from scorekeeper.notation.spelling import fold

_BLANKS = frozenset({"", *DASHES})
_NO_SCORE = frozenset({*_BLANKS, "v", "vs", "x", "X", "χ", "Χ"})

_Person = tuple[int, int | None]
"""The column of a name, and that of the surname if there is one."""


class MatchRowReader(TableReader, ABC):
    def rows(self, dates: DateReader) -> Iterator[ListedRow]:
        """Yield one item for each row. An empty date repeats the one above, as if merged."""
        title_day = self._day_of_title(dates)
        titles = {row.number for row in self._titles}
        day_above, has_warned = "", False
        mirrors = MirroredRows.for_plan(self.plan)
        for row in self._all_rows():
            place, own_day = self.plan.place(row), self._date_in(row)
            if row.number in titles and not self._is_whole_result(row):
                yield self._skipped(row, SkipReason.TITLE)
                continue
            if reason := self._reason_to_skip(row):
                if is_date(own_day):
                    day_above = own_day
                    reason = SkipReason.DATE if len(row.filled) == 1 else reason
                yield self._skipped(row, reason)
                continue
            if own_day:
                day_above = own_day
            elif day_above and not has_warned:
                has_warned = True
                message = _("{row} has no date. Each such row takes the date above it.")
                self.warnings.append(message.format(row=place))
            try:
                self._refuse_broken_cells(row)
                day = self._day(day_above, dates) if day_above else None
                result = self._result(row, place, day)
            except Refusal as refusal:
                yield BadRow(place, refusal)
                continue
            if mirrors and mirrors.has_told(result):
                yield self._skipped(row, SkipReason.MIRROR)
            else:
                yield result._replace(default_day=title_day) if title_day else result

    def _all_rows(self) -> Iterator[Row]:
        if self._header.number:
            yield from self._titles
        yield from self._rows()

    def _is_whole_result(self, row: Row) -> bool:
        """Return whether a row above the header is a result all the same."""
        return False

    @abstractmethod
    def _reason_to_skip(self, row: Row) -> SkipReason | None: ...

    @abstractmethod
    def _result(self, row: Row, place: Place, day: date | None) -> ResultRow: ...


class ListReader(MatchRowReader):
    """Reads a list that has the names in its cells."""

    def __init__(self, plan: Plan, given_day: date | None) -> None:
        super().__init__(plan, given_day)
        self._both_sides = plan.column(Role.SIDES)
        self._both_scores = plan.column(Role.SCORES)
        self._is_winner_first = not plan.sides and self._both_sides is None
        self._winner = None if self._is_winner_first else plan.column(Role.WINNER)
        numbers = plan.sides or [1, 2]
        names = [plan.columns(Role.SIDE, side) for side in numbers]
        if self._is_winner_first:
            names = [plan.columns(Role.WINNER), plan.columns(Role.LOSER)]
        surnames = (plan.columns(Role.SURNAME, side) for side in numbers)
        self._sides = list(map(_people, names, surnames))
        self._scores = [index for side in numbers for index in plan.columns(Role.SCORE, side)]
        if self._both_scores is not None:
            self._scores = [self._both_scores]
        # Beside a winner and a loser, one cell gives the scores in the order of their columns.
        self._is_reversed = self._is_winner_first and names[0] > names[-1]
        self._details = {
            role.name.lower(): index
            for role in DETAIL_ROLES.values()
            if (index := plan.column(role)) is not None
        }
        self._is_export = "house_rules" in self._details and "key" in self._details

    def column_warnings(self) -> Iterator[str]:
        yield from super().column_warnings()
        first, second = (self._header.cell(self.plan.column(Role.SIDE, side)) for side in (1, 2))
        is_backwards = (read_heading(first).side, read_heading(second).side) == (2, 1)
        if is_backwards and self._both_scores is not None:
            message = _("In each pair of scores, the first was given to the side under {name}.")
            yield message.format(name=quoted(first))

    def _names(self, row: Row) -> list[str]:
        if self._both_sides is not None:
            cell = row.cell(self._both_sides)
            return split_opponents(cell) or [cell, ""]
        return [_side_in(row, people) for people in self._sides]

    def _is_whole_result(self, row: Row) -> bool:
        scores = map(row.cell, self._scores)
        has_scores = all(counting_number(cell) is not None or two_scores(cell) for cell in scores)
        return bool(self._scores) and has_scores and all(self._names(row))

    def _reason_to_skip(self, row: Row) -> SkipReason | None:
        names = list(filter(None, self._names(row)))
        has_score = not _NO_SCORE.issuperset(map(row.cell, self._scores))
        byes = 0 if self._is_export else sum(map(is_bye, names))
        if byes and len(names) - byes < 2:
            return SkipReason.BYE
        if len(names) > 1:
            if row.cells == self._header.cells:
                return SkipReason.HEADINGS
            if self._scores and says_not_played(row.cell(self._scores[0])):
                return SkipReason.UNPLAYED
            return None if has_score else self._reason_without_scores(row)
        if any(map(is_bye, row.cells)):
            return SkipReason.BYE
        if has_score:
            is_totals = is_row_of_totals(row) if names else any(map(is_total, row.cells))
            return SkipReason.TOTALS if is_totals else None
        is_missing_a_side = names and is_date(row.cell(self._date_column))
        return None if is_missing_a_side else SkipReason.NOTE

    def _reason_without_scores(self, row: Row) -> SkipReason | None:
        if list(map(fold, row.filled)) == list(map(fold, self._header.filled)):
            return SkipReason.HEADINGS
        if is_row_of_totals(row) and not self._is_export:
            return SkipReason.TOTALS
        outcome = (self._winner, self._details.get("absent"), self._details.get("ending"))
        if self._is_winner_first or not _BLANKS.issuperset(map(row.cell, outcome)):
            return None
        return None if BrokenCell in map(type, row.cells) else SkipReason.UNPLAYED

    def _result(self, row: Row, place: Place, day: date | None) -> ResultRow:
        names = self._names(row)
        if not self._is_export:
            refuse_placeholders("+".join(names).split("+"))
            for name in names:
                refuse_walkover_mark(name)
        scores = [plain_number(row.cell(index)) for index in self._scores]
        if _NO_SCORE.issuperset(scores):
            scores = [""] * len(names)
        elif self._both_scores is not None:
            scores = _both(scores[0])[:: -1 if self._is_reversed else 1]
        if len(names) > 2:
            seats = zip(names, scores, strict=True)
            taken = [
                seat for seat in seats if any(seat) and (self._is_export or not is_bye(seat[0]))
            ]
            names, scores = (
                map(list, zip(*taken, strict=True)) if len(taken) > 1 else (names, scores)
            )
        winner = names[0] if self._is_winner_first else row.cell(self._winner)
        if not any(scores) and winner not in names:
            winner = _marked_winner(winner, names)
        details: dict[str, Any] = {field: row.cell(index) for field, index in self._details.items()}
        for field in details.keys() & {"target", "max_rounds"}:
            details[field] = plain_number(details[field])
        return ResultRow(place, day, names, scores, winner, **details, is_export=self._is_export)


class PeopleReader(MatchRowReader):
    """Reads a table with a column for each person, which is blank where they did not play."""

    def __init__(self, plan: Plan, given_day: date | None) -> None:
        super().__init__(plan, given_day)
        self._people = {index: plan.header.cell(index) for index in plan.columns(Role.PLAYER)}
        self._sums: Counter[str] = Counter()
        self._rows_summed = 0

    def _all_rows(self) -> Iterator[Row]:
        self._sums, self._rows_summed = Counter(), 0
        return super()._all_rows()

    def _seats(self, row: Row) -> list[tuple[str, str]]:
        cells = ((name, plain_number(row.cell(index))) for index, name in self._people.items())
        return [(name, cell) for name, cell in cells if cell not in _NO_SCORE]

    def _reason_to_skip(self, row: Row) -> SkipReason | None:
        cells = [cell for _name, cell in self._seats(row)]
        if row.cells == self._header.cells:
            return SkipReason.HEADINGS
        if is_row_of_totals(row) or self._has_the_sums_so_far(row):
            return SkipReason.TOTALS
        if len(cells) < 3 and any(map(is_bye, row.cells)):
            return SkipReason.BYE
        is_note = len(row.filled) == 1 and any(map(str.isalpha, row.filled[0]))
        return SkipReason.NOTE if is_note or not cells else None

    def _has_the_sums_so_far(self, row: Row) -> bool:
        """Return whether a row adds up the matches above it, which it may do without a label."""
        if self._rows_summed < 2 or is_date(self._date_in(row)):
            return False
        return _points(self._seats(row)) == self._sums

    def _result(self, row: Row, place: Place, day: date | None) -> ResultRow:
        seats = self._seats(row)
        if points := _points(seats):
            self._sums.update(points)
            self._rows_summed += 1
        if len(seats) < 2:
            raise Unreadable(
                _("Only {name} has a score. A match needs two sides.").format(
                    name=quoted(seats[0][0])
                )
            )
        names, cells = zip(*seats, strict=True)
        won = [says_won(cell) for cell in cells]
        if None not in won and won.count(True) == 1:
            return ResultRow(place, day, names, [""] * len(names), names[won.index(True)])
        if len(cells) == 4 and [cells.count(cell) for cell in cells] == [2] * 4:
            # Partners share their score. At a table of four who play alone, nobody could have won.
            pairs = {cell: "+".join(name for name, own in seats if own == cell) for cell in cells}
            winner = next((side for cell, side in pairs.items() if says_won(cell)), "")
            return ResultRow(
                place, day, [*pairs.values()], ["", ""] if winner else [*pairs], winner
            )
        return ResultRow(place, day, names, cells)


def match_row_reader(plan: Plan, given_day: date | None) -> MatchRowReader:
    return (PeopleReader if plan.shape is Shape.PEOPLE else ListReader)(plan, given_day)


def _people(names: Sequence[int], surnames: Sequence[int]) -> list[_Person]:
    """Pair the columns of a side's names with those of their surnames."""
    if len(names) == len(surnames):
        return list(zip(names, surnames, strict=True))
    nearest = {min(names, key=lambda name: abs(name - each)): each for each in surnames if names}
    return [(name, nearest.get(name)) for name in names]


def _points(seats: Sequence[tuple[str, str]]) -> Counter[str]:
    return Counter({name: number for name, cell in seats if (number := counting_number(cell))})


def _side_in(row: Row, people: Sequence[_Person]) -> str:
    """Return the people in these columns, written as ``Maria+Eleni``."""
    if len(people) == 1 and people[0][1] is None:
        name = row.cell(people[0][0])
        return "" if name in DASHES else name
    names = (f"{row.cell(name)} {row.cell(surname)}".strip() for name, surname in people)
    return "+".join(name for name in names if name not in _BLANKS)


def _marked_winner(cell: str, names: Sequence[str]) -> str:
    """Return the side that a mark such as ``W``, ``0-1`` or ``2`` stands for, or else the cell."""
    if len(names) == 2 and (has_first_won := says_won(cell)) is not None:
        return names[0 if has_first_won else 1]
    if says_drawn(cell) and not any(fold(name).startswith(fold(cell)) for name in names):
        raise Unreadable(
            _("A draw cannot be recorded without scores. Add them, or remove the row.")
        )
    number = counting_number(cell) or {"home": 1, "away": 2}.get(fold(cell), 0)
    return names[number - 1] if 0 < number <= len(names) else cell


def _both(cell: str) -> list[str]:
    if scores := two_scores(cell):
        return scores
    raise Unreadable(
        _("{text} is not two scores. Write 154-120, or give each side a score column.").format(
            text=quoted(cell)
        )
    )
