"""A player, and the figures of their matches."""

import datetime
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.match import Verdict
from scorekeeper.club.records.matches import Match
from scorekeeper.club.records.notices import Notices


@dataclass(frozen=True)
class Player:
    """A member of the club."""

    name: str
    played: int
    """Finished matches, in every game."""
    notices: Notices = field(default=Notices(), compare=False)


class Record(NamedTuple):
    """How a player has done against, or beside, someone."""

    name: str
    won: int
    drawn: int
    lost: int


class RatingPoint(NamedTuple):
    """A player's rating after one match."""

    date: datetime.date
    match: int
    rating: float


@dataclass(frozen=True)
class Profile:
    """A player's figures in one game."""

    name: str
    rules: str
    played: int
    won: int
    drawn: int
    lost: int
    points_for: int
    points_against: int
    xeris: int
    xeri_rate: float | None
    """Xeris a round, over the rounds whose entries tell how many there were."""
    rating: float | None
    form: tuple[Verdict, ...]
    """The latest matches, oldest first."""
    opponents: tuple[Record, ...]
    partners: tuple[Record, ...]
    """Best first."""
    history: tuple[RatingPoint, ...] = ()
    """Oldest first."""
    xeri_rounds: int = 0
    """This and the next three mean the same as in ``Standing``."""
    average_place: float | None = None
    rounds_won: int | None = None
    penalty_points: int | None = None
    others: tuple[str, ...] = ()
    """The other games that they have finished matches in."""

    @property
    def xeris_known(self) -> bool:
        """Whether any of their rounds was entered with its xeris."""
        return self.xeri_rounds > 0


class Rival(NamedTuple):
    """A player or a partnership, and how often it finished ahead of the other."""

    name: str
    won: int


@dataclass(frozen=True)
class Versus:
    """How two players or partnerships have done against each other in one game."""

    rules: str
    sides: tuple[Rival, Rival]
    played: int
    drawn: int
    matches: tuple[Match, ...]
    """The latest few, newest first."""
    others: tuple[str, ...]
    """The other games in which they have met."""
