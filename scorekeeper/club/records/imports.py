"""What an import is given, still as text, and what it answers with."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Literal, NamedTuple

from scorekeeper.club.records.layouts import Layout
from scorekeeper.club.records.matches import Match
from scorekeeper.club.records.notices import Notices
from scorekeeper.errors import Refusal, quoted
from scorekeeper.i18n import _

SheetNumbers = Literal["round", "running"]
"""Whether the numbers on a score sheet are each round's scores or the running totals."""

OnProgress = Callable[[int, int], None]
"""A function that is called now and then with the steps done and the steps in all."""

UNCHECKED = "unchecked"
"""Stands in place of an ending, for a result that was kept although it failed the check."""


class Place(NamedTuple):
    row: int
    tab: str | None = None

    def __str__(self) -> str:
        if self.tab is None:
            return _("Row {row}").format(row=self.row)
        return _("Row {row} of {sheet}").format(row=self.row, sheet=quoted(self.tab))


class ImportOptions(NamedTuple):
    """Says how to import. The rules, the target and the date apply where the file has none."""

    rules: str | None = None
    target: int | None = None
    on: date | None = None
    totals: SheetNumbers | None = None
    unchecked: bool = False
    dry_run: bool = False
    whole_names: bool = False
    """Whether only a plus sign joins partners, so that ``Salt & Pepper`` is one name."""
    correct: bool = False
    """Whether a row that has changed since an earlier import corrects the match that it made."""


class ResultRow(NamedTuple):
    """One match of a list. With a ``winner`` and empty scores, it is a result without points."""

    place: Place
    on: date | None
    sides: Sequence[str]
    scores: Sequence[str]
    winner: str = ""
    ending: str = ""
    absent: str = ""
    """The absent sides, with ``|`` between them. Those who ``left`` are written the same way."""
    left: str = ""
    rules: str = ""
    house_rules: str = ""
    target: str = ""
    max_rounds: str = ""
    key: str = ""
    default_day: date | None = None
    """The date in the table's title. It counts as a date that the user has given."""
    is_export: bool = False
    """Whether the row is in the columns of our own export, where names stand as they are stored."""


class BadRow(NamedTuple):
    place: Place
    refusal: Refusal


class SkipReason(StrEnum):
    """Why a row that is not empty adds nothing."""

    TITLE = "title"
    HEADINGS = "headings"
    DATE = "date"
    """It holds only the date of the rows below it."""
    NOTE = "note"
    TOTALS = "totals"
    BYE = "bye"
    UNPLAYED = "unplayed"
    REPEAT = "repeat"
    """An earlier tab has the same result."""
    MIRROR = "mirror"
    """An earlier row has the same match from the opponent's side."""
    RESERVE = "reserve"
    """In a sign-up list, it stands below a line such as ``Reserves:``."""
    NOTHING_NEW = "nothing-new"
    """The rows above it in a cross table hold all its results."""


class SkippedRow(NamedTuple):
    place: Place
    reason: SkipReason
    text: str
    """The start of what the row holds."""


ListedRow = ResultRow | BadRow | SkippedRow


class ResultList(NamedTuple):
    rows: Callable[[], Iterable[ListedRow]]
    """Yields the rows from the first, each time that it is called."""
    height: int = 0
    """About how many rows will come."""
    progress: OnProgress | None = None
    is_guess: bool = False
    """Whether the columns' meanings were guessed, so that failed rows may mean a wrong guess."""


class RoundRow(NamedTuple):
    place: Place
    cells: Sequence[str]
    dealer: str = ""


class ScoreSheet(NamedTuple):
    """One match, with a column for each side, a row for each round, and perhaps its totals."""

    header: Place
    names: Sequence[str]
    rows: Sequence[RoundRow]
    totals: RoundRow | None = None
    on: date | None = None
    default_day: date | None = None
    skipped: Sequence[SkippedRow] = ()
    is_guess: bool = False


@dataclass(frozen=True)
class Imported:
    added: int = 0
    skipped: int = 0
    """The number of matches that the club had already."""
    continued: int = 0
    corrected: int = 0
    rounds: int = 0
    unchecked: int = 0
    """The number of rows that were kept although they failed the check."""
    dry_run: bool = False
    change: int | None = None
    """The import's line in the log, for an undo. It has none if it changed nothing."""
    matches: tuple[Match, ...] = ()
    """For score sheets, each match as it now stands."""
    skipped_rows: tuple[SkippedRow, ...] = ()
    layouts: tuple[Layout, ...] = ()
    players: int | None = None
    """How many were added. Only a JSON export counts these, and the tournaments."""
    tournaments: int | None = None
    notices: Notices = field(default=Notices(), compare=False)


class FinishedMatch(NamedTuple):
    match: Match
    key: str
    house_rules: str
    """The rules in full, unless they are an unchanged preset."""


class FinishedMatches(NamedTuple):
    """A club's finished matches, which can be read only once and in order."""

    matches: Iterator[FinishedMatch]
    finished: int
    still_open: int
    most_sides: int
    games: Sequence[str]
