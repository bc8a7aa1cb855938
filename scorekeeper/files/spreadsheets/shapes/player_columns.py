"""Recognises a table with names across the top, whose rows are rounds or matches."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from operator import le

from scorekeeper.club.records.layouts import Shape
from scorekeeper.errors import Ambiguous
from scorekeeper.files.spreadsheets.cells import says_won
from scorekeeper.files.spreadsheets.dates import is_date
from scorekeeper.files.spreadsheets.headings import (
    Topic,
    heading_words,
    read_heading,
    topic_of_word,
)
from scorekeeper.files.spreadsheets.meanings import Meaning, Role
from scorekeeper.files.spreadsheets.plans import Plan
from scorekeeper.files.spreadsheets.shapes.entries import can_seat, holds_entries, is_round
from scorekeeper.files.spreadsheets.shapes.match_lists import date_column
from scorekeeper.files.spreadsheets.shapes.sample import (
    Column,
    Content,
    Sample,
    is_most,
    number_in,
)
from scorekeeper.files.spreadsheets.tables import Row, Table
from scorekeeper.games.interface import Game
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _

_NAME_TOPICS = (None, Topic.PLAYER, Topic.SIDE, Topic.PARTNER, Topic.OPPONENT)
_ROWS_TRIED = 12


class PlayerColumns:
    """A table whose headings may be people's names."""

    def __init__(self, table: Table, sample: Sample, game: Game, target: int | None) -> None:
        self._table = table
        self._sample = sample
        self._game = game
        self._target = target
        self._date = date_column(sample, taken=set())
        self._round = sample.first_about(Topic.ROUND, Topic.NUMBER, Topic.SEED)
        self._named = [c for c in sample.columns if _is_name(c.title) and c is not self._date]
        self._scored = [c for c in self._named if _holds_scores(c, game) or _holds_outcomes(c)]

    @classmethod
    def find(
        cls, table: Table, top: Sequence[Row], game: Game, target: int | None
    ) -> "PlayerColumns | None":
        header = _header(top)
        if header is None:
            return None
        rows = [row for row in top if not row.cells[0].startswith("# ")]
        return cls(table, Sample(header, rows, least_filled=1), game, target)

    def best_plan(self) -> Plan | None:
        """Return the plan for the likelier shape, or nothing if no name has scores below it."""
        if not self._scored or self._is_league_table():
            return None
        rows = self._rows_of_numbers()
        if any(map(_holds_outcomes, self._scored)) or self._are_matches(rows):
            return self.as_people()
        if self._round or len(rows) < 2 or self._has_rounds(rows):
            return self.as_sheet()
        question = Ambiguous(
            _("The rows could be whole matches or the rounds of one match. They fit neither well."),
            Hint(_("If each row is a match"), HintAction.RETRY, shape=Shape.PEOPLE),
            Hint(_("If each row is a round"), HintAction.RETRY, shape=Shape.SHEET),
            field="shape",
        )
        return replace(self.as_sheet(), question=question)

    def _is_league_table(self) -> bool:
        """Return whether the names run down a column, so that the other headings are not names."""
        return not self._sample.about(Topic.ROUND) and any(
            column.content is Content.TEXT and column not in self._scored
            for column in self._sample.about(Topic.PLAYER, Topic.SIDE)
        )

    def as_people(self) -> Plan:
        players = [c for c in self._named if c in self._scored or c.content is Content.EMPTY]
        return self._plan(Shape.PEOPLE, players, {}, is_guess=True)

    def as_sheet(self) -> Plan:
        others = {Role.ROUND: self._round, Role.DEALER: self._sample.first_about(Topic.DEALER)}
        sides = self._sides_of_sheet()
        is_borne_out = self._round or self._has_rounds(self._rows_of_numbers())
        is_guess = not (is_borne_out and can_seat(self._game, len(sides)))
        return self._plan(Shape.SHEET, sides, others, is_guess)

    def _sides_of_sheet(self) -> list[Column]:
        """Leave out the columns of remarks, and the empty ones if the game has no seat for them."""
        has_room = can_seat(self._game, len(self._named))
        sides = [
            column
            for column in self._named
            if column in self._scored
            or not column.values
            # Where the table has room for it, a column of garbled numbers is still somebody's.
            or (has_room and any(cell[0].isdecimal() for cell in column.values))
        ]
        if not can_seat(self._game, len(sides)):
            sides = [column for column in sides if any(column.cells)]
        return sides if can_seat(self._game, len(sides)) else self._named

    def _plan(
        self, shape: Shape, players: list[Column], others: dict[Role, Column | None], is_guess: bool
    ) -> Plan:
        meanings = {column.index: Meaning(Role.PLAYER) for column in players}
        for role, column in {Role.DATE: self._date, **others}.items():
            if column:
                meanings[column.index] = Meaning(role)
        return Plan(self._table, shape, self._sample.header, meanings, is_guess)

    def _rows_of_numbers(self) -> list[list[int | None]]:
        """Return the first rows' numbers, or nothing if the cells are mostly entries in words."""
        cells = (cell for column in self._scored for cell in column.values)
        if not is_most(number_in(cell) is not None for cell in cells):
            return []
        rows = zip(*(map(number_in, column.cells) for column in self._scored), strict=True)
        return [list(row) for row in rows if any(each is not None for each in row)][:_ROWS_TRIED]

    def _are_matches(self, rows: list[list[int | None]]) -> bool:
        scores = [[each for each in row if each is not None] for row in rows]
        if not scores or len(self._scored) < 2:
            return False
        take_turns = is_most(1 < len(row) < len(self._scored) for row in scores)
        if take_turns and not can_seat(self._game, len(self._scored)):
            return True
        ends = [self._target is not None and max(row) >= self._target for row in scores]
        if self._has_rounds(rows):
            # A round can end a match, but then no other round follows it.
            return len(ends) > 2 and all(ends)
        has_many_days = self._date is not None and len(self._date.keys) > 1
        return has_many_days or ends[0] or (is_most(ends[:-1]) and not _only_rise(rows))

    def _has_rounds(self, rows: list[list[int | None]]) -> bool:
        """Return whether any row is a possible round. The first of running totals is one too."""
        filled = ([each or 0 for each in row] for row in rows)
        return not rows or any(is_round(row, self._game) for row in filled)


def _only_rise(rows: list[list[int | None]]) -> bool:
    totals = ([each or 0 for each in row] for row in rows)
    return all(all(map(le, above, below)) for above, below in pairwise(totals))


def _holds_scores(column: Column, game: Game) -> bool:
    """Under a heading such as Side 1, one word that reads as a card is likelier to be a name."""
    may_hold_names = column.topic is not None and column.content is Content.TEXT
    return holds_entries(column, game, mostly=may_hold_names)


def _holds_outcomes(column: Column) -> bool:
    return bool(column.values) and all(says_won(cell) is not None for cell in column.values)


def _header(top: Sequence[Row]) -> Row | None:
    """Return the first row of names. If the next row has more words, this one was a title."""
    for row, below in pairwise(top):
        is_labelled = any(read_heading(cell).topic is Topic.ROUND for cell in row.cells)
        is_title = any(cell.endswith(":") or is_date(cell) for cell in row.cells) or (
            _count_words(below) > _count_words(row)
        )
        if sum(map(_is_name, row.cells)) > 1 and (is_labelled or not is_title):
            return row
    return None


def _count_words(row: Row) -> int:
    return sum(cell[:1].isalpha() for cell in row.cells)


def _is_name(title: str) -> bool:
    """Return whether a heading could be a side's name, unlike ``Notes`` or ``Winners Score``."""
    return (
        any(map(str.isalpha, title))
        and read_heading(title).topic in _NAME_TOPICS
        and Topic.SCORE not in map(topic_of_word, heading_words(title))
    )
