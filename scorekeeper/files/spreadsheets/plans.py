"""A plan says how to read one table: its shape, its header, and each column's meaning."""

from dataclasses import dataclass
from itertools import islice

from scorekeeper.club.records.imports import Place
from scorekeeper.club.records.layouts import Layout, LayoutColumn, LayoutRow, Shape
from scorekeeper.errors import Refusal
from scorekeeper.files.spreadsheets.meanings import (
    IGNORED,
    Meaning,
    Meanings,
    Role,
    all_meanings,
    column_letter,
    shape_choice,
)
from scorekeeper.files.spreadsheets.tables import MOST_COLUMNS, Row, Table

_ROWS_SHOWN = 5
_CHARACTERS_SHOWN = 80


@dataclass(frozen=True)
class Plan:
    table: Table
    shape: Shape
    header: Row
    """Its number is 0 if the table has no header."""
    meanings: Meanings
    is_guess: bool = False
    question: Refusal | None = None
    """Why the plan cannot be followed until the user confirms or changes it."""

    def columns(self, role: Role, side: int | None = None) -> list[int]:
        """Return the columns that have this meaning, from left to right."""
        wanted = Meaning(role, side)
        return sorted(index for index, meaning in self.meanings.items() if meaning == wanted)

    def column(self, role: Role, side: int | None = None) -> int | None:
        return min(self.columns(role, side), default=None)

    @property
    def sides(self) -> list[int]:
        """The numbers of the sides that have columns of names."""
        named = (meaning for meaning in self.meanings.values() if meaning.role is Role.SIDE)
        return sorted({meaning.side or 0 for meaning in named})

    def place(self, row: Row) -> Place:
        return Place(row.number, self.table.name)

    def columns_text(self) -> str:
        """Write the meanings as a user would give them in ``columns``."""
        columns = range(max(self.meanings, default=-1) + 1)
        return ",".join(str(self.meanings.get(index, IGNORED)) for index in columns)

    def as_layout(self) -> Layout:
        rows = list(islice(self.table.rows(self.header.number), _ROWS_SHOWN))
        filled = {i for row in (self.header, *rows) for i, cell in enumerate(row.cells) if cell}
        columns = range(min(MOST_COLUMNS, max([*filled, *self.meanings], default=-1) + 1))

        def shown(row: Row) -> tuple[str, ...]:
            return tuple(row.cell(index)[:_CHARACTERS_SHOWN] for index in columns)

        most_sides = max([2, min(len(columns) // 2, 8), *self.sides])
        return Layout(
            tab=self.table.name,
            shape=shape_choice(self.shape),
            header_row=self.header.number or None,
            columns=tuple(
                LayoutColumn(column_letter(i), heading, self.meanings.get(i, IGNORED).as_choice())
                for i, heading in enumerate(shown(self.header))
            ),
            first_rows=tuple(LayoutRow(row.number, shown(row)) for row in rows),
            is_guess=self.is_guess,
            question=self.question.text if self.question else None,
            shape_choices=tuple(map(shape_choice, Shape)),
            meaning_choices=tuple(meaning.as_choice() for meaning in all_meanings(most_sides)),
        )
