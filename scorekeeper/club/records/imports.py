"""What an import is given, still as text, and what it answers with."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from scorekeeper.club.records.matches import Match
from scorekeeper.club.records.notices import Notices
from scorekeeper.errors import Refusal, quoted
from scorekeeper.i18n import _

SheetNumbers = Literal["round", "running"]
"""What the numbers on a score sheet are."""

OnProgress = Callable[[int, int], None]
"""Told now and then how many steps are done, of how many."""

UNCHECKED = "unchecked"
"""In place of an ending, for a result that was kept although it failed the check."""


class Place(NamedTuple):
    row: int
    tab: str | None = None

    def __str__(self) -> str:
        if self.tab is None:
            return _("Row {row}").format(row=self.row)
        return _("Row {row} of {sheet}").format(row=self.row, sheet=quoted(self.tab))


class ImportOptions(NamedTuple):
    """How to import. The rules, the target and the date hold where the file does not say."""

    rules: str | None = None
    target: int | None = None
    on: date | None = None
    totals: SheetNumbers | None = None
    unchecked: bool = False
    dry_run: bool = False


class ResultRow(NamedTuple):
    place: Place
    on: date | None
    sides: Sequence[str]
    scores: Sequence[str]
    winner: str = ""
    ending: str = ""
    absent: str = ""
    """Sides parted by ``|``, as are those who ``left``."""
    left: str = ""
    rules: str = ""
    house_rules: str = ""
    target: str = ""
    max_rounds: str = ""
    key: str = ""


class BadRow(NamedTuple):
    place: Place
    refusal: Refusal


class ResultList(NamedTuple):
    rows: Iterable[ResultRow | BadRow]
    height: int = 0
    """About how many rows will come."""
    progress: OnProgress | None = None


class RoundRow(NamedTuple):
    place: Place
    cells: Sequence[str]
    dealer: str = ""


class ScoreSheet(NamedTuple):
    """One match: a column for each side, a row for each round, and perhaps a row of totals."""

    header: Place
    names: Sequence[str]
    rows: Sequence[RoundRow]
    foot: RoundRow | None = None
    on: date | None = None


@dataclass(frozen=True)
class Imported:
    added: int = 0
    skipped: int = 0
    """Matches that the club had already."""
    continued: int = 0
    rounds: int = 0
    unchecked: int = 0
    """Rows kept with their slips."""
    dry_run: bool = False
    matches: tuple[Match, ...] = ()
    """For score sheets, each match as it now stands."""
    notices: Notices = field(default=Notices(), compare=False)


class Finished(NamedTuple):
    match: Match
    key: str
    house_rules: str
    """The rules in full, unless they are a preset as it stands."""


class Listing(NamedTuple):
    """A club's finished matches, to be read once and in order."""

    matches: Iterator[Finished]
    finished: int
    still_open: int
    most_sides: int
    games: Sequence[str]
