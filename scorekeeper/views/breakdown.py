"""Chooses the figures that a score sheet shows, for both the terminal and the pages."""

from collections.abc import Iterable

from scorekeeper.club.records.matches import Score
from scorekeeper.games.interface import Column, Game


def columns_for(game: Game, scores: Iterable[Score]) -> list[Column]:
    """Return those of the game's columns in which some side has a value."""
    facts = [score.facts for score in scores]
    return [column for column in game.columns() if any(map(column.value, facts))]


def percent(chance: float) -> int:
    """Simulation cannot show that anything is certain."""
    return min(99, max(1, round(chance * 100)))
