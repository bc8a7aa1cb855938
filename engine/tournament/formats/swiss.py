"""The Swiss system: in each round entrants with similar scores meet, and never twice."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from engine.tournament.entrant_results import (
    MISSED_BY_CHOICE,
    Result,
    ResultKind,
    results_of,
    total,
)
from engine.tournament.facts import Draw, Facts, Options
from engine.tournament.format import Format, Shape
from engine.tournament.match_counts import PlannedRound, UnequalGames, equal_rounds, unequal_games
from engine.tournament.outcomes import Entrant, Played, Walkover
from engine.tournament.rounds import drawn_rounds
from engine.tournament.schedule import Schedule
from engine.tournament.second_stage import SecondStage
from engine.tournament.stages.knockout_stage import after_the_cut, cut_defaults, cut_limits
from engine.tournament.standings import Standing, rank_by_score, ranking_points
from engine.tournament.tiebreaks import TIEBREAKS

_DRAW = Fraction(1, 2)


class Swiss(Format):
    """Rounds that are paired from the standings. A bye scores as much as a win."""

    shape = Shape.ROUNDS
    tiebreaks = tuple(TIEBREAKS)
    paired_by_hand = True

    def defaults(self, entrants: int) -> Options:
        options = Options(
            rounds=(entrants - 1).bit_length(),
            pairing="halves",
            rank_by="score",
            tiebreaks=("buchholz-cut1", "buchholz", "difference"),
        )
        return options | cut_defaults()

    def limits(self, options: Options, entrants: int) -> Mapping[str, range]:
        return {"rounds": range(1, entrants), **cut_limits(entrants)}

    def second_stage(self, options: Options) -> SecondStage | None:
        return after_the_cut(options)

    def draw(self, facts: Facts, schedule: Schedule, *, allow_rematch: bool) -> Draw:
        from engine.tournament.formats.swiss_pairing import SwissPairer

        pairer = SwissPairer(
            facts, self._merits(facts, schedule), _last_for_the_bye(facts, schedule)
        )
        resting, pairs = pairer.next_round(allow_rematch=allow_rematch)
        matches = tuple(((first,), (second,)) for first, second in (*pairs, *facts.hand_pairings))
        return Draw(matches, resting, facts.requested_byes)

    def schedule(self, facts: Facts) -> Schedule:
        return drawn_rounds(facts, rest_points=Fraction(1))

    def standings(self, facts: Facts, schedule: Schedule) -> list[Standing]:
        results = _results(facts, schedule)
        playing = {side[0]: f.round for f in schedule.fixtures if f.is_open for side in f.sides}
        adjusted = {e: _adjusted_score(own, playing.get(e, 0)) for e, own in results.items()}
        return rank_by_score(facts, results, adjusted)

    def plan(self, options: Options, entrants: int, *, longest: bool) -> list[PlannedRound]:
        return equal_rounds(options["rounds"], entrants // 2)

    def unequal_games(self, options: Options, entrants: int) -> UnequalGames | None:
        """A bye scores no points, so it matters only where points decide the ranks."""
        by_points = options["rank_by"] == "points"
        return unequal_games(entrants, options["rounds"], per_match=2) if by_points else None

    def _merits(self, facts: Facts, schedule: Schedule) -> dict[Entrant, int]:
        """Give each entrant a whole number, so that those with near numbers should meet."""
        if facts.options["pairing"] == "ladder":
            rows = self.standings(facts, schedule)
            return {row.entrant: -place for place, row in enumerate(rows)}
        results = results_of(facts.entrants, schedule.fixtures, schedule.rests, struck=facts.struck)
        if facts.options["rank_by"] == "points":
            points = ranking_points(results)
            level = {value: index for index, value in enumerate(sorted(set(points.values())))}
            return {entrant: level[value] for entrant, value in points.items()}
        return {
            entrant: sum(2 * r.score.numerator // r.score.denominator for r in own)
            for entrant, own in results.items()
        }


def _last_for_the_bye(facts: Facts, schedule: Schedule) -> set[Entrant]:
    """Return those who have won a walkover, and the late entrants who have not played yet."""
    unplayed = set(facts.entrants).difference(facts.draws[0].entrants) if facts.draws else set()
    won_a_walkover: set[Entrant] = set()
    for fixture in schedule.fixtures:
        if isinstance(fixture.outcome, Played):
            unplayed.difference_update(*fixture.outcome.sides)
        elif isinstance(fixture.outcome, Walkover):
            won_a_walkover.update(fixture.outcome.winner)
    return unplayed | won_a_walkover


def _results(facts: Facts, schedule: Schedule) -> dict[Entrant, list[Result]]:
    """Return a result for every round. One that was not played has no opponent."""
    walkovers = ResultKind.WALKOVER_WON, ResultKind.WALKOVER_LOST
    found = results_of(facts.entrants, schedule.fixtures, schedule.rests, struck=facts.struck)
    results = {
        entrant: [r._replace(opponent=None) if r.kind in walkovers else r for r in own]
        for entrant, own in found.items()
    }
    for number, draw in enumerate(facts.draws, 1):
        for absent in results.keys() - draw.entrants:
            results[absent].append(Result(number, ResultKind.EXCUSED, Fraction(0)))
    return results


def _adjusted_score(results: Sequence[Result], open_round: int) -> Fraction:
    """Return what an entrant counts for in their opponents' tie-breaks.

    It is their score, except that excused rounds count as draws if the entrant never came back.
    """
    last = max([open_round, *(r.round for r in results if r.kind not in MISSED_BY_CHOICE)])
    excused = ResultKind.EXCUSED
    return total(_DRAW if r.kind is excused and r.round > last else r.score for r in results)
