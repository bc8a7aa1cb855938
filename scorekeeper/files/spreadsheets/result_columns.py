"""Which column of a list of results is which."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from scorekeeper.club.records.imports import Place
from scorekeeper.errors import Unreadable
from scorekeeper.files.spreadsheets.cells import counting_number
from scorekeeper.files.spreadsheets.dates import is_date
from scorekeeper.files.spreadsheets.headings import Header, Holds
from scorekeeper.files.spreadsheets.tables import Row, Table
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

_Sides = list[list[int]]
"""For each side, the column of its name, and perhaps that of a partner."""


class Columns(NamedTuple):
    header: Header
    sides: _Sides
    scores: list[int]
    date: int | None
    details: dict[str, int]

    def unread(self, rows: Sequence[Row]) -> list[int]:
        """Those that hold words, and whose heading does not show them to be of no use."""
        names = [column for side in self.sides for column in side]
        read = {*names, *self.header.surnames(names).values(), *self.scores, self.date}
        read.update(self.details.values(), self.header.columns(Holds.ASIDE, Holds.ROUND))
        wordy = {at for row in rows for at, cell in enumerate(row.cells) if cell[:1].isalpha()}
        return sorted(wordy - read)


def result_columns(table: Table) -> Columns | None:
    top = table.top()
    for index, row in enumerate(top):
        header, below = Header(row), top[index + 1 :]
        is_list = header.columns(Holds.SCORE) or (
            header.columns(Holds.DATE) and not header.columns(Holds.ROUND)
        )
        if is_list and (ways := [sides for sides in _groupings(header, below) if len(sides) > 1]):
            sides, scores = _matched(header, ways, Place(row.number, table.name))
            found = {field: header.column(holds) for field, holds in _DETAILS.items()}
            details = {field: column for field, column in found.items() if column is not None}
            return Columns(header, sides, scores, _date_column(header, below), details)
    return _by_content(top)


def _groupings(header: Header, below: Sequence[Row]) -> Iterator[_Sides]:
    """The ways in which the columns of names could make sides, the likeliest first."""
    own, opponents = header.columns(Holds.PLAYER, Holds.SIDE), header.columns(Holds.OPPONENT)
    partners = header.columns(Holds.PARTNER)
    if opponents:
        if len(own + partners) == len(opponents) == 2:
            yield sorted([header.in_side_order(own) + partners, header.in_side_order(opponents)])
        yield _with_partners(header, sorted(own + opponents), below)
    for holds in (
        [Holds.PLAYER],
        [Holds.SIDE],
        [Holds.PLAYER, Holds.SIDE],
        [Holds.WINNER, Holds.LOSER],
    ):
        if len(names := header.columns(*holds)) > 1:
            yield _with_partners(header, names, below)
            if len(numbered := header.by_side(names)) > 1:
                yield _with_partners(header, sorted(chain(*numbered)), below)
                # In Player 1, Player 2, Player 1, Player 2 the numbers are seats, not sides.
                if list(chain(*numbered)) == sorted(chain(*numbered)):
                    yield numbered
            return


def _with_partners(header: Header, names: list[int], below: Sequence[Row]) -> _Sides:
    partners = header.columns(Holds.PARTNER) or header.merged_beside(names, below)
    if len(partners) != len(names):
        return [[column] for column in names + partners]
    if header.have_sides(names + partners):
        names, partners = header.in_side_order(names), header.in_side_order(partners)
    return sorted([name, partner] for name, partner in zip(names, partners, strict=True))


def _matched(header: Header, ways: list[_Sides], place: Place) -> tuple[_Sides, list[int]]:
    """Sides and their scores, in step. Headings such as Score 2 count for more than position."""
    every = header.columns(Holds.SCORE)
    numbered = [column for column in every if header.have_sides([column])]
    scores = numbered if len(numbered) > 1 else every
    for sides in ways:
        if len(scores) == len(sides) or (len(sides), len(scores)) == (2, 1):
            if len(scores) == 1 or not header.have_sides(scores):
                return sides, scores
            first = {side[0]: side for side in sides}
            in_order = header.in_side_order(first) if header.have_sides(first) else first
            return [first[column] for column in in_order], header.in_side_order(scores)
    raise Unreadable(
        _(
            "{row} has headings for {sides} sides but for {scores} scores. "
            "Name the columns Side 1, Side 2, Score 1 and Score 2, and write partners as "
            "Maria+Eleni or under Partner 1 and Partner 2."
        ).format(row=place, sides=len(ways[0]), scores=len(scores)),
        row=place.row,
    )


def _date_column(header: Header, below: Sequence[Row]) -> int | None:
    """Day may head the days of the week, and the dates may have a heading that we do not know."""
    if headed := header.columns(Holds.DATE):
        return next((at for at in headed if any(is_date(row.cell(at)) for row in below)), headed[0])
    for column in header.columns(None, Holds.ASIDE, Holds.ROUND):
        cells = [cell for row in below if (cell := row.cell(column))]
        if 2 * sum(is_date(cell) and not cell.isdecimal() for cell in cells) > len(cells):
            return column
    return None


def _by_content(top: list[Row]) -> Columns | None:
    """Without headings that we know, a date, two names and two numbers speak for themselves."""
    for row in top[:5]:
        filled = {column: cell for column, cell in enumerate(row.cells) if cell}
        days = [column for column, cell in filled.items() if is_date(cell)]
        scores = [column for column, cell in filled.items() if counting_number(cell) is not None]
        names = [[column] for column, cell in filled.items() if not re.search("[0-9]", cell)]
        if (len(filled), len(days), len(names), len(scores)) == (5, 1, 2, 2):
            above = top[: top.index(row)]
            if not any(is_date(other.cell(days[0])) for other in above):
                return Columns(Header(_header_above(above)), names, scores, days[0], {})
    return None


def _header_above(rows: list[Row]) -> Row:
    """The last row without a number: whatever comes after it must be a result, or be refused."""
    wordy = [row for row in rows if all(counting_number(cell) is None for cell in row.cells)]
    return wordy[-1] if wordy else Row(0, [])
