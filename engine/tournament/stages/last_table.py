"""One last match, at a table of many, for the best of a first stage."""

from math import inf

from engine.tournament.facts import Facts, Options
from engine.tournament.match_counts import PlannedRound
from engine.tournament.outcome_lookup import OutcomeLookup
from engine.tournament.outcomes import Entrant, Played
from engine.tournament.schedule import Fixture, Schedule, Section, Status
from engine.tournament.second_stage import SECOND, FinishingOrder, SecondStage
from engine.tournament.standings import SortKey


class LastTable(SecondStage):
    """A final of one match. There is none if fewer than two are left to play it."""

    def schedule(
        self, facts: Facts, order: FinishingOrder, first_round: int, *, drawn: bool
    ) -> Schedule:
        slots = tuple(order[None][: self.places])
        if len(slots) < 2:
            return Schedule()
        place = f"F{first_round}.1", Section.FINAL, first_round, 1
        if sides := tuple(slot for slot in slots if isinstance(slot, tuple)):
            final = OutcomeLookup(facts).fixture(*place, sides, draw=len(facts.draws))
        else:
            final = Fixture(*place, slots, Status.WAITING, None, may_draw=True)
        return Schedule([final._replace(stage=SECOND, rounds_to_final=0)])

    def final_places(self, schedule: Schedule) -> SortKey:
        """Rank the finalists by their places at the table, and ties as they stood before it."""
        finals = [fixture for fixture in schedule.fixtures[-1:] if fixture.stage == SECOND]
        places = _places(finals[0]) if finals else {}
        return lambda row: (places.get(row.entrant, inf), row.rank)

    def plan(self, options: Options, entrants: int) -> list[PlannedRound]:
        return [PlannedRound(1, 1)]


def _places(final: Fixture) -> dict[Entrant, int]:
    outcome = final.outcome
    if isinstance(outcome, Played):
        return {side[0]: place for side, place in zip(outcome.sides, outcome.places, strict=True)}
    winner = outcome.winner if outcome else None
    return {side[0]: 1 if side == winner else 2 for side in final.sides}
