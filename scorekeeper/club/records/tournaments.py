"""A tournament, with its matches and its standings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from engine.tournament.format import Shape
from engine.tournament.schedule import Section
from engine.tournament.stages.qualifying import Prospect
from scorekeeper.club.records.matches import Match
from scorekeeper.club.records.notices import Notices
from scorekeeper.club.records.round_names import round_name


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
    best_of: int = 1
    wins: tuple[int, int] = (0, 0)
    """In a series, the games that each of ``seats`` has won so far."""

    @property
    def round_name(self) -> str:
        return round_name(self.section, self.round, self.match.rounds_to_final)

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
    rounds_to_final: int | None = None
    best_of: int = 1

    @property
    def round_name(self) -> str:
        return round_name(self.section, self.round, self.rounds_to_final)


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
    team: str | None = None
    prospect: Prospect | None = None
    """Whether they reach the second stage, if there is one."""
    xeris_known: bool = False
    """Whether any of their rounds was entered with its xeris."""

    @property
    def label(self) -> str:
        """What the entrant is called: its team's name, or else its players'."""
        return self.team or self.name


class Forecast(NamedTuple):
    """The size of a tournament if everyone comes. Results decide how much is played."""

    fewest_matches: int
    most_matches: int
    fewest_minutes: int
    most_minutes: int
    minutes_a_match: int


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
    teams: Mapping[str, str] = field(default_factory=dict)
    """The team name of each entrant that has one."""
    settings: Mapping[str, object] = field(default_factory=dict)
    """What the organiser chose, with the target and the most rounds. ``options`` has defaults."""
    stage: int = 1
    """The latest stage to have been drawn."""
    stages: int = 1
    first_stage: tuple[Rank, ...] = ()
    """The ranking on the first stage alone. Once a second is drawn, ``ranks`` run through both."""
    forecast: Forecast | None = None
    """It is given until the first draw."""

    def label(self, name: str | None) -> str:
        """Return what the entrant with this name is called: its team's name, if it has one."""
        return self.teams.get(name or "", name or "")
