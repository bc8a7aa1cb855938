"""The interface that every format implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import StrEnum

from engine.tournament.facts import Draw, Facts, Options
from engine.tournament.match_counts import PlannedRound, UnequalGames
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import Schedule
from engine.tournament.second_stage import SecondStage
from engine.tournament.standings import Standing, rank_by_matches

MOST_ENTRANTS = 16_384
MOST_IN_A_LEAGUE = 256
MOST_MATCHES = 262_144  # This is just enough for the largest round robin with the most legs.


class Shape(StrEnum):
    """How a format is laid out. A second stage may add a tree to any of them."""

    TREE = "tree"
    CROSS_TABLE = "cross-table"  # one for each group
    ROUNDS = "rounds"


class Format(ABC):
    """The way in which a tournament's first stage is played, which is often its only stage.

    A format holds no state. The facts that it is given have every default filled in, and hold only
    the first stage's draws.
    """

    shape: Shape
    least_entrants = 2
    most_entrants = MOST_ENTRANTS
    tiebreaks: tuple[str, ...] = ()  # those on offer
    paired_by_hand = False
    partners_drawn = False  # People enter alone, and a side is two of them.
    many_sided = False  # A match may seat more than two sides.

    @property
    def drawn_by_round(self) -> bool:
        """Whether each round has a draw of its own, so that people can come and go between them."""
        return self.shape is Shape.ROUNDS

    @abstractmethod
    def defaults(self, entrants: int) -> Options:
        """Return every option that the format takes, with its value for this many entrants."""

    def with_defaults(self, chosen: Options, entrants: int) -> Options:
        """Return the chosen options, with a value for each one that was left out."""
        options = self.defaults(entrants) | chosen
        if options.get("final_best_of") == 0:
            options["final_best_of"] = options["best_of"]
        if options.get("rank_by") == "points" and "tiebreaks" not in chosen:
            options["tiebreaks"] = tuple(t for t in ("wins", "difference") if t in self.tiebreaks)
        return options

    def limits(self, options: Options, entrants: int) -> Mapping[str, range]:
        """Return the range of each option that depends on the number of entrants."""
        return {}

    def second_stage(self, options: Options) -> SecondStage | None:
        """Return the stage that the best entrants go on to, if these options ask for one."""
        return None

    def draws(self, options: Options) -> int:
        """Return how many draws the first stage takes."""
        return options["rounds"] if self.drawn_by_round else 1

    def draw(self, facts: Facts, schedule: Schedule, *, allow_rematch: bool) -> Draw:
        """Make the next draw. It is empty if the matches follow from the seeds."""
        return Draw()

    @abstractmethod
    def schedule(self, facts: Facts) -> Schedule:
        """Return the matches as they stand. This is called only after the first draw."""

    def standings(self, facts: Facts, schedule: Schedule) -> list[Standing]:
        """Rank all the entrants."""
        return rank_by_matches(facts, facts.entrants, schedule.fixtures)

    def leaders(self, facts: Facts, schedule: Schedule) -> list[Entrant]:
        """Return those who rank first."""
        return [row.entrant for row in self.standings(facts, schedule) if row.rank == 1]

    def group_standings(self, facts: Facts, schedule: Schedule) -> dict[int, list[Standing]]:
        """Return each group's standings by its number, if the format has groups."""
        return {}

    @abstractmethod
    def plan(self, options: Options, entrants: int, *, longest: bool) -> list[PlannedRound]:
        """Count the pairings of each round, for the shortest or the longest way it can go."""

    def unequal_games(self, options: Options, entrants: int) -> UnequalGames | None:
        """Say how the games fall, if some entrants would get fewer and be worse off for it."""
        return None
