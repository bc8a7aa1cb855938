"""A tournament's entrants, from a table with headings or a plain list."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from scorekeeper.club.imports.row_errors import RowErrors
from scorekeeper.club.records.imports import Place
from scorekeeper.errors import Ambiguous, OverLimit, Unreadable, quoted
from scorekeeper.files.spreadsheets.cells import counting_number
from scorekeeper.files.spreadsheets.file_formats import read_tables
from scorekeeper.files.spreadsheets.headings import (
    Header,
    Holds,
    is_row_of_sums,
    is_total,
    read_heading,
    side_in,
)
from scorekeeper.files.spreadsheets.tables import Row, Table
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_lineup, side_name
from scorekeeper.notation.spelling import fold

_MOST_ROWS = 20_000
"""More than any tournament takes, so that the refusal comes before a huge file is read."""
_BULLET = re.compile(r"^(?:[0-9]+[.)]|[-*•])\s+")
_EVENT = re.compile(r"\b(?:20[0-9]{2}|cup|league|tournament|κυπελλο|πρωταθλημα|τουρνουα)\b")


class _Listed(NamedTuple):
    row: int
    people: list[str]
    seed: str = ""


def read_entrants(path: Path) -> list[str]:
    """Sides written as ``Maria+Eleni``, the best seed first."""
    tables = [table for table in read_tables(path) if not table.is_hidden]
    headed = ((table, header) for table in tables if (header := _header(table)))
    if found := next(headed, None):
        listed = list(_under_headings(_rows(found[0], path, found[1].number), found[1]))
    elif len(tables) > 1:
        raise Ambiguous(
            _("{name} has several tabs. Head the column of entrants Name or Team.").format(
                name=quoted(path.name)
            )
        )
    else:
        listed = _plain_list(_rows(tables[0], path)) if tables else []
    if not listed:
        raise Unreadable(
            _("{name} names no entrants. Write one a line, as Maria or Maria+Eleni.").format(
                name=quoted(path.name)
            )
        )
    problems, seeded = RowErrors(), []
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
        if _name_columns(Header(row)) and not unsure:
            headers.append(row)
        elif headers:
            break
    return max(headers[:2], key=lambda row: sum(map(bool, row.cells)), default=None)


def _name_columns(header: Header, below: Sequence[Row] = ()) -> list[int]:
    """Beside its players, a team's name is only a label."""
    names = header.columns(Holds.PLAYER) or header.columns(Holds.SIDE)
    names = names or header.columns(Holds.MEMBER)
    if header.have_sides(names):
        names = header.in_side_order(names)
    return names and names + (header.columns(Holds.PARTNER) or header.merged_beside(names, below))


def _under_headings(rows: Sequence[Row], top: Row) -> Iterator[_Listed]:
    header = Header(top)
    names = _name_columns(header, rows)
    seed, surnames = header.column(Holds.SEED, Holds.NUMBER), header.surnames(names)
    for row in rows:
        side = side_in(row, names, surnames)
        is_count = is_total(side) or (is_row_of_sums(row) and not _may_be_a_name(side))
        if side and row.cells != top.cells and not is_count:
            yield _Listed(row.number, [side], row.cell(seed))


def _plain_list(rows: Iterable[Row]) -> list[_Listed]:
    listed = []
    for row in rows:
        cells = list(filter(None, row.cells))
        seed = cells.pop(0) if len(cells) > 1 and counting_number(cells[0]) is not None else ""
        if not (cells[0].startswith("# ") or cells[-1].endswith(":")):
            first, *others = (_BULLET.sub("", cell) for cell in cells)
            listed.append(_Listed(row.number, [first, *filter(_may_be_a_name, others)], seed))
    if len(listed) > 2 and _has_title(listed):
        del listed[0]
    split = [each for each in listed if len(each.people) > 1]
    if 0 < len(split) < len(listed) / 2:
        raise Ambiguous(
            _(
                "{names} could be one name or two. Join partners with +, "
                "or put the name in quotation marks."
            ).format(names=quoted(", ".join(split[0].people)))
        ).at_line(split[0].row)
    return listed


def _may_be_a_name(cell: str) -> bool:
    """Unlike a phone number or an e-mail address."""
    return any(map(str.isalpha, cell)) and "@" not in cell


def _has_title(listed: Sequence[_Listed]) -> bool:
    first, *others = listed
    if len(first.people) > 1 or first.seed or "+" in first.people[0]:
        return False
    stands_apart = others[0].row > first.row + 1 and _EVENT.search(fold(first.people[0]))
    return bool(stands_apart) or all(len(each.people) > 1 or each.seed for each in others)


def _seed(cell: str) -> float:
    """The unseeded come last."""
    if cell in ("", "-"):
        return float("inf")
    if (seed := counting_number(cell)) is None:
        raise Unreadable(_("The seed {seed} is not a whole number.").format(seed=quoted(cell)))
    return seed
