"""Fills the consolation of a single knockout with those who lose the first match that they play.

After a bye or a walkover, that match comes in a later round. So that the consolation can start
before all its entrants are known, it has one slot for each set of entrants of whom at most one can
end up in it: the two sides of a first-round match, or those with byes into one second-round match.
A slot that none of them takes becomes a bye.
"""

from engine.tournament.knockout import plan_tree
from engine.tournament.match_counts import PlannedRound
from engine.tournament.outcomes import Played, Side
from engine.tournament.schedule import BYE, LoserOf, Schedule, Section, Slot, WinnerOf
from engine.tournament.seeding import bracket_width, seed_order, seeded_slots


def consolation_slots(main: Schedule) -> list[Slot]:
    """Return the consolation's first round from top to bottom."""
    slot_of = _slot_of_each(main)
    seeds: list[Slot] = []
    for candidates in _candidates(main):
        seeds.append(next((slot_of[side] for side in candidates if side in slot_of), BYE))
    return seeded_slots(seeds)


def plan_consolation(entrants: int, best_of: int, *, longest: bool) -> list[PlannedRound]:
    """Plan the consolation. It is longest if all who had a bye lose their first match."""
    width = bracket_width(entrants)
    byes, second_round = width - entrants, width // 4
    after_byes = min(byes, second_round) if longest else max(byes - second_round, 0)
    return plan_tree(entrants - width // 2 + after_byes, best_of, 3 if after_byes else 2)


def _candidates(main: Schedule) -> list[list[Side]]:
    """List who may take each slot, from the top seed down. Those who had byes come first."""
    first, *later = (each for each in main.tree if each.round.section is not Section.THIRD_PLACE)
    had_a_bye = {slot for pair in first.slots if BYE in pair for slot in pair} - {BYE}
    after_byes = [had_a_bye.intersection(pair) for each in later[:1] for pair in each.slots]
    worse_seeds = seed_order(2 * len(first.slots))[1::2]
    by_seed = sorted(zip(worse_seeds, first.slots, strict=True))
    sets = [*filter(None, after_byes), *(pair for _, pair in by_seed if BYE not in pair)]
    return [[slot for slot in slots if isinstance(slot, tuple)] for slots in sets]


def _slot_of_each(main: Schedule) -> dict[Side, Slot]:
    """Return the slot of each side that is in the consolation, or may yet be."""
    played = {fixture.series for fixture in main.fixtures if isinstance(fixture.outcome, Played)}
    pairings = main.pairings
    for_third = [each for each in pairings if each.section is Section.THIRD_PLACE]
    busy = {slot for each in for_third if isinstance(each.winner, WinnerOf) for slot in each.slots}
    slots: dict[Side, Slot] = {}
    settled: set[Side] = set()
    for pairing in (each for each in pairings if each.section is not Section.THIRD_PLACE):
        for side in pairing.slots:
            if not isinstance(side, tuple) or side in settled:
                continue
            if isinstance(pairing.winner, WinnerOf):
                slots[side] = LoserOf(pairing.key)
            elif pairing.key in played:
                settled.add(side)
                if side == pairing.loser:
                    # A beaten semi-finalist plays for third place first.
                    slots[side] = LoserOf(pairing.key) if side in busy else side
    return slots
