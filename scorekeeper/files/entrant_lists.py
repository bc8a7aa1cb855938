"""A tournament's entrants, from a table with headings or a plain list."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from scorekeeper.club.importing.problems import Place, Problems
from scorekeeper.errors import Ambiguous, OverLimit, Unreadable, quoted
from scorekeeper.files.headings import Heading, Holds, column_of, columns_of, is_total, read_heading
from scorekeeper.files.numbers import counting_number
from scorekeeper.files.tables import Row, Table, read_tables
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_lineup, side_name

_MOST_ROWS = 20_000
"""More than any tournament takes, so that the refusal comes before a huge file is read."""
_BULLET = re.compile(r"^(?:[0-9]+[.)]|[-*•])\s+")


class _Listed(NamedTuple):
    row: int
    people: list[str]
    seed: str = ""


def read_entrants(path: Path) -> list[str]:
    """Sides written as ``Maria+Eleni``, the best seed first."""
    tables = read_tables(path)
    headed = ((table, header) for table in tables if (header := _header(table)))
    if found := next(headed, None):
        listed = list(_under_headings(_rows(found[0], path, found[1].number), found[1]))
    else:
        listed = _plain_list(_rows(tables[0], path)) if tables else []
    if not listed:
        raise Unreadable(
            _("{name} names no entrants. Write one a line, as Maria or Maria+Eleni.").format(
                name=quoted(path.name)
            )
        )
    problems, seeded = Problems(), []
    for row, people, seed in listed:
        with problems.noting(Place(row)):
            seeded.append((_seed(seed), side_name(read_lineup("+".join(people)))))
    problems.refuse()
    return [side for _rank, side in sorted(seeded, key=lambda each: each[0])]


def _rows(table: Table, path: Path, after: int = 0) -> list[Row]:
    rows = list(islice(table.rows(after), _MOST_ROWS + 1))
    if len(rows) > _MOST_ROWS:
        raise OverLimit(
            _("{name} lists more entrants than a tournament takes.").format(name=quoted(path.name))
        )
    return rows


def _header(table: Table) -> Row | None:
    """The fullest row that names a column of people; a title such as Entrants is a lesser one."""
    headers = []
    for row in table.top():
        headings = [read_heading(cell) for cell in row.cells if cell]
        # Team 1 and Team 2, one below the other or beside a seed, are entrants.
        numbered = sum(heading.side is not None for heading in headings) == 1
        unsure = numbered and sum(heading.holds is not None for heading in headings) == 1
        if _name_columns(headings) and not unsure:
            headers.append(row)
        elif headers:
            break
    return max(headers[:2], key=lambda row: sum(map(bool, row.cells)), default=None)


def _name_columns(headings: list[Heading]) -> list[int]:
    """Beside its players, a team's name is only a label."""
    names = columns_of(headings, Holds.PLAYER) or columns_of(headings, Holds.SIDE)
    return names and names + columns_of(headings, Holds.PARTNER)


def _under_headings(rows: Iterable[Row], header: Row) -> Iterator[_Listed]:
    headings = [read_heading(cell) for cell in header.cells]
    names, seed = _name_columns(headings), column_of(headings, Holds.SEED)
    surnames = dict(zip(names, columns_of(headings, Holds.SURNAME), strict=False))
    for row in rows:
        people = [f"{row.cell(name)} {row.cell(surnames.get(name))}".strip() for name in names]
        if any(people) and row.cells != header.cells and not any(map(is_total, row.cells)):
            yield _Listed(row.number, list(filter(None, people)), row.cell(seed))


def _plain_list(rows: Iterable[Row]) -> list[_Listed]:
    listed = []
    for row in rows:
        cells = list(filter(None, row.cells))
        seed = cells.pop(0) if len(cells) > 1 and counting_number(cells[0]) is not None else ""
        if not (cells[0].startswith("# ") or cells[-1].endswith(":")):
            listed.append(_Listed(row.number, [_BULLET.sub("", cell) for cell in cells], seed))
    widths = [len(each.people) + bool(each.seed) for each in listed]
    if (
        len(listed) > 2
        and widths[0] == 1
        and min(widths[1:]) > 1
        and "+" not in listed[0].people[0]
    ):
        return listed[1:]  # A title.
    split = [each for each in listed if len(each.people) > 1]
    if 0 < len(split) < len(listed) / 2:
        raise Ambiguous(
            _(
                "{names} could be one name or two. Join partners with +, "
                "or put the name in quotation marks."
            ).format(names=quoted(", ".join(split[0].people)))
        ).at_line(split[0].row)
    return listed


def _seed(cell: str) -> float:
    """The unseeded come last."""
    if cell in ("", "-"):
        return float("inf")
    if (seed := counting_number(cell)) is None:
        raise Unreadable(_("The seed {seed} is not a whole number.").format(seed=quoted(cell)))
    return seed
