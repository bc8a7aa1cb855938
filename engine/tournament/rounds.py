"""The schedule of a format that is drawn one round at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import permutations
from typing import TypeAlias

from engine.tournament.facts import Draw, Facts
from engine.tournament.outcome_lookup import OutcomeLookup
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import Fixture, Rest, Schedule, Section

Meetings: TypeAlias = defaultdict[Entrant, Counter[Entrant]]


def drawn_rounds(facts: Facts, rest_points: Fraction = Fraction(0)) -> Schedule:
    """Return the matches and rests of the rounds that have been drawn so far."""
    lookup = OutcomeLookup(facts)
    fixtures: list[Fixture] = []
    rests: list[Rest] = []
    for number, draw in enumerate(facts.draws, 1):
        fixtures += [
            lookup.fixture(f"R{number}.{place}", Section.MAIN, number, place, sides, draw=number)
            for place, sides in enumerate(draw.matches, 1)
        ]
        rests += [Rest(number, entrant, rest_points) for entrant in draw.resting]
        rests += [Rest(number, *bye, requested=True) for bye in draw.requested_byes]
    return Schedule(fixtures, rests=rests)


def opponents(draws: Iterable[Draw]) -> Meetings:
    """Count how often each entrant has been drawn against each other one, played or not."""
    met: Meetings = defaultdict(Counter)
    for draw in draws:
        for match in draw.matches:
            for side, other_side in permutations(match, 2):
                for entrant in side:
                    for other in other_side:
                        met[entrant][other] += 1
    return met


def times_together(sets: Iterable[Sequence[Entrant]]) -> Meetings:
    """Count how often each entrant has been in one of these sets with each other one."""
    met: Meetings = defaultdict(Counter)
    for members in sets:
        for entrant, other in permutations(members, 2):
            met[entrant][other] += 1
    return met
