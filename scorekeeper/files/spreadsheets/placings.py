"""Reads nights' placings from a spreadsheet or a list.

Three layouts are known: one night's sides in order, a row for each placing with its night beside
it, and a row for each player with a column of places for each night.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from scorekeeper.club import Club
from scorekeeper.club.imports.row_errors import RowErrors
from scorekeeper.club.records.imports import Place
from scorekeeper.club.records.notices import as_notices
from scorekeeper.club.records.seasons import Placings, Season
from scorekeeper.errors import OverLimit, Unreadable, quoted
from scorekeeper.files.spreadsheets.cells import (
    DASHES,
    BrokenCell,
    plain_number,
    refuse_placeholders,
)
from scorekeeper.files.spreadsheets.csv_files import encoding_warnings
from scorekeeper.files.spreadsheets.dates import DateReader, detect_order, is_date
from scorekeeper.files.spreadsheets.entrant_tables import looks_like_title
from scorekeeper.files.spreadsheets.file_formats import read_tables
from scorekeeper.files.spreadsheets.headings import Topic, heading_words, is_total, read_heading
from scorekeeper.files.spreadsheets.tables import Row, Table
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.dates import DateOrder, possible_dates
from scorekeeper.notation.placings import has_place, read_place
from scorekeeper.notation.spelling import fold

_MOST_ROWS = 20_000
_ROWS_ABOVE_HEADINGS = 20
_NAMES = (Topic.PLAYER, Topic.SIDE, Topic.MEMBER)
_PLACE_WORDS = {"place", "placing", "rank", "position", "pos", "θεση", "καταταξη"}
_ABSENT = set(fold("absent abs away dnp n/a απ απών απούσα απόντες απουσία όχι").split())
_NIGHT_WORDS = {
    "night",
    "evening",
    "tournament",
    "event",
    "week",
    "βραδια",
    "τουρνουα",
    "αγωνιστικη",
}


_NightKey = tuple[str, date | None]
"""A night's name and date. Either may be missing."""


class PlacingsFile(NamedTuple):
    nights: list[Placings]
    warnings: list[str]


def import_placings(
    club: Club,
    season: str,
    path: Path,
    *,
    encoding: str | None = None,
    dates: DateOrder | None = None,
    dry_run: bool = False,
) -> Season:
    """Add a file's nights to a season. One that has no name is called after its tab or the file."""
    nights, warnings = read_placings_file(path, encoding, dates)
    stored = club.seasons.import_nights(season, nights, source=path.name, dry_run=dry_run)
    all_warnings = (*as_notices(warnings), *stored.notices.warnings)
    return replace(stored, notices=stored.notices._replace(warnings=all_warnings))


def read_placings_file(
    path: Path, encoding: str | None = None, dates: DateOrder | None = None
) -> PlacingsFile:
    tables, errors = read_tables(path, encoding), RowErrors()
    found = PlacingsFile([], list(encoding_warnings(tables)))
    for table in tables:
        if table.is_hidden:
            hidden = _("The hidden tab {name} was not read.")
            found.warnings.append(hidden.format(name=quoted(table.name)))
        else:
            reader = _TableReader(table, table.name or path.stem, found.warnings)
            found.nights.extend(reader.nights(dates, errors))
    errors.raise_if_any()
    if not found.nights:
        raise Unreadable(_("{name} holds no placings.").format(name=quoted(path.name)))
    return found


class _Columns(NamedTuple):
    people: Sequence[Sequence[int]]
    """For each partner, the columns that together hold their name."""
    place: int | None = None
    night: int | None = None
    date: int | None = None
    nights: Sequence[int] = ()
    """The columns that each hold one night's places."""


class _TableReader:
    def __init__(self, table: Table, name: str, warnings: list[str]) -> None:
        self._table, self._name, self._warnings = table, name, warnings
        rows = list(islice(table.rows(), _MOST_ROWS + 1))
        if len(rows) > _MOST_ROWS:
            wording = _("{name} has more than {limit} rows. Split it into smaller files.")
            raise OverLimit(wording.format(name=quoted(name), limit=_MOST_ROWS))
        top = rows[:_ROWS_ABOVE_HEADINGS]
        header = max(filter(_is_header, top), key=lambda row: len(row.filled), default=None)
        titles = top[: top.index(header)] if header else _titles(top)
        self._header = header or Row(0, [])
        self._rows = rows[len(titles) + bool(header) :]
        self._columns = _named_columns(header, self._rows) if header else _bare_columns(self._rows)
        for row in titles:
            self._skip(row)

    def nights(self, order: DateOrder | None, errors: RowErrors) -> list[Placings]:
        self._warn_of_unread_columns()
        dates = DateReader(order or detect_order(self._date_cells(), self._warnings.append))
        headed = {column: self._night_of(column, dates) for column in self._columns.nights}
        nights: dict[_NightKey, list[str]] = {night: [] for night in headed.values()}
        spellings: dict[str, str] = {}
        name = day = ""
        for row in self._rows:
            with errors.catching(Place(row.number, self._table.name)):
                side = self._side(row)
                if not side or is_total(side) or row.cells == self._header.cells:
                    self._skip(row)
                    continue
                # A night is often named only on its first row.
                if row.cell(self._columns.night) or row.cell(self._columns.date):
                    name, day = row.cell(self._columns.night) or name, row.cell(self._columns.date)
                for column, night in headed.items():
                    if not _means_absent(row.cell(column)):
                        nights[night].append(f"{_place(row.cell(column))}. {side}")
                if not headed:
                    if self._columns.place is not None:
                        side = f"{_place(row.cell(self._columns.place))}. {side}"
                    on = dates.read(day, self._table.day_zero) if day else None
                    as_first_spelt = spellings.setdefault(fold(name).rstrip("."), name)
                    nights.setdefault((as_first_spelt, on), []).append(side)
        return [night for night in _named(nights, self._name) if night.sides]

    def _side(self, row: Row) -> str:
        for cell in row.cells:
            if isinstance(cell, BrokenCell):
                raise cell.refusal()
        names = (" ".join(filter(None, map(row.cell, each))) for each in self._columns.people)
        people = [name for name in names if name and name not in DASHES]
        refuse_placeholders(people)
        return "+".join(people)

    def _night_of(self, column: int, dates: DateReader) -> _NightKey:
        """Read a night's heading. One such as 6/11 takes its year from the nearest whole date."""
        heading = self._header.cell(column)
        if _is_day(heading):
            return "", dates.read(heading, self._table.day_zero)
        if not (near := self._nearest_day(column, dates)):
            return heading, None
        years = range(near.year - 1, near.year + 2)
        days = filter(None, (possible_dates(f"{heading} {y}").get(dates.order) for y in years))
        return heading, min(days, key=lambda day: abs(day - near), default=None)

    def _nearest_day(self, column: int, dates: DateReader) -> date | None:
        dated = (at for at in self._columns.nights if _is_day(self._header.cell(at)))
        at = min(dated, key=lambda at: abs(at - column), default=None)
        return None if at is None else dates.read(self._header.cell(at), self._table.day_zero)

    def _date_cells(self) -> Iterator[tuple[Place, str]]:
        cells = [(row, row.cell(self._columns.date)) for row in self._rows]
        for column in self._columns.nights:
            heading, near = self._header.cell(column), self._nearest_day(column, DateReader())
            if near and not _is_day(heading):
                heading = f"{heading} {near.year}"
            cells.append((self._header, heading))
        return ((Place(row.number, self._table.name), cell) for row, cell in cells if _is_day(cell))

    def _skip(self, row: Row) -> None:
        wording = _("{row} was skipped, since it holds no placing: {text}")
        self._warnings.append(
            wording.format(row=Place(row.number, self._table.name), text=quoted(row.summary))
        )

    def _warn_of_unread_columns(self) -> None:
        people, *single, nights = self._columns
        read = {*chain.from_iterable(people), *single, *nights}
        cells = (
            self._header if self._header.number else next(iter(self._rows), self._header)
        ).cells
        if unread := [quoted(cell) for at, cell in enumerate(cells) if cell and at not in read]:
            self._warnings.append(
                _("These columns were not read: {columns}.").format(columns=all_of(unread))
            )


def _is_header(row: Row) -> bool:
    """A team may be called Team 1, but a row of headings has no place in it."""
    headings = [read_heading(cell) for cell in row.filled]
    has_names = any(
        each.topic in _NAMES and (len(headings) > 1 or not each.side) for each in headings
    )
    return has_names and read_place(row.filled[0]) is None


def _titles(top: Sequence[Row]) -> Sequence[Row]:
    """Return the rows above a list with no headings."""
    numbered = [has_place(row.filled[0]) or bool(read_place(row.filled[0])) for row in top]
    if 2 * sum(numbered) >= len(top) > 0:
        return top[: numbered.index(True)]
    return top[:1] if top and looks_like_title(top[0]) else []


def _bare_columns(rows: Sequence[Row]) -> _Columns:
    filled = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    numbers = [at for at in filled if not any(_has_words(row.cell(at)) for row in rows)]
    words = [at for at in filled if at not in numbers]
    if len(words) > 1 or (words and numbers and numbers[0] > words[0]):
        raise Unreadable(_("The columns need headings, such as Place, Name and Partner."))
    return _Columns([words], place=next(iter(numbers), None))


def _named_columns(header: Row, rows: Sequence[Row]) -> _Columns:
    def about(*topics: Topic) -> list[int]:
        return [at for at, cell in enumerate(header.cells) if read_heading(cell).topic in topics]

    def called(words: Collection[str]) -> list[int]:
        return [
            at for at, cell in enumerate(header.cells) if " ".join(heading_words(cell)) in words
        ]

    names = about(Topic.PLAYER, Topic.MEMBER) or about(Topic.SIDE)
    people = [
        [at for at in each if at is not None] for each in zip_longest(names, about(Topic.SURNAME))
    ]
    people += [[column] for column in about(Topic.PARTNER)]
    place, night, day = (
        next(iter(each), None)
        for each in (called(_PLACE_WORDS), called(_NIGHT_WORDS), about(Topic.DATE))
    )
    unknown = [
        at
        for at, cell in enumerate(header.cells)
        if (_names_a_night(cell) or (place is None and cell and not read_heading(cell).topic))
        and any(read_place(row.cell(at)) for row in rows)
    ]
    if unknown and night is None and day is None:
        return _Columns(people, nights=unknown)
    return _Columns(
        people, next(iter(about(Topic.NUMBER)), None) if place is None else place, night, day
    )


def _names_a_night(heading: str) -> bool:
    words = heading_words(heading)
    return _is_day(heading) or (len(words) > 1 and not _NIGHT_WORDS.isdisjoint(words))


def _is_day(cell: str) -> bool:
    return is_date(cell) and read_place(cell) is None


def _means_absent(cell: str) -> bool:
    return not cell or cell in DASHES or fold(cell).rstrip(".") in _ABSENT


def _has_words(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and read_place(cell) is None


def _place(cell: str) -> int:
    if place := read_place(plain_number(cell)):
        return place
    if not cell:
        raise Unreadable(_("The place is missing. Those who share a place each need its number."))
    raise Unreadable(_("{text} is not a place, such as 1 or 2.").format(text=quoted(cell)))


def _named(nights: Mapping[_NightKey, list[str]], default: str) -> Iterator[Placings]:
    """Name each night. Nights that share a name, or have none, are told apart by their dates."""
    uses = Counter(name for name, _day in nights)
    for (name, day), sides in nights.items():
        dated = f"{name} {day}".strip() if day and (uses[name] > 1 or not name) else name
        yield Placings(dated or default, day, sides)
