"""Recognises a cross table, which has the same sides down the left and across the top."""

from collections.abc import Sequence

from scorekeeper.club.records.layouts import Shape
from scorekeeper.files.spreadsheets.cells import counting_number, says_won
from scorekeeper.files.spreadsheets.headings import Topic
from scorekeeper.files.spreadsheets.meanings import Meaning, Role
from scorekeeper.files.spreadsheets.plans import Plan
from scorekeeper.files.spreadsheets.shapes.sample import Column, Content, Sample, is_most
from scorekeeper.files.spreadsheets.tables import Row, Table
from scorekeeper.notation.spelling import fold

_HEADERS_TRIED = 6
_NAME_COLUMNS_TRIED = 2
_SHORTEST_ABBREVIATION = 2


def find_cross_table(table: Table, top: Sequence[Row], *, is_asked_for: bool) -> Plan | None:
    for header in [row for row in top if len(row.filled) > 1][:_HEADERS_TRIED]:
        sample = Sample(header, top, least_filled=1)
        labels = sample.about(None, Topic.PLAYER, Topic.SIDE, Topic.MEMBER, Topic.UNUSED)
        texts = [column for column in labels if column.content is Content.TEXT]
        for names in texts[:_NAME_COLUMNS_TRIED]:
            if opponents := _opponent_columns(sample, names, is_asked_for):
                meanings = {column.index: Meaning(Role.PLAYER) for column in opponents}
                meanings[names.index] = Meaning(Role.NAMES)
                return Plan(table, Shape.CROSS, header, meanings, is_guess=not is_asked_for)
    return None


def _opponent_columns(sample: Sample, names: Column, is_asked_for: bool) -> list[Column]:
    if len(names.keys) < len(names.values):
        return []
    # A note below the table has no place among the names, and a side without results has one.
    right = sample.columns[names.index + 1 :]
    rows = {column: row_of_heading(column.title, names.values) for column in right}
    matched = [column for column in right if rows[column] is not None]
    diagonal = [
        column.cells[names.cells.index(names.values[row])]
        for column in matched
        if (row := rows[column]) is not None
    ]
    has_results = any(is_result(cell) for column in matched for cell in column.cells)
    has_own_results = is_most(is_result(cell) and set(cell) - set("0-–: ") for cell in diagonal)
    if not is_asked_for and (len(matched) < 2 or has_own_results or not has_results):
        return []
    # Where only one half is filled in, the last side may have a column and no row.
    after = right[right.index(matched[-1]) + 1 :][:1] if matched else []
    is_half = bool(after) and rows[matched[0]] != 0
    if is_half and after[0].title and after[0].topic is None:
        matched += after
    return matched


def row_of_heading(title: str, names: Sequence[str]) -> int | None:
    """Return which name a heading stands for: by that name, its number or its first letters."""
    key, keys = fold(title), [fold(name) for name in names]
    if key in keys:
        return keys.index(key)
    if (number := counting_number(title)) is not None:
        return number - 1 if 0 < number <= len(names) else None
    key = key.removesuffix(".")
    starting = [row for row, name in enumerate(keys) if name.startswith(key)]
    return starting[0] if len(starting) == 1 and len(key) >= _SHORTEST_ABBREVIATION else None


def is_result(cell: str) -> bool:
    return any(map(str.isdigit, cell)) or says_won(cell) is not None
