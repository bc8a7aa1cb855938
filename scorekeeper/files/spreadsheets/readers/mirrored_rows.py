"""Finds the second row of a match that a list tells twice, once from each side."""

from collections import Counter
from typing import Self

from scorekeeper.club.records.imports import ResultRow
from scorekeeper.files.spreadsheets.headings import Topic, read_heading
from scorekeeper.files.spreadsheets.plans import Plan


class MirroredRows:
    def __init__(self) -> None:
        # Hashes take far less memory than a long list's rows.
        self._awaited = Counter[int]()

    @classmethod
    def for_plan(cls, plan: Plan) -> Self | None:
        """Only a list with a column of opponents tells its matches from one side."""
        topics = (read_heading(plan.header.cell(index)).topic for index in plan.meanings)
        return cls() if Topic.OPPONENT in topics and len(plan.sides) == 2 else None

    def has_told(self, row: ResultRow) -> bool:
        """Note a row, and return whether an earlier one had the same match from the other side."""
        seats = tuple(zip(row.sides, row.scores, strict=True))
        own, mirrored = (hash((row.on, row.winner, each)) for each in (seats, seats[::-1]))
        if self._awaited[own]:
            self._awaited[own] -= 1
            return True
        self._awaited[mirrored] += 1
        return False
