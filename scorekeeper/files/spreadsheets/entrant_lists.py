"""Reads a tournament's entrants from a table with headings, or from a list as a chat has it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from scorekeeper.club.imports.row_errors import RowErrors
from scorekeeper.club.imports.skipped_rows import skipped_row_warnings
from scorekeeper.club.records.imports import Place, SkippedRow, SkipReason
from scorekeeper.club.records.notices import as_notices
from scorekeeper.errors import Ambiguous, OverLimit, Unreadable, quoted
from scorekeeper.files.spreadsheets.cells import (
    BrokenCell,
    counting_number,
    is_bye,
    refuse_placeholders,
)
from scorekeeper.files.spreadsheets.chat_messages import without_senders
from scorekeeper.files.spreadsheets.csv_files import encoding_warnings, text_table
from scorekeeper.files.spreadsheets.entrant_tables import (
    SignUp,
    find_header,
    may_be_a_name,
    sign_ups_in_table,
)
from scorekeeper.files.spreadsheets.file_formats import read_tables
from scorekeeper.files.spreadsheets.sign_up_lines import PlainList
from scorekeeper.files.spreadsheets.tables import Row, Table
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_name, written_side
from scorekeeper.notation.partners import PartnerReader
from scorekeeper.notices import Notice

_MOST_ROWS = 20_000
"""More than any tournament takes, so that the refusal comes before a huge file is read."""

IsKnown = Callable[[str], bool]
"""Says whether the club has a player of this name, which is then never taken apart."""


@dataclass(frozen=True)
class EntrantList:
    entrants: tuple[str, ...]
    """Written as ``tournaments.new`` takes them, such as ``Aces: Maria+Eleni``, best seed first."""
    skipped_rows: tuple[SkippedRow, ...]
    warnings: tuple[Notice, ...]


def _nobody(_name: str) -> bool:
    return False


def entrants_in_file(
    path: Path,
    is_known: IsKnown = _nobody,
    *,
    whole_names: bool = False,
    encoding: str | None = None,
) -> EntrantList:
    """Read a text file or a workbook. Raises ``Ambiguous`` where a line can be read two ways."""
    return _Reader(is_known, whole_names).read(read_tables(path, encoding))


def entrants_in_text(
    text: str, is_known: IsKnown = _nobody, *, whole_names: bool = False
) -> EntrantList:
    """Read a list that was pasted, in the same way as a file."""
    table = text_table(re.sub("\r\n?", "\n", text).lstrip("\ufeff"))
    return _Reader(is_known, whole_names).read([table])


class _Seeded(NamedTuple):
    seed: float
    entrant: str


class _Reader:
    def __init__(self, is_known: IsKnown, whole_names: bool) -> None:
        self._is_known = is_known
        self._partners = PartnerReader(is_known, whole_names)
        # Beside a team's name there is no doubt that the others are partners, and so no warning.
        self._partners_of_teams = PartnerReader(is_known, whole_names)
        self._warnings: list[str] = []

    def read(self, tables: Sequence[Table]) -> EntrantList:
        errors, seeded, skipped = RowErrors(), [], []
        for item in self._sign_ups(tables):
            if isinstance(item, SkippedRow):
                skipped.append(item)
            elif all(map(is_bye, item.people)):
                skipped.append(SkippedRow(Place(item.row), SkipReason.BYE, item.people[0]))
            else:
                with errors.catching(Place(item.row)):
                    seeded.append(_Seeded(_seed(item.seed), self._entrant(item)))
        errors.raise_if_any()
        if not seeded:
            raise Unreadable(
                _("The list names no entrants. Write one on each line, as Maria or Maria+Eleni."),
                field="entrants",
            )
        seeded.sort(key=lambda each: each.seed)
        warnings = [
            *encoding_warnings(tables),
            *self._warnings,
            *skipped_row_warnings(skipped),
            *self._partners.warnings(),
        ]
        entrants = tuple(each.entrant for each in seeded)
        return EntrantList(entrants, tuple(skipped), as_notices(warnings))

    def _sign_ups(self, tables: Sequence[Table]) -> Iterator[SignUp | SkippedRow]:
        visible = [_without_senders(table) for table in tables if not table.is_hidden]
        headed = ((table, header) for table in visible if (header := find_header(table.top())))
        table, header = next(headed, (visible[0] if visible else None, None))
        if not header and len(visible) > 1:
            raise Ambiguous(
                _("The file has several tabs. Head the column of entrants Name or Team."),
                field="entrants",
            )
        self._warnings += [
            _("The tab {name} was left out.").format(name=quoted(other.name))
            for other in tables
            if not table or other.name != table.name
        ]
        if table and header:
            yield from sign_ups_in_table(_rows(table), header)
        elif table:
            plain = PlainList(_rows(table), self._is_known, table.text)
            yield from plain.sign_ups()
            self._warnings += plain.warnings()

    def _entrant(self, sign_up: SignUp) -> str:
        for cell in (*sign_up.people, sign_up.team):
            if isinstance(cell, BrokenCell):
                raise cell.refusal()
        if sign_up.question:
            raise sign_up.question
        partners = self._partners_of_teams if sign_up.team else self._partners
        lineup = partners.read("+".join(sign_up.people))
        refuse_placeholders(lineup)
        if may_be_a_name(lineup[0]) and lineup[-1] == "1":  # Maria + 1
            raise Unreadable(_("The partner of {name} has no name.").format(name=quoted(lineup[0])))
        side = written_side(lineup)
        return f"{read_name(sign_up.team, whole=True)}: {side}" if sign_up.team else side


def _without_senders(table: Table) -> Table:
    """Drop the time and the sender of each copied message, whose comma would split the line."""
    text = without_senders(table.text)
    return table if text == table.text else text_table(text)


def _rows(table: Table) -> list[Row]:
    rows = list(islice(table.rows(), _MOST_ROWS + 1))
    if len(rows) > _MOST_ROWS:
        raise OverLimit(_("The list has more entrants than a tournament takes."), field="entrants")
    return rows


def _seed(cell: str) -> float:
    """Read a seed. Entrants without one come last."""
    if cell in ("", "-"):
        return float("inf")
    if (seed := counting_number(cell)) is None:
        raise Unreadable(_("The seed {seed} is not a whole number.").format(seed=quoted(cell)))
    return seed
