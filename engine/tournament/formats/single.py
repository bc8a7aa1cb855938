"""Single elimination."""

from engine.tournament.facts import Facts, Options
from engine.tournament.format import Format, Shape
from engine.tournament.formats.first_match_losers import consolation_slots, plan_consolation
from engine.tournament.knockout import (
    knockout_defaults,
    main_knockout,
    plan_main_knockout,
    with_consolation,
)
from engine.tournament.match_counts import PlannedRound
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import Schedule
from engine.tournament.seeding import seeded_slots
from engine.tournament.standings import Standing, rank_by_exit


class Single(Format):
    """A knockout in which one loss puts an entrant out."""

    shape = Shape.TREE

    def defaults(self, entrants: int) -> Options:
        return knockout_defaults()

    def schedule(self, facts: Facts) -> Schedule:
        main = main_knockout(facts, seeded_slots([(entrant,) for entrant in facts.entrants]))
        if not facts.options["consolation"]:
            return main
        return with_consolation(facts, main, consolation_slots(main), first_round=2)

    def standings(self, facts: Facts, schedule: Schedule) -> list[Standing]:
        return rank_by_exit(facts, schedule)

    def leaders(self, facts: Facts, schedule: Schedule) -> list[Entrant]:
        still_in = [entrant for entrant in facts.entrants if entrant not in schedule.exits]
        return still_in or super().leaders(facts, schedule)

    def plan(self, options: Options, entrants: int, *, longest: bool) -> list[PlannedRound]:
        plan = plan_main_knockout(options, entrants)
        if options["consolation"]:
            plan += plan_consolation(entrants, options["best_of"], longest=longest)
        return plan
