"""A single-elimination tree and its consolation, whether it is a whole format or a second stage."""

from collections.abc import Sequence
from math import inf

from engine.tournament.bracket import Bracket, in_pairs
from engine.tournament.facts import Facts, Options
from engine.tournament.match_counts import PlannedRound
from engine.tournament.schedule import KnockoutRound, Schedule, Section, Slot
from engine.tournament.seeding import bracket_width


def knockout_defaults() -> Options:
    """Return the options of a knockout. A `final_best_of` of 0 stands for the same as `best_of`."""
    return Options(best_of=1, final_best_of=0, third_place=False, consolation=False)


def main_knockout(
    facts: Facts, slots: Sequence[Slot], first_round: int = 1, stage: int = 1
) -> Schedule:
    """Return the knockout that starts from these slots, with its match for third place."""
    bracket, number, best_of = Bracket(facts), first_round, facts.options["best_of"]
    while len(slots) > 2:
        to_final = _rounds_to_final(slots)
        this_round = KnockoutRound(Section.WINNERS, number, best_of, to_final, stage)
        slots, losers = bracket.play(this_round, in_pairs(slots), depth=number)
        bracket.eliminate(losers, depth=number)
        number += 1
        if to_final == 1 and facts.options["third_place"]:
            for_third = KnockoutRound(Section.THIRD_PLACE, number, best_of, None, stage)
            third = bracket.knock_out(for_third, in_pairs(losers), depth=number)
            bracket.eliminate(third, depth=number + 1)
    final = KnockoutRound(Section.FINAL, number, facts.options["final_best_of"], 0, stage)
    bracket.knock_out(final, in_pairs(slots), depth=number + 2)
    return bracket.schedule()


def with_consolation(
    facts: Facts, main: Schedule, slots: Sequence[Slot], first_round: int, stage: int = 1
) -> Schedule:
    """Add a consolation beside a knockout. In each round the main matches get tables first."""
    if len(slots) < 2:
        return main
    bracket, number, best_of = Bracket(facts), first_round, facts.options["best_of"]
    while len(slots) > 1:
        to_final = _rounds_to_final(slots)
        this_round = KnockoutRound(Section.CONSOLATION, number, best_of, to_final, stage)
        slots = bracket.knock_out(this_round, in_pairs(slots), depth=number)
        number += 1
    extra = bracket.schedule()
    return main._replace(
        fixtures=sorted([*main.fixtures, *extra.fixtures], key=lambda fixture: fixture.round),
        tree=[*main.tree, *extra.tree],
        consolation={entrant: extra.exits.get(entrant, inf) for entrant in extra.tree[0].entrants},
    )


def plan_main_knockout(options: Options, entrants: int) -> list[PlannedRound]:
    """Plan a knockout with its final and its match for third place."""
    if entrants < 2:
        return []
    *earlier, final = plan_tree(entrants, options["best_of"])
    for_third = [final] if options["third_place"] and entrants >= 4 else []
    return [*earlier, *for_third, final._replace(best_of=options["final_best_of"])]


def plan_tree(entrants: int, best_of: int, first_round: int = 1) -> list[PlannedRound]:
    """Plan a plain knockout tree. The byes are all in its first round."""
    plan: list[PlannedRound] = []
    while entrants > 1:
        going_on = bracket_width(entrants) // 2
        plan.append(PlannedRound(first_round + len(plan), entrants - going_on, best_of))
        entrants = going_on
    return plan


def _rounds_to_final(slots: Sequence[Slot]) -> int:
    return len(slots).bit_length() - 2
