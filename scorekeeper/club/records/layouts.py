"""How a spreadsheet was understood, as plain data that a terminal or a page can show."""

from dataclasses import dataclass
from enum import StrEnum


class Shape(StrEnum):
    """The ways in which a table can hold results."""

    MATCHES = "matches"
    """A row for each match, with the sides' names and scores."""
    WINNERS = "winners"
    """A row for each match, with a winner and no scores."""
    PEOPLE = "people"
    """A column for each person and a row for each match."""
    CROSS = "cross"
    """A row and a column for each side, with their result where the two meet."""
    SHEET = "sheet"
    """One match, with a column for each side and a row for each round."""


@dataclass(frozen=True)
class Choice:
    """An item of a menu: the value to send back, and its label in the current language."""

    value: str
    label: str


@dataclass(frozen=True)
class LayoutColumn:
    letter: str
    """The column's name in a spreadsheet, such as ``B``."""
    heading: str
    meaning: Choice


@dataclass(frozen=True)
class LayoutRow:
    number: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Layout:
    """How one table was read. To overrule it, send back a ``shape`` and ``columns``."""

    tab: str | None
    shape: Choice
    header_row: int | None
    columns: tuple[LayoutColumn, ...]
    """Every column from A on. Their meanings' values, joined by commas, are ``columns``."""
    first_rows: tuple[LayoutRow, ...]
    is_guess: bool
    """Whether the cells told what the columns mean, rather than the headings or the user."""
    question: str | None
    """What the user has to settle before the table can be imported, if anything."""
    shape_choices: tuple[Choice, ...]
    meaning_choices: tuple[Choice, ...]
