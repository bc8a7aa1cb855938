"""The interface of a stage whose places are earned in the stage before it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from engine.tournament.facts import Facts, Options
from engine.tournament.match_counts import PlannedRound
from engine.tournament.outcomes import Side
from engine.tournament.schedule import PlaceIn, Schedule
from engine.tournament.standings import SortKey

SECOND = 2

FinishingOrder: TypeAlias = Mapping[int | None, Sequence[Side | PlaceIn]]
"""For each group, or for None if there are no groups, those who may go on, best first.

While a group is still being played, it lists the places themselves.
"""


class SecondStage(ABC):
    """A stage for the best `places` of each group, or of all the entrants if there are no groups.

    If it is `shown_early`, its matches are in the schedule before it is drawn.
    """

    shown_early = False

    def __init__(self, places: int) -> None:
        self.places = places

    @abstractmethod
    def schedule(
        self, facts: Facts, order: FinishingOrder, first_round: int, *, drawn: bool
    ) -> Schedule:
        """Return this stage's matches, with its rounds numbered from `first_round`."""

    @abstractmethod
    def final_places(self, schedule: Schedule) -> SortKey:
        """Return the key that sorts the rows of the first stage into final places."""

    @abstractmethod
    def plan(self, options: Options, entrants: int) -> list[PlannedRound]:
        """Count the pairings of each round, in a tournament with this many entrants in all."""
