"""Double elimination."""

from engine.tournament.bracket import Bracket, in_pairs
from engine.tournament.facts import Facts, Options
from engine.tournament.formats.single import Single
from engine.tournament.knockout import plan_tree
from engine.tournament.match_counts import PlannedRound
from engine.tournament.schedule import BYE, KnockoutRound, Schedule, Section, Slot, Status
from engine.tournament.seeding import bracket_width, seeded_slots


class Double(Single):
    """A knockout in which two losses put an entrant out.

    Entrants are ranked by the round of the losers' bracket in which they went out. Those rounds
    alternate: in an odd one the losers play each other, and in an even one they meet those who have
    just dropped from the winners' bracket.
    """

    def defaults(self, entrants: int) -> Options:
        return Options(best_of=1, final_best_of=0)

    def schedule(self, facts: Facts) -> Schedule:
        bracket, number, best_of = Bracket(facts), 1, facts.options["best_of"]

        def winners(number: int) -> KnockoutRound:
            return KnockoutRound(Section.WINNERS, number, best_of)

        def losers(number: int) -> KnockoutRound:
            return KnockoutRound(Section.LOSERS, number, best_of)

        first_round = in_pairs(seeded_slots([(entrant,) for entrant in facts.entrants]))
        unbeaten, beaten = bracket.play(winners(number), first_round, depth=1)
        while len(unbeaten) > 1:
            number += 1
            odd, even = 2 * number - 3, 2 * number - 2
            unbeaten, drops = bracket.play(winners(number), in_pairs(unbeaten), depth=even)
            beaten = bracket.knock_out(losers(odd), in_pairs(beaten), depth=odd)
            pairs = list(zip(_crossed(drops, number), beaten, strict=True))
            beaten = bracket.knock_out(losers(even), pairs, depth=even)
        final = KnockoutRound(Section.FINAL, number + 1, facts.options["final_best_of"], 0)
        _add_finals(bracket, final, unbeaten[0], beaten[0], depth=2 * number)
        return bracket.schedule()

    def plan(self, options: Options, entrants: int, *, longest: bool) -> list[PlannedRound]:
        best_of = options["best_of"]
        plan = plan_tree(entrants, best_of)
        number, beaten, drops = 2, plan[0].pairings, bracket_width(entrants) // 4
        while drops:
            plan.append(PlannedRound(number, max(beaten - drops, 0), best_of))
            plan.append(PlannedRound(number + 1, min(beaten, drops), best_of))
            number, beaten, drops = number + 2, drops, drops // 2
        finals = range(number, number + (2 if longest else 1))
        return plan + [PlannedRound(final, 1, options["final_best_of"]) for final in finals]


def _crossed(drops: list[Slot], number: int) -> list[Slot]:
    """Send a round's losers to the far side from those they beat, by a new route each round."""
    if number % 2 == 0:
        drops = drops[::-1]
    half = len(drops) // 2
    return drops[half:] + drops[:half] if number % 4 in (3, 0) else drops


def _add_finals(
    bracket: Bracket, final: KnockoutRound, unbeaten: Slot, challenger: Slot, depth: int
) -> None:
    """Add the final, and a second one that is played only if the unbeaten side loses the first."""
    (winner,), (loser,) = bracket.play(final, [(unbeaten, challenger)], depth)
    if winner is BYE or loser is BYE:
        return
    second_final = final._replace(number=final.number + 1)
    if winner == challenger:
        bracket.knock_out(second_final, [(winner, loser)], depth)
    else:
        status = Status.SPARE if winner == unbeaten else Status.IF_NEEDED
        bracket.reserve(second_final, (winner, loser), status)
        bracket.eliminate([loser], depth)
