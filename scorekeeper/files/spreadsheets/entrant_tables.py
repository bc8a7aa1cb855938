"""Finds the entrants in a table that has headings such as Name, Partner, Team and Seed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.club.records.imports import Place, SkippedRow, SkipReason
from scorekeeper.errors import Refusal
from scorekeeper.files.spreadsheets.cells import DASHES, BrokenCell
from scorekeeper.files.spreadsheets.headings import Topic, is_row_of_totals, is_total, read_heading
from scorekeeper.files.spreadsheets.shapes.sample import Column, Sample, have_sides, in_side_order
from scorekeeper.files.spreadsheets.tables import Row
from scorekeeper.notation.dates import dates_in
from scorekeeper.notation.spelling import fold

_SAMPLED_ROWS = 200
_EVENT = re.compile(
    r"\b(?:20[0-9]{2}|cup|league|tournament|championship|sign.?ups?|list|xeri|night"
    r"|κυπελλο|πρωταθλημα|τουρνουα|δηλωσεισ|συμμετοχεσ|λιστα|ξερη|ξερησ)\b"
)


class SignUp(NamedTuple):
    """One entrant, as a row or a line has it."""

    row: int
    people: Sequence[str]
    seed: str = ""
    team: str = ""
    question: Refusal | None = None
    """Why the row cannot be read until the user has written it more clearly."""


def skipped(row: Row, reason: SkipReason) -> SkippedRow:
    return SkippedRow(Place(row.number), reason, row.summary)


def find_header(top: Sequence[Row]) -> Row | None:
    """Return the fullest row that heads a column of people. A title such as Entrants is thinner."""
    headers: list[Row] = []
    for position, row in enumerate(top):
        if _is_header(row, top[:position], top[position + 1 :]):
            headers.append(row)
        elif headers:
            break
    return max(headers[:2], key=lambda row: len(row.filled), default=None)


def _is_header(row: Row, above: Sequence[Row], below: Sequence[Row]) -> bool:
    headings = [read_heading(cell) for cell in row.filled]
    known = [heading for heading in headings if heading.topic]
    # Team 1 and Team 2, one below the other or beside a seed, are entrants.
    if not known or (len(known) == 1 and known[0].side) or not _name_columns(Sample(row, [])):
        return False
    if len(known) > 1 or not above:
        return True
    # A team may be called Players. As a heading, the word has a colon or follows a title.
    is_apart = len(above) == 1 and (row.number > above[0].number + 1 or looks_like_title(above[0]))
    is_wider = len(row.filled) > max(len(other.filled) for other in above)
    return bool(below) and (is_apart or is_wider or row.filled[0].endswith(":"))


def looks_like_title(row: Row) -> bool:
    """Return whether a row names an event, as ``Spring Cup 2026`` does."""
    return _EVENT.search(fold(" ".join(row.filled))) is not None or bool(dates_in(row.summary))


def _name_columns(sample: Sample) -> list[Column]:
    names = sample.about(Topic.PLAYER) or sample.about(Topic.SIDE) or sample.about(Topic.MEMBER)
    # Under Team, Member 1 and Member 2, the members are the players.
    members = [column for column in sample.about(Topic.MEMBER) if column.side]
    names = members if len(members) > 1 and not sample.about(Topic.PLAYER) else names
    if have_sides(names):
        names = in_side_order(names)
    return names and names + (sample.about(Topic.PARTNER) or sample.merged_partners(names))


def sign_ups_in_table(rows: Sequence[Row], header: Row) -> Iterator[SignUp | SkippedRow]:
    sample = Sample(header, rows[:_SAMPLED_ROWS], least_filled=1)
    names = _name_columns(sample)
    surnames = {name: column.index for name, column in sample.surnames(names).items()}
    seed = next(
        (column.index for column in sample.about(Topic.SEED) + sample.about(Topic.NUMBER)), None
    )
    team = next((column.index for column in sample.about(Topic.SIDE) if column not in names), None)
    # Beside single players, Team is the club that each belongs to, unless it is theirs alone.
    teams = [row.cell(team) for row in rows if row.cell(team)]
    if len(set(teams)) < len(teams) and len(names) == 1:
        team = None
    for row in rows:
        people = [_person(row, name.index, surnames.get(name)) for name in names]
        people = [person for person in people if person and person not in DASHES]
        if row.number < header.number:
            yield skipped(row, SkipReason.TITLE)
        elif row.number == header.number:
            continue
        elif row.cells == header.cells:
            yield skipped(row, SkipReason.HEADINGS)
        elif not people:
            yield skipped(row, SkipReason.TOTALS if is_row_of_totals(row) else SkipReason.NOTE)
        elif is_total(people[0]) or (is_row_of_totals(row) and not may_be_a_name(people[0])):
            yield skipped(row, SkipReason.TOTALS)
        else:
            yield SignUp(row.number, people, row.cell(seed), row.cell(team))


def _person(row: Row, name: int, surname: int | None) -> str:
    cells = [row.cell(name), row.cell(surname)]
    broken = (cell for cell in cells if isinstance(cell, BrokenCell))
    return next(broken, " ".join(filter(None, cells)))


def may_be_a_name(cell: str) -> bool:
    """Return whether a cell could be a name, unlike a telephone number or an e-mail address."""
    return any(map(str.isalpha, cell)) and "@" not in cell
