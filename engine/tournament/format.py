"""The interface that every format implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import StrEnum

from engine.tournament.facts import Draw, Facts, Options
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import Schedule
from engine.tournament.standings import Standing

MOST_ENTRANTS = 16_384
MOST_IN_A_LEAGUE = 256


class Shape(StrEnum):
    TREE = "tree"
    CROSS_TABLE = "cross-table"  # one for each group, then a tree if the schedule has nodes
    ROUNDS = "rounds"


class Format(ABC):
    """A format holds no state. The facts it is given have every default filled in."""

    shape: Shape
    least_entrants = 2
    most_entrants = MOST_ENTRANTS
    tiebreaks: tuple[str, ...] = ()  # those on offer
    late_entry = False
    paired_by_hand = False
    partners_drawn = False  # people enter alone and a side is two of them
    many_sided = False  # a match may seat more than two sides

    @abstractmethod
    def defaults(self, entrants: int) -> Options:
        """Every option that the format takes, with its value for a field of this size."""

    def limits(self, options: Options, entrants: int) -> Mapping[str, range]:
        """The options whose range depends on the size of the field."""
        return {}

    def draws(self, options: Options) -> int:
        """How many draws the whole tournament takes."""
        return 1

    def draw(self, facts: Facts, schedule: Schedule, *, allow_rematch: bool) -> Draw:
        return Draw()

    @abstractmethod
    def schedule(self, facts: Facts) -> Schedule:
        """Called only after the first draw."""

    @abstractmethod
    def standings(self, facts: Facts, schedule: Schedule) -> list[Standing]: ...

    def leaders(self, facts: Facts, schedule: Schedule) -> list[Entrant]:
        """Those who rank first."""
        return [row.entrant for row in self.standings(facts, schedule) if row.rank == 1]

    def group_standings(self, facts: Facts, schedule: Schedule) -> dict[int, list[Standing]]:
        return {}
