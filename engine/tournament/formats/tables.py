"""Rounds at tables of many, and perhaps a last table for the best."""

from collections.abc import Mapping

from engine.tournament.facts import Draw, Facts, Options
from engine.tournament.format import Format, Shape
from engine.tournament.formats.table_seating import seat, tables_needed
from engine.tournament.match_counts import PlannedRound, equal_rounds
from engine.tournament.rounds import drawn_rounds, opponents
from engine.tournament.schedule import Schedule
from engine.tournament.second_stage import SecondStage
from engine.tournament.stages.last_table import LastTable


class Tables(Format):
    """Rounds in which each player is a side of their own. A `final` of 0 stands for none."""

    shape = Shape.ROUNDS
    tiebreaks = ("wins", "points")
    many_sided = True

    def defaults(self, entrants: int) -> Options:
        return Options(rounds=3, table_size=4, final=0, rank_by="score", tiebreaks=("wins",))

    def limits(self, options: Options, entrants: int) -> Mapping[str, range]:
        return {"final": range(2, entrants + 1)}

    def second_stage(self, options: Options) -> SecondStage | None:
        return LastTable(options["final"]) if options["final"] else None

    def draw(self, facts: Facts, schedule: Schedule, *, allow_rematch: bool) -> Draw:
        met = opponents(facts.draws)
        tables = seat(facts.active, facts.options["table_size"], len(facts.draws), met)
        return Draw(tuple(tuple((player,) for player in table) for table in tables))

    def schedule(self, facts: Facts) -> Schedule:
        return drawn_rounds(facts)

    def plan(self, options: Options, entrants: int, *, longest: bool) -> list[PlannedRound]:
        return equal_rounds(options["rounds"], tables_needed(entrants, options["table_size"]))
