"""Rounds at tables of many, and perhaps a last table for the best."""

from collections.abc import Mapping
from math import inf

from engine.tournament.entrant_results import results_of
from engine.tournament.facts import Draw, Facts, Options
from engine.tournament.format import Format, Shape
from engine.tournament.formats.table_seating import seat
from engine.tournament.outcome_lookup import OutcomeLookup
from engine.tournament.outcomes import Entrant, Played
from engine.tournament.rounds import drawn_rounds, opponents
from engine.tournament.schedule import Fixture, PlaceIn, Schedule, Section, Status
from engine.tournament.standings import Standing, rank_by_score, reranked, with_later_matches


class Tables(Format):
    """`final` is 0 when there is none. A tie for its last seat goes to the better seed."""

    shape = Shape.ROUNDS
    tiebreaks = ("wins", "points")
    late_entry = True
    many_sided = True

    def defaults(self, entrants: int) -> Options:
        return Options(rounds=3, table_size=4, final=0, tiebreaks=("wins",))

    def limits(self, options: Options, entrants: int) -> Mapping[str, range]:
        return {"final": range(2, entrants + 1)}

    def draws(self, options: Options) -> int:
        return options["rounds"] + bool(options["final"])

    def draw(self, facts: Facts, schedule: Schedule, *, allow_rematch: bool) -> Draw:
        if len(facts.draws) == facts.options["rounds"]:
            return Draw()
        met = opponents(facts.draws)
        tables = seat(facts.active, facts.options["table_size"], len(facts.draws), met)
        return Draw(tuple(tuple((player,) for player in table) for table in tables))

    def schedule(self, facts: Facts) -> Schedule:
        rounds = drawn_rounds(facts)
        if len(facts.draws) <= facts.options["rounds"]:
            return rounds
        return rounds._replace(fixtures=[*rounds.fixtures, _final(facts, rounds)])

    def standings(self, facts: Facts, schedule: Schedule) -> list[Standing]:
        """The finalists by their places at the last table, and ties as they stood before it."""
        rows = _before_the_final(facts, schedule)
        if len(facts.draws) <= facts.options["rounds"]:
            return rows
        places = _places(schedule.fixtures[-1])
        rows = with_later_matches(rows, schedule)
        return reranked(rows, lambda row: (places.get(row.entrant, inf), row.rank))


def _before_the_final(facts: Facts, schedule: Schedule) -> list[Standing]:
    fixtures = [fixture for fixture in schedule.fixtures if fixture.section is Section.MAIN]
    return rank_by_score(results_of(facts.entrants, fixtures), facts.options["tiebreaks"])


def _final(facts: Facts, rounds: Schedule) -> Fixture:
    number, seats = len(facts.draws), facts.options["final"]
    key = f"F{number}.1"
    if any(fixture.is_open for fixture in rounds.fixtures):
        slots = tuple(PlaceIn(None, place) for place in range(1, seats + 1))
        return Fixture(key, Section.FINAL, number, 1, slots, Status.WAITING, None, may_draw=True)
    gone = facts.gone_before(number)
    best = [(row.entrant,) for row in _before_the_final(facts, rounds) if row.entrant not in gone]
    return OutcomeLookup(facts).fixture(
        key, Section.FINAL, number, 1, tuple(best[:seats]), draw=number
    )


def _places(final: Fixture) -> dict[Entrant, int]:
    outcome = final.outcome
    if isinstance(outcome, Played):
        return {side[0]: place for side, place in zip(outcome.sides, outcome.places, strict=True)}
    winner = outcome.winner if outcome else None
    return {side[0]: 1 if side == winner else 2 for side in final.sides}
