"""Chooses the figures that a score sheet shows, for both the terminal and the pages."""

from collections.abc import Iterable

from engine.chances import percentages
from scorekeeper.club.records.matches import Match, Score
from scorekeeper.games.interface import Column, Game


def columns_for(game: Game, scores: Iterable[Score]) -> list[Column]:
    """Return those of the game's columns in which some side has a value."""
    facts = [score.facts for score in scores]
    return [column for column in game.columns() if any(map(column.value, facts))]


def percent_to_win(match: Match) -> dict[str, int]:
    """Return each side's chance in whole percentages, which are rounded together to add up."""
    chances = match.chances()
    return dict(zip(chances, percentages([*chances.values()]), strict=True))
