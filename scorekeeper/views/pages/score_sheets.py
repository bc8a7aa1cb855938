"""Helps the templates with a match's score sheet and its slip."""

from scorekeeper.club.records.matches import Match
from scorekeeper.games.interface import Column
from scorekeeper.views.breakdown import columns_for

_BLANK_ROUNDS = 10


def columns_in_use(match: Match) -> list[Column]:
    return columns_for(match.game, (score for line in match.rounds for score in line.scores))


def rounds_to_fill(match: Match) -> range:
    """Return the numbers of a slip's blank rounds. A limit on rounds gets one more, for a tie."""
    played, limit = len(match.rounds), match.terms.max_rounds
    blank = min(_BLANK_ROUNDS, max(limit - played, 0) + 1) if limit else _BLANK_ROUNDS
    return range(played + 1, played + 1 + blank)
