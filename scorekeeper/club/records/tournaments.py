"""A tournament, with its matches and its standings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from engine.tournament.format import Shape
from engine.tournament.schedule import Section
from scorekeeper.club.records.matches import Match
from scorekeeper.club.records.notices import Notices


class Seat(NamedTuple):
    """One side of a pairing. It has a name, or says what it waits for, or with neither is a bye."""

    name: str | None = None
    awaits: str | None = None

    @property
    def is_bye(self) -> bool:
        return self.name is None and self.awaits is None


@dataclass(frozen=True)
class Fixture:
    """A match and its place in the schedule. Until it has both its sides, only ``seats`` tell."""

    match: Match
    seats: tuple[Seat, ...]
    section: Section
    round: int
    position: int
    group: int | None
    game: int
    """Its number in a series."""

    @property
    def table(self) -> int | None:
        """The number of its table, or ``None`` while it is in the queue."""
        return self.match.placing and self.match.placing.table


@dataclass(frozen=True)
class Pairing:
    """A node of a knockout tree. A bye has no matches, and a series several."""

    section: Section
    round: int
    position: int
    seats: tuple[Seat, Seat]
    wins: tuple[int, int]
    winner: Seat
    fixtures: tuple[Fixture, ...]


class Rest(NamedTuple):
    """An entrant who sits out a round, and the points that they get for it."""

    round: int
    name: str
    points: Fraction


@dataclass(frozen=True)
class Rank:
    """One row of a tournament's standings."""

    rank: int
    name: str
    score: Fraction
    played: int
    won: int
    drawn: int
    lost: int
    points_for: int
    points_against: int
    xeris: int
    tiebreaks: Mapping[str, Fraction | None]
    """In the order in which they apply; ``None`` where one was skipped."""
    decided_by: str | None
    """The tie-break that put this row below the one above."""
    withdrawn: bool


@dataclass(frozen=True)
class Tournament:
    """A tournament as it stands. Only ``show`` fills in every field that has a default."""

    name: str
    format: str
    shape: Shape
    rules: str
    options: Mapping[str, object]
    entrants: tuple[str, ...]
    """By seed, the withdrawn included."""
    started: bool
    due: bool
    """Whether ``next`` would make a draw."""
    finished: bool
    winner: str | None
    fixtures: tuple[Fixture, ...] = ()
    tree: tuple[Pairing, ...] = ()
    rests: tuple[Rest, ...] = ()
    ranks: tuple[Rank, ...] = ()
    groups: Mapping[int, tuple[Rank, ...]] = field(default_factory=dict)
    notices: Notices = field(default=Notices(), compare=False)
