"""A season, its nights and its table."""

from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from engine.season import NightScore as NightScore
from scorekeeper.club.records.notices import Notices


class Placings(NamedTuple):
    """A night that is yet to be stored, with its sides as typed, best first."""

    name: str
    date: date | None
    sides: list[str]


@dataclass(frozen=True)
class Night:
    name: str
    date: date | None
    is_tournament: bool
    """Otherwise only its placings are known."""
    finished: bool
    """A night gives points only once it is finished."""
    winners: tuple[str, ...]


@dataclass(frozen=True)
class SeasonRank:
    rank: int
    name: str
    points: Fraction
    nights: tuple[NightScore | None, ...]
    """One for each night of the season. It is ``None`` where they have no place."""


@dataclass(frozen=True)
class Season:
    name: str
    points: tuple[int, ...]
    attend: int
    best: int | None
    nights: tuple[Night, ...]
    rows: tuple[SeasonRank, ...]
    notices: Notices = field(default=Notices(), compare=False)
