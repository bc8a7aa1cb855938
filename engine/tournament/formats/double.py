"""Double elimination: out after two losses."""

from engine.tournament.bracket import Bracket, in_pairs, seeded_slots
from engine.tournament.facts import Facts, Options
from engine.tournament.formats.single import Single
from engine.tournament.schedule import BYE, Schedule, Section, Slot, Status


class Double(Single):
    """Ranked like a single knockout; depth is the losers' round in which an entrant went out."""

    def defaults(self, entrants: int) -> Options:
        return Options(best_of=1)

    def schedule(self, facts: Facts) -> Schedule:
        bracket, number = Bracket(facts), 1
        first_round = in_pairs(seeded_slots(facts.entrants))
        unbeaten, beaten = bracket.play(Section.WINNERS, number, first_round, depth=1)
        while len(unbeaten) > 1:
            number += 1
            thinning, joining = 2 * number - 3, 2 * number - 2
            unbeaten, drops = bracket.play(Section.WINNERS, number, in_pairs(unbeaten), joining)
            beaten = bracket.knock_out(Section.LOSERS, thinning, in_pairs(beaten), thinning)
            pairs = list(zip(_crossed(drops, number), beaten, strict=True))
            beaten = bracket.knock_out(Section.LOSERS, joining, pairs, joining)
        _finals(bracket, number + 1, unbeaten[0], beaten[0], depth=2 * number)
        return bracket.schedule()


def _crossed(drops: list[Slot], number: int) -> list[Slot]:
    """Send a round's losers to the far side from those they beat, by a new route each round."""
    if number % 2 == 0:
        drops = drops[::-1]
    half = len(drops) // 2
    return drops[half:] + drops[:half] if number % 4 in (3, 0) else drops


def _finals(bracket: Bracket, number: int, unbeaten: Slot, challenger: Slot, depth: int) -> None:
    (winner,), (loser,) = bracket.play(Section.FINAL, number, [(unbeaten, challenger)], depth)
    if winner is BYE or loser is BYE:
        return
    if winner == challenger:
        bracket.knock_out(Section.FINAL, number + 1, [(winner, loser)], depth)
    else:
        status = Status.SPARE if winner == unbeaten else Status.IF_NEEDED
        bracket.reserve(Section.FINAL, number + 1, (winner, loser), status)
        bracket.eliminate([loser], depth)
