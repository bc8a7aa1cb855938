"""Where an entrant of a tournament is now, or what they are waiting for."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Activity(Enum):
    AT_TABLE = auto()
    QUEUED = auto()
    """The match is ready, and waits for a free table."""
    SITTING_OUT = auto()
    AWAITING_MATCH = auto()
    """The next match is in the schedule, but its opponent is still unknown or busy."""
    AWAITING_DRAW = auto()
    DONE = auto()
    """There is nothing left for the entrant to play."""
    KNOCKED_OUT = auto()
    WITHDRAWN = auto()
    CHAMPION = auto()


class AwaitedMatch(NamedTuple):
    """The match whose winner, or else whose loser, is the next opponent."""

    for_winner: bool
    id: int
    table: int | None
    sides: tuple[str, ...]
    """This is empty while that match is itself waiting for a side."""


@dataclass(frozen=True)
class Whereabouts:
    entrant: str
    activity: Activity
    match: int | None = None
    """The entrant's current or next match."""
    table: int | None = None
    place_in_queue: int | None = None
    opponents: tuple[str, ...] = ()
    awaited: AwaitedMatch | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether the entrant is still in the tournament, but has no match to play now."""
        return self.activity in _WAITING


_WAITING = (Activity.SITTING_OUT, Activity.AWAITING_MATCH, Activity.AWAITING_DRAW, Activity.DONE)
