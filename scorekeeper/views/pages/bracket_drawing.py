"""Lays out a knockout for SVG, as trees that are each small enough to fit on a page."""

import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from math import ceil, floor
from typing import NamedTuple
from unicodedata import east_asian_width

from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.notation.names import lineup_of
from scorekeeper.views import text_widths
from scorekeeper.views.brackets import Chart, Label, charts_of, parts_of

_FONT = 12
_LETTER = 7.4
"""The width of a letter. SVG cannot wrap or measure text, so this leaves room for wide ones."""
_FEWEST_LETTERS, _MOST_LETTERS = 14, 26
_PADDING, _SCORE, _GAP, _NOTE, _HEADING = 7, 30, 20, 16, 24
_LINE = 13
_PAPER_WIDTH, _PAPER_HEIGHT = 750, 980
"""A tree of this size fits A4 and Letter, and its names are still over 8 pt once it is scaled."""
_PAPER_SCORE = 24
_MOST_LINES = 4
_ROUNDS_ON_A_SCREEN = 6


class Text(NamedTuple):
    x: float
    y: float
    text: str
    size: float = _FONT
    parts: Sequence[tuple[str, str | None]] = ()
    """The pieces of a line of a side's name, each with the player whom it names."""


class Box(NamedTuple):
    x: float
    y: float
    name: list[Text]
    score: Text
    label: Label


class Link(NamedTuple):
    path: str
    note: Text
    is_open: bool


class Tree(NamedTuple):
    width: float
    height: float
    box_width: float
    box_height: float
    headings: list[Text]
    boxes: list[Box]
    links: list[Link]


def lay_out(tournament: Tournament, on_paper: bool) -> Iterator[tuple[str, list[Tree]]]:
    """Yield the title and the trees of each part of the bracket."""
    tree, teams = tournament.tree, tournament.teams
    names = (seat.name for pairing in tree for seat in pairing.seats if seat.name)
    labels = {tournament.label(name) for name in names}
    for title, rounds in parts_of(tree):
        dimensions = _OnPaper(labels, len(rounds)) if on_paper else _OnScreen(labels, len(rounds))
        charts = charts_of(rounds, dimensions.rounds, teams)
        yield (
            title,
            [dimensions.place(each) for chart in charts for each in _split_into_trees(chart)],
        )


def _evenly(rounds: int, most: int) -> int:
    """Return how many rounds each tree gets, so that the last is not much smaller than the rest."""
    return ceil(rounds / ceil(rounds / most))


def _split_into_trees(chart: Chart) -> Iterator[Chart]:
    """Split a chart into its trees. It lists each tree's labels together, with the winner last."""
    labels: list[Label] = []
    for label in chart.labels:
        labels.append(label)
        if label.column == len(chart.headings):
            rows = {each.row for each in labels}
            joints = [joint for joint in chart.joints if joint.row in rows]
            yield chart._replace(labels=labels, joints=joints)
            labels = []


def _lines_of(name: str) -> list[str]:
    """Break a long name into two lines, between the partners if it has any."""
    if len(name) <= _FEWEST_LETTERS + 4:
        return [name]
    first, plus, second = name.partition("+")
    if plus:
        return [first + plus, second]
    if len(name) <= _MOST_LETTERS:
        return [name]
    first, *rest = textwrap.wrap(name, len(name) * 2 // 3)
    return [first, name[len(first) :].strip()] if rest else [first]


def _parts(line: str, name: str | None) -> list[tuple[str, str | None]]:
    """Split a line of a side's name at the plus, and say which player each piece names."""
    if name is None or "+" not in name:
        return [(line, name)]
    return [(piece, None if piece == "+" else piece) for piece in re.split(r"(\+)", line) if piece]


def _width(text: str) -> float:
    """Estimate the width of a text, counted in ordinary small letters."""

    def of_letter(letter: str) -> float:
        if letter in "MWmw" or east_asian_width(letter) in "WF":
            return 1.7
        return 1.3 if letter.isupper() else 1

    return sum(map(of_letter, text))


class _Dimensions(ABC):
    """The size of the boxes, and how many rounds go in one tree."""

    rounds: int
    _width: float
    _lines: int
    _least_rounds = 0
    """Room is left for this many rounds, so that trees of one width are all scaled alike."""

    @abstractmethod
    def _fitted(self, label: Label) -> tuple[list[str], float]:
        """Return the lines of a label, and their font size."""

    @property
    def _height(self) -> float:
        return _LINE * self._lines + 9

    @property
    def _column(self) -> float:
        return self._width + _GAP

    def place(self, chart: Chart) -> Tree:
        """Position a chart's boxes and lines."""
        rows = [label.row for label in chart.labels]
        top = min(rows)

        def y(row: int) -> float:
            return _HEADING + self._height / 2 + (row - top) * (self._height + _NOTE) / 2

        links = []
        for joint in chart.joints:
            edge = joint.column * self._column + self._width
            fork = f"M{edge} {y(joint.top)}h{_GAP / 2}V{y(joint.bottom)}H{edge}"
            onward = f"M{edge + _GAP / 2} {y(joint.row)}H{joint.to * self._column}"
            note = Text(edge - 2, y(joint.row), joint.note)
            links.append(Link(fork + onward, note, joint.is_open))
        return Tree(
            (max(len(chart.headings), self._least_rounds) + 1) * self._column - _GAP,
            y(max(rows)) + self._height / 2,
            self._width,
            self._height,
            [Text(at * self._column, 12, text) for at, text in enumerate(chart.headings)],
            [self._box(label, y(label.row)) for label in chart.labels],
            links,
        )

    def _box(self, label: Label, middle: float) -> Box:
        left, seat = label.column * self._column, label.seat
        lines, size = self._fitted(label)
        is_team = label.text != seat.name
        players = lineup_of(seat.name)[0] if seat.name and is_team else seat.name
        first = middle - _LINE * (len(lines) - 1) / 2
        name = [
            Text(left + _PADDING, first + _LINE * at, line, size, _parts(line, players))
            for at, line in enumerate(lines)
        ]
        score = Text(left + self._width - _PADDING, middle, label.score)
        return Box(left, middle - self._height / 2, name, score, label)


class _OnScreen(_Dimensions):
    """A screen scrolls, so its trees are wide. A name that is still too long is set smaller."""

    def __init__(self, names: Collection[str], rounds: int) -> None:
        wrapped = [_lines_of(name) for name in names]
        longest = max((_width(line) for lines in wrapped for line in lines), default=0)
        self._letters = min(max(longest, _FEWEST_LETTERS), _MOST_LETTERS)
        self._width = round(self._letters * _LETTER) + 2 * _PADDING + _SCORE
        self._lines = max(map(len, wrapped), default=1)
        self.rounds = _evenly(rounds, _ROUNDS_ON_A_SCREEN)

    def _fitted(self, label: Label) -> tuple[list[str], float]:
        lines = _lines_of(label.text) if label.seat.name else [label.text]
        room = self._letters + (0 if label.score else _SCORE / _LETTER)
        return lines, floor(10 * _FONT * min(1, room / max(1, *map(_width, lines)))) / 10


class _OnPaper(_Dimensions):
    """On paper no name is set smaller. Long names are wrapped, and then get fewer rounds a tree."""

    def __init__(self, names: Collection[str], rounds: int) -> None:
        widest_word = max(map(text_widths.widest_word, names), default=0)
        for most in (4, 3, 2):
            self.rounds = _evenly(rounds, most)
            self._width = (_PAPER_WIDTH + _GAP) // (max(self.rounds, 2) + 1) - _GAP
            self._room = (self._width - 2 * _PADDING - _PAPER_SCORE) / _FONT
            self._lines = max(
                (len(text_widths.wrap(each, self._room)) for each in names), default=1
            )
            is_short = 2**self.rounds * (self._height + _NOTE) + _HEADING <= _PAPER_HEIGHT
            if is_short and self._lines <= _MOST_LINES and widest_word <= self._room:
                break
        self._least_rounds = max(self.rounds, 2)

    def _fitted(self, label: Label) -> tuple[list[str], float]:
        if label.seat.name:
            return text_widths.wrap(label.text, self._room), _FONT
        awaited = text_widths.width(label.text) or 1
        return [label.text], floor(10 * min(_FONT, (self._width - 2 * _PADDING) / awaited)) / 10
