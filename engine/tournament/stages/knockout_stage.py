"""A knockout for the best of a first stage, and perhaps a consolation for the rest."""

from collections.abc import Mapping
from math import inf

from engine.tournament.facts import Facts, Options
from engine.tournament.knockout import (
    knockout_defaults,
    main_knockout,
    plan_main_knockout,
    plan_tree,
    with_consolation,
)
from engine.tournament.match_counts import PlannedRound
from engine.tournament.schedule import BYE, PlaceIn, Schedule, Slot
from engine.tournament.second_stage import SECOND, FinishingOrder, SecondStage
from engine.tournament.seeding import seeded_slots, slots_keeping_groups_apart
from engine.tournament.standings import SortKey, Standing


class KnockoutStage(SecondStage):
    """A knockout seeded by standing. A place that nobody is left to take becomes a bye.

    Each place leads to a fixed slot, so a correction moves only those whose places it changes.
    """

    def schedule(
        self, facts: Facts, order: FinishingOrder, first_round: int, *, drawn: bool
    ) -> Schedule:
        best = [PlaceIn(group, place) for place in range(1, self.places + 1) for group in order]
        main = main_knockout(facts, self._slots(best, order), first_round, SECOND)
        if not (drawn and facts.options["consolation"]):
            return main
        others = [
            PlaceIn(group, place)
            for group, listed in order.items()
            for place in range(self.places + 1, len(listed) + 1)
        ]
        slots = self._slots(sorted(others, key=lambda seed: seed.place), order)
        return with_consolation(facts, main, slots, first_round, SECOND)

    def final_places(self, schedule: Schedule) -> SortKey:
        """Rank the knockout first, then the consolation, and then the rest as they stood."""
        through = set(schedule.tree[0].entrants)

        def progress(row: Standing) -> tuple[float, float]:
            if row.entrant in through:
                return 0, -schedule.exits.get(row.entrant, inf)
            if row.entrant in schedule.consolation:
                return 1, -schedule.consolation[row.entrant]
            return 2, row.rank

        return progress

    def plan(self, options: Options, entrants: int) -> list[PlannedRound]:
        through = min(self.places * options.get("groups", 1), entrants)
        others = entrants - through if options["consolation"] else 0
        return plan_main_knockout(options, through) + plan_tree(others, options["best_of"])

    def _slots(self, seeds: list[PlaceIn], order: FinishingOrder) -> list[Slot]:
        """Return the first round from top to bottom, with those who have earned their places."""
        slots = seeded_slots(seeds) if None in order else slots_keeping_groups_apart(seeds)
        return [_holder(slot, order) if isinstance(slot, PlaceIn) else slot for slot in slots]


class KnockoutAfterGroups(KnockoutStage):
    """A knockout that is shown from the start, so that each group can see where its places lead."""

    shown_early = True


def cut_defaults() -> Options:
    """Return the options of a format that may end with a cut. A `cut` of 0 stands for none."""
    return Options(cut=0) | knockout_defaults()


def cut_limits(entrants: int) -> Mapping[str, range]:
    """Return the range of a cut among this many entrants."""
    return {"cut": range(2, entrants + 1)}


def after_the_cut(options: Options) -> SecondStage | None:
    """Return the knockout that follows the cut, if there is a cut."""
    return KnockoutStage(options["cut"]) if options["cut"] else None


def _holder(seed: PlaceIn, order: FinishingOrder) -> Slot:
    listed = order[seed.group]
    return listed[seed.place - 1] if seed.place <= len(listed) else BYE
