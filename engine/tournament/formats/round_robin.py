"""A round robin, and perhaps a knockout for the best."""

from collections.abc import Mapping

from engine.tournament.facts import Facts, Options
from engine.tournament.format import MOST_IN_A_LEAGUE, Format, Shape
from engine.tournament.formats.league import league_defaults, league_schedule, plan_league
from engine.tournament.match_counts import PlannedRound
from engine.tournament.outcome_lookup import OutcomeLookup
from engine.tournament.schedule import Schedule
from engine.tournament.second_stage import SecondStage
from engine.tournament.stages.knockout_stage import after_the_cut, cut_defaults, cut_limits
from engine.tournament.tiebreaks import TIEBREAKS


class RoundRobin(Format):
    """One league, in which everybody meets everybody."""

    shape = Shape.CROSS_TABLE
    most_entrants = MOST_IN_A_LEAGUE
    tiebreaks = tuple(TIEBREAKS)

    def defaults(self, entrants: int) -> Options:
        return league_defaults() | cut_defaults()

    def limits(self, options: Options, entrants: int) -> Mapping[str, range]:
        return cut_limits(entrants)

    def second_stage(self, options: Options) -> SecondStage | None:
        return after_the_cut(options)

    def schedule(self, facts: Facts) -> Schedule:
        return league_schedule(facts, OutcomeLookup(facts), facts.entrants)

    def plan(self, options: Options, entrants: int, *, longest: bool) -> list[PlannedRound]:
        return plan_league(entrants, options["legs"])
