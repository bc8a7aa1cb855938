"""Imports a spreadsheet: chooses its tabs, plans how to read them, and hands them to the club."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from scorekeeper.club import Club
from scorekeeper.club.imports.row_errors import RowErrors
from scorekeeper.club.records.imports import (
    Imported,
    ImportOptions,
    ListedRow,
    OnProgress,
    ResultList,
)
from scorekeeper.club.records.layouts import Shape
from scorekeeper.club.records.notices import as_notices
from scorekeeper.errors import NotFound, Refusal, Unreadable, quoted
from scorekeeper.files.spreadsheets.csv_files import encoding_warnings
from scorekeeper.files.spreadsheets.dates import DateReader, detect_order
from scorekeeper.files.spreadsheets.file_formats import read_tables
from scorekeeper.files.spreadsheets.meanings import GivenColumns, Role, read_shape
from scorekeeper.files.spreadsheets.plans import Plan
from scorekeeper.files.spreadsheets.readers.base import TableReader
from scorekeeper.files.spreadsheets.readers.cross_tables import CrossTableReader
from scorekeeper.files.spreadsheets.readers.match_rows import match_row_reader
from scorekeeper.files.spreadsheets.readers.score_sheets import ScoreSheetReader
from scorekeeper.files.spreadsheets.shapes.detection import Detector
from scorekeeper.files.spreadsheets.tables import Table
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.dates import DateOrder
from scorekeeper.notation.spelling import fold
from scorekeeper.notices import Notice

_PREFERENCE = {Shape.MATCHES: 0, Shape.WINNERS: 0, Shape.SHEET: 1, Shape.PEOPLE: 2, Shape.CROSS: 3}
"""Only the tabs of the lowest number are read, since the other tabs may sum those up."""


class ReadOptions(NamedTuple):
    """What the user says about the file, in place of what would be worked out from it."""

    shape: str | None = None
    columns: str | None = None
    tab: str | None = None
    dates: DateOrder | None = None
    encoding: str | None = None


class Spreadsheet:
    """A file whose layout has been worked out. Look at ``layouts``, then call ``record``.

    Opening it raises a refusal only if the file or an option cannot be read. A layout that is in
    doubt has a ``question``, which ``record`` raises.
    """

    def __init__(
        self,
        club: Club,
        path: Path,
        options: ImportOptions | None = None,
        reading: ReadOptions | None = None,
    ) -> None:
        self._club = club
        self._name = path.name
        self._options = options or ImportOptions()
        self._reading = reading or ReadOptions()
        self._tables = read_tables(path, self._reading.encoding)
        self._plans = self._make_plans()
        self.layouts = tuple(plan.as_layout() for plan in self._plans)
        self.tabs = tuple(table.name for table in self._tables if table.name is not None)
        """The names of all the tabs, including those that are hidden or left out."""

    def record(self, progress: OnProgress | None = None) -> Imported:
        """Record the results, or none of them. A refusal has the layouts among its details."""
        try:
            return self._import(self._club, progress)
        except Refusal as refusal:
            refusal.details["layouts"] = [asdict(layout) for layout in self.layouts]
            raise

    def _make_plans(self) -> list[Plan]:
        reading, game = self._reading, self._club.rules.get(self._options.rules, files=True).game
        shape = read_shape(reading.shape) if reading.shape else None
        columns = GivenColumns.read(reading.columns) if reading.columns else None
        target = game.terms.target if self._options.target is None else self._options.target
        detectors = [Detector(table, game, target or None) for table in self._chosen_tables()]
        plans = [detector.plan(shape) for detector in detectors]
        if not plans:
            raise Unreadable(_("{name} has no rows to import.").format(name=quoted(self._name)))
        best = min(plans, key=_rank)
        if columns:  # They describe the likeliest tab, and any other with the same headings.
            return [
                detector.plan(shape, columns)
                for detector, plan in zip(detectors, plans, strict=True)
                if plan is best or _has_same_columns(plan, best)
            ]
        if best.question or best.column(Role.KEY) is None:
            return [best] if best.question else _alike(plans, best)
        # Beside the results, our own export has only what can be worked out from them.
        return [plan for plan in _alike(plans, best) if not plan.is_guess or plan is best]

    def _chosen_tables(self) -> list[Table]:
        tables, tab = [table for table in self._tables if any(table.rows())], self._reading.tab
        if tab is None:
            return [table for table in tables if not table.is_hidden] or self._only_hidden(tables)
        found = [table for table in tables if fold(table.name or tab) == fold(tab)]
        if not found:
            raise NotFound(
                _("There is no tab {name}. The tabs are {tabs}.").format(
                    name=quoted(tab), tabs=all_of(quoted(table.name) for table in tables)
                ),
                field="tab",
            )
        return found

    def _only_hidden(self, tables: Sequence[Table]) -> list[Table]:
        if tables:
            raise Unreadable(_left_out(tables[0]))
        return []

    def _import(self, club: Club, progress: OnProgress | None) -> Imported:
        for plan in self._plans:
            if plan.question:
                raise plan.question
        warnings = [*encoding_warnings(self._tables), *self._tabs_left_out()]
        day = self._options.on
        readers: Sequence[TableReader]
        if self._plans[0].shape is Shape.SHEET:
            readers = [ScoreSheetReader(plan, day) for plan in self._plans]
            dates, errors = self._date_reader(readers, warnings), RowErrors()
            sheets = [reader.sheet(dates, errors) for reader in readers]
            errors.raise_if_any()
            done = club.imports.sheets(self._name, sheets, self._options)
        else:
            readers = [
                (CrossTableReader if plan.shape is Shape.CROSS else match_row_reader)(plan, day)
                for plan in self._plans
            ]
            dates = self._date_reader(readers, warnings)

            def rows() -> Iterator[ListedRow]:
                for reader in readers:
                    yield from reader.rows(dates)

            height = sum(plan.table.height for plan in self._plans)
            is_guess = any(plan.is_guess for plan in self._plans)
            results = ResultList(rows, height, progress, is_guess)
            done = club.imports.results(self._name, results, self._options)
        for reader in readers:
            warnings += [*([] if self._is_our_export() else reader.column_warnings())]
            warnings += reader.warnings
        all_warnings = as_notices(dict.fromkeys([*warnings, *done.notices.warnings]))
        notices = done.notices._replace(warnings=all_warnings)
        return replace(done, layouts=self.layouts, notices=notices)

    def _date_reader(self, readers: Sequence[TableReader], warnings: list[str]) -> DateReader:
        if self._reading.dates:
            return DateReader(self._reading.dates, is_strict=True)
        cells = (cell for reader in readers for cell in reader.dates())
        return DateReader(detect_order(cells, warnings.append))

    def _is_our_export(self) -> bool:
        return all(self._plans[0].column(role) is not None for role in (Role.KEY, Role.HOUSE_RULES))

    def _tabs_left_out(self) -> list[str]:
        if self._reading.tab is not None:
            return []
        read = {plan.table.name for plan in self._plans}
        # The tabs of standings and rounds in our own export come right after its results.
        tables = self._tables[3:] if self._is_our_export() else self._tables
        return [_left_out(table) for table in tables if table.name not in read]


def import_spreadsheet(
    club: Club,
    path: Path,
    options: ImportOptions | None = None,
    reading: ReadOptions | None = None,
    progress: OnProgress | None = None,
) -> Imported:
    """Record the results in a CSV file or a workbook. If any row is bad, none is recorded."""
    return Spreadsheet(club, path, options, reading).record(progress)


def _rank(plan: Plan) -> tuple[bool, bool, int]:
    """Order plans from the most to the least trusted."""
    return isinstance(plan.question, Unreadable), plan.question is not None, _PREFERENCE[plan.shape]


def _alike(plans: Sequence[Plan], best: Plan) -> list[Plan]:
    return [plan for plan in plans if _rank(plan) == _rank(best)]


def _has_same_columns(plan: Plan, other: Plan) -> bool:
    if plan.header.number and plan.shape not in (Shape.SHEET, Shape.PEOPLE, Shape.CROSS):
        return plan.header.filled == other.header.filled
    return bool(plan.meanings) and (plan.shape, plan.meanings) == (other.shape, other.meanings)


def _left_out(table: Table) -> Notice:
    if table.is_hidden:
        message = _("The tab {name} is hidden, and was left out.")
    else:
        message = _("The tab {name} is laid out differently, and was left out.")
    return Notice(
        message.format(name=quoted(table.name)),
        Hint(_("To import that tab"), HintAction.RETRY, tab=table.name),
    )
