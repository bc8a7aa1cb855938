"""Everybody meets everybody, in the order of the Berger tables."""

from collections.abc import Iterator, Sequence

from engine.tournament.entrant_results import results_of
from engine.tournament.facts import Facts, Options
from engine.tournament.format import MOST_IN_A_LEAGUE, Format, Shape
from engine.tournament.outcome_lookup import OutcomeLookup
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import Fixture, Rest, Schedule, Section, Status
from engine.tournament.standings import Standing, rank_by_score
from engine.tournament.tiebreaks import TIEBREAKS

LEAGUE_TIEBREAKS = ("head-to-head", "difference", "points")


class RoundRobin(Format):
    shape = Shape.CROSS_TABLE
    most_entrants = MOST_IN_A_LEAGUE
    tiebreaks = tuple(TIEBREAKS)

    def defaults(self, entrants: int) -> Options:
        return Options(legs=1, tiebreaks=LEAGUE_TIEBREAKS)

    def schedule(self, facts: Facts) -> Schedule:
        return league(OutcomeLookup(facts), facts.entrants, facts.options["legs"])

    def standings(self, facts: Facts, schedule: Schedule) -> list[Standing]:
        results = results_of(facts.entrants, schedule.fixtures)
        return rank_by_score(results, facts.options["tiebreaks"])


def league(
    lookup: OutcomeLookup, entrants: Sequence[Entrant], legs: int, group: int | None = None
) -> Schedule:
    """The first round with an open match is ready, and those after it may be played early."""
    section, prefix = (Section.MAIN, "R") if group is None else (Section.GROUP, f"G{group}.")
    fixtures: list[Fixture] = []
    rests: list[Rest] = []
    current_round = None
    for number, pairs in enumerate(_berger(len(entrants), legs), 1):
        rests += [Rest(number, entrants[min(pair)]) for pair in pairs if len(entrants) in pair]
        for position, pair in enumerate((pair for pair in pairs if len(entrants) not in pair), 1):
            key, sides = f"{prefix}{number}.{position}", tuple((entrants[i],) for i in pair)
            fixture = lookup.fixture(key, section, number, position, sides, group=group)
            if fixture.status is Status.READY:
                current_round = current_round or number
                if number > current_round:
                    fixture = fixture._replace(status=Status.EARLY)
            fixtures.append(fixture)
    return Schedule(fixtures, rests=rests)


def _berger(size: int, legs: int) -> Iterator[list[tuple[int, int]]]:
    """Rounds of (home, away) by index. In an odd field, whoever meets index `size` rests."""
    half = (size + 1) // 2
    circle = 2 * half - 1
    for leg in range(legs):
        for turn in range(circle):
            pivot = turn * half % circle
            pairs = [(circle, pivot) if turn % 2 else (pivot, circle)]
            pairs += [((pivot + step) % circle, (pivot - step) % circle) for step in range(1, half)]
            yield [(away, home) for home, away in pairs] if leg % 2 else pairs
