"""Asks the game whether cells could be the entries of rounds."""

from collections.abc import Sequence

from scorekeeper.errors import Refusal, Unreadable
from scorekeeper.files.spreadsheets.cells import plain_number
from scorekeeper.files.spreadsheets.shapes.sample import Column, is_most
from scorekeeper.games.interface import Claim, Game

_CELLS_TRIED = 20
_LONGEST_ENTRY = 200


def holds_entries(column: Column, game: Game, *, mostly: bool = False) -> bool:
    """Return whether any of a column's cells reads as an entry, or whether most of them do."""
    cells = [plain_number(cell) for cell in column.values[:_CELLS_TRIED]]
    if mostly:  # A team may be known by its number, and a player may be called Jack.
        return is_most(
            not cell.isdecimal() and not cell.istitle() and _is_entry(cell, game) for cell in cells
        )
    return any(_is_entry(cell, game) for cell in cells)


def _is_entry(cell: str, game: Game) -> bool:
    try:
        game.score(Claim(["1", "2"], {0: cell[:_LONGEST_ENTRY]}))
    except Refusal as refusal:
        return not isinstance(refusal, Unreadable)
    return True


def is_round(scores: Sequence[int], game: Game) -> bool:
    """Return whether one round can end with these scores."""
    texts = dict(enumerate(map(str, scores)))
    try:
        game.score(Claim([str(side + 1) for side in texts], texts))
    except Refusal:
        return False
    return True


def can_seat(game: Game, sides: int) -> bool:
    """Return whether so many sides can play one match."""
    try:
        game.check_sides([(str(side),) for side in range(sides)])
    except Refusal:
        return False
    return True
