"""Single elimination."""

from engine.tournament.bracket import Bracket, in_pairs, seeded_slots
from engine.tournament.facts import Facts, Options
from engine.tournament.format import Format, Shape
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import Schedule, Section, Slot
from engine.tournament.standings import Standing, rank_by_exit


class Single(Format):
    shape = Shape.TREE

    def defaults(self, entrants: int) -> Options:
        return Options(best_of=1, third_place=False)

    def schedule(self, facts: Facts) -> Schedule:
        return single_elimination(facts, seeded_slots(facts.entrants))

    def standings(self, facts: Facts, schedule: Schedule) -> list[Standing]:
        return rank_by_exit(facts, schedule)

    def leaders(self, facts: Facts, schedule: Schedule) -> list[Entrant]:
        still_in = [entrant for entrant in facts.entrants if entrant not in schedule.exits]
        return still_in or super().leaders(facts, schedule)


def single_elimination(facts: Facts, slots: list[Slot], first_round: int = 1) -> Schedule:
    bracket, number = Bracket(facts), first_round
    while len(slots) > 2:
        for_third = len(slots) == 4 and facts.options["third_place"]
        slots, losers = bracket.play(Section.WINNERS, number, in_pairs(slots), depth=number)
        bracket.eliminate(losers, depth=number)
        number += 1
        if for_third:
            third = bracket.knock_out(Section.THIRD_PLACE, number, in_pairs(losers), number)
            bracket.eliminate(third, depth=number + 1)
    bracket.knock_out(Section.FINAL, number, in_pairs(slots), depth=number + 2)
    return bracket.schedule()
