"""Helps the templates with a match's score sheet, its slip and its form."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine.cards import Card, Rank
from scorekeeper.club.records.matches import Match
from scorekeeper.games.interface import Column, Field, Game
from scorekeeper.views.breakdown import columns_for

_BLANK_ROUNDS = 10
_ANY_NUMBER = 99


class Wording(NamedTuple):
    """How a script writes a field's value into an entry; ``#`` stands for the number."""

    one: str
    many: str


def columns_in_use(match: Match) -> list[Column]:
    return columns_for(match.game, (score for line in match.rounds for score in line.scores))


def rounds_to_fill(match: Match) -> range:
    """Return the numbers of a slip's blank rounds. A limit on rounds gets one more, for a tie."""
    played, limit = len(match.rounds), match.terms.max_rounds
    blank = min(_BLANK_ROUNDS, max(limit - played, 0) + 1) if limit else _BLANK_ROUNDS
    return range(played + 1, played + 1 + blank)


def wording(field: Field) -> Wording:
    return Wording(field.typed(1), field.typed(_ANY_NUMBER).replace(str(_ANY_NUMBER), "#"))


def cards_by_rank(game: Game) -> Sequence[Sequence[tuple[Card, int]]]:
    """Return the scoring cards and their points, grouped by rank from the aces down."""
    cards = sorted(
        game.scoring_cards().items(),
        key=lambda each: (each[0].rank is not Rank.ACE, -each[0].rank, each[0].suit),
    )
    return [list(of_rank) for _rank, of_rank in groupby(cards, lambda each: each[0].rank)]
