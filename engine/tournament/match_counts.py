"""Counts the matches that a tournament will take, without drawing it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil, gcd
from typing import NamedTuple

from engine.tournament.series import wins_needed


class PlannedRound(NamedTuple):
    """Pairings that can be played side by side, together with any others of the same `number`."""

    number: int
    pairings: int
    best_of: int = 1


class UnequalGames(NamedTuple):
    """Some will play `fewest` matches and some `most`. A multiple of `fair_rounds` evens them."""

    fewest: int
    most: int
    fair_rounds: int


class Forecast(NamedTuple):
    """The size of a whole tournament if everyone turns up.

    The rounds are matches played one after another, so they measure its length. The fewest and the
    most differ where results decide how much is played, as in a series.
    """

    fewest_matches: int = 0
    most_matches: int = 0
    fewest_rounds: int = 0
    most_rounds: int = 0
    unequal_games: UnequalGames | None = None


def matches_and_rounds(
    plan: Iterable[PlannedRound], tables: int | None, *, longest: bool
) -> tuple[int, int]:
    """Count a plan's matches, and how many must follow one another on this many tables."""
    matches, in_sequence = Counter[int](), Counter[int]()
    for number, pairings, best_of in plan:
        if pairings:
            games = best_of if longest else wins_needed(best_of)
            matches[number] += pairings * games
            in_sequence[number] = max(in_sequence[number], games)
    rounds = sum(
        max(in_sequence[n], ceil(count / (tables or count))) for n, count in matches.items()
    )
    return matches.total(), rounds


def equal_rounds(rounds: int, pairings: int) -> list[PlannedRound]:
    """Plan this many rounds of the same size."""
    return [PlannedRound(number, pairings) for number in range(1, rounds + 1)]


def one_after_another(
    first: Sequence[PlannedRound], second: Iterable[PlannedRound]
) -> list[PlannedRound]:
    """Join two plans, so that the second starts when the first has ended."""
    last = max((each.number for each in first), default=0)
    return [*first, *(each._replace(number=last + each.number) for each in second)]


def unequal_games(entrants: int, rounds: int, per_match: int) -> UnequalGames | None:
    """Say how the games fall if they are uneven, where a match seats `per_match` entrants."""
    seats = entrants - entrants % per_match
    fewest, extra = divmod(rounds * seats, entrants)
    return UnequalGames(fewest, fewest + 1, entrants // gcd(entrants, seats)) if extra else None
