"""A player, and the figures of their matches."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.match import Verdict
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
