"""The first rows of a table, arranged as columns whose contents can be compared."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cached_property
from statistics import median

from scorekeeper.files.spreadsheets.cells import (
    DASHES,
    DITTO_MARKS,
    BrokenCell,
    plain_number,
    two_scores,
)
from scorekeeper.files.spreadsheets.dates import is_date
from scorekeeper.files.spreadsheets.headings import (
    Topic,
    heading_words,
    is_row_of_totals,
    read_heading,
    topic_of_word,
)
from scorekeeper.files.spreadsheets.tables import MOST_COLUMNS, Row
from scorekeeper.notation.spelling import fold

NO_HEADER = Row(0, [])


class Content(Enum):
    EMPTY = auto()
    NUMBER = auto()
    TWO_SCORES = auto()
    DATE = auto()
    TEXT = auto()
    OTHER = auto()
    """Neither words nor a whole number: a time of day, for example."""


def content_of(cell: str) -> Content:
    if not cell or cell in DASHES or cell in DITTO_MARKS or isinstance(cell, BrokenCell):
        return Content.EMPTY
    if number_in(cell) is not None:
        return Content.NUMBER
    if is_date(cell):
        return Content.DATE
    if two_scores(cell):
        return Content.TWO_SCORES
    return Content.TEXT if any(map(str.isalpha, cell)) else Content.OTHER


def number_in(cell: str) -> int | None:
    digits = plain_number(cell).replace("−", "-").replace("–", "-")
    is_number = len(digits) < 20 and digits.removeprefix("-").isdecimal()
    return int(digits) if is_number else None


class Column:
    def __init__(self, index: int, title: str, cells: list[str]) -> None:
        self.index = index
        self.title = title
        self.topic, self.side = read_heading(title)
        self.cells = cells
        """One for each row of the sample, even if it is empty."""
        self.values = [cell for cell in cells if content_of(cell) is not Content.EMPTY]

    @cached_property
    def content(self) -> Content:
        """What most of its filled cells hold."""
        counts = Counter(map(content_of, self.values))
        return max(counts, key=counts.__getitem__, default=Content.EMPTY)

    @cached_property
    def words(self) -> list[str]:
        """The words of its heading."""
        return heading_words(self.title)

    @cached_property
    def keys(self) -> set[str]:
        """Its different values, folded for comparing."""
        return set(map(fold, self.values))

    @cached_property
    def numbers(self) -> list[int]:
        return [number for cell in self.values if (number := number_in(cell)) is not None]

    @property
    def typical_number(self) -> float:
        return median(map(abs, self.numbers)) if self.numbers else 0

    def mentions(self, topic: Topic) -> bool:
        """Return whether any word of its heading is about the topic."""
        return topic in map(topic_of_word, self.words)


class Sample:
    """A header and the rows below it, without notes, totals and repeats of the header."""

    def __init__(self, header: Row, top: Sequence[Row], least_filled: int = 2) -> None:
        self.header = header
        self.rows = [
            row
            for row in top
            if row.number > header.number
            and len(row.filled) >= least_filled
            and row.cells != header.cells
            and not is_row_of_totals(row)
        ]
        width = min(MOST_COLUMNS, max(len(row.cells) for row in (header, *self.rows)))
        self.columns = [
            Column(index, header.cell(index), [row.cell(index) for row in self.rows])
            for index in range(width)
        ]

    def about(self, *topics: Topic | None) -> list[Column]:
        """Return the columns whose headings are about any of these topics, from left to right."""
        return [column for column in self.columns if column.topic in topics]

    def first_about(self, *topics: Topic) -> Column | None:
        """Return the first column about the first of these topics that has one."""
        return next((column for topic in topics for column in self.about(topic)), None)

    def merged_partners(self, names: Sequence[Column]) -> list[Column]:
        """Return the partners' columns, if every heading such as Team spans two columns."""
        beside = [each for name in names for each in self.columns[name.index + 1 :][:1]]
        spans = len(beside) == len(names) and all(
            name.topic in (Topic.SIDE, Topic.WINNER, Topic.LOSER)
            and not partner.title
            and is_most(cell[:1].isupper() for cell in partner.cells)
            for name, partner in zip(names, beside, strict=True)
        )
        return beside if spans else []

    def surnames(self, names: Sequence[Column]) -> dict[Column, Column]:
        """Return the column of surnames for each column of names that has one."""
        surnames, names = self.about(Topic.SURNAME), from_the_left(names)
        if have_sides([*names, *surnames]):
            numbered = {column.side for column in surnames}
            names = in_side_order(column for column in names if column.side in numbered)
            surnames = in_side_order(surnames)
        return dict(zip(names, surnames, strict=False))


def is_most(answers: Iterable[object]) -> bool:
    """Return whether more than half of the answers are true."""
    return sum(1 if answer else -1 for answer in answers) > 0


def have_sides(columns: Iterable[Column]) -> bool:
    """Return whether every heading says which side its column belongs to."""
    return all(column.side is not None for column in columns)


def in_side_order(columns: Iterable[Column]) -> list[Column]:
    return sorted(columns, key=lambda column: column.side or 0)


def from_the_left(columns: Iterable[Column]) -> list[Column]:
    return sorted(columns, key=lambda column: column.index)
