"""What the live pages are told about the club."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from scorekeeper.club.records.matches import Match
from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.club.records.whereabouts import Whereabouts

LogPosition = tuple[int, datetime]
"""A place in the log. The time tells it from the same id in a restored backup."""


class RecentChanges(NamedTuple):
    position: LogPosition | None
    scored: frozenset[int] = frozenset()
    """The matches that took a round and play on. That changes no other match and no standings."""
    anything_else: bool = False


class CurrentTournament(NamedTuple):
    tournament: Tournament
    """It has its open matches and its standings."""
    entrants: Sequence[Whereabouts]


class CurrentPlay(NamedTuple):
    tournaments: tuple[CurrentTournament, ...]
    """Those that are being played or have just ended, newest first."""
    friendlies: tuple[Match, ...]


class CurrentPlayer(NamedTuple):
    name: str
    tournaments: tuple[CurrentTournament, ...]
    """The current ones that the player is entered in, each with that one entrant."""
    open_matches: tuple[Match, ...]


class Results(NamedTuple):
    matches: tuple[Match, ...]
    page: int
    has_older: bool


class Tables(NamedTuple):
    """The tables at which a tournament is played."""

    tournament: str
    tournament_id: int
    numbers: range


class LastWrite(NamedTuple):
    """The change in the log that wrote the last line of a score sheet."""

    change: int
    at: datetime


class ScoredMatch(NamedTuple):
    match: Match
    written: LastWrite | None
    tournament_id: int | None
    rematch: int | None
    """Once a friendly is over, the open match among the same sides, if there is one."""


class Friendlies(NamedTuple):
    playing: tuple[Match, ...]
    ended: tuple[Match, ...]
    """The latest match of each set of sides that is not playing now, newest first."""
