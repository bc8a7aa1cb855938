"""Swiss system: each round, entrants with like scores meet, and never twice."""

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
from engine.tournament.outcomes import Entrant
from engine.tournament.rounds import drawn_rounds
from engine.tournament.schedule import Schedule
from engine.tournament.standings import Standing, rank_by_score
from engine.tournament.tiebreaks import TIEBREAKS

_DRAW = Fraction(1, 2)


class Swiss(Format):
    shape = Shape.ROUNDS
    tiebreaks = tuple(TIEBREAKS)
    late_entry = True
    paired_by_hand = True

    def defaults(self, entrants: int) -> Options:
        return Options(
            rounds=(entrants - 1).bit_length(),
            tiebreaks=("buchholz-cut1", "buchholz", "difference"),
        )

    def limits(self, options: Options, entrants: int) -> Mapping[str, range]:
        return {"rounds": range(1, entrants)}

    def draws(self, options: Options) -> int:
        return options["rounds"]

    def draw(self, facts: Facts, schedule: Schedule, *, allow_rematch: bool) -> Draw:
        from engine.tournament.formats.swiss_pairing import SwissPairer

        results = results_of(facts.entrants, schedule.fixtures, schedule.rests)
        half_points = {
            entrant: sum(2 * r.score.numerator // r.score.denominator for r in own)
            for entrant, own in results.items()
        }
        resting, pairs = SwissPairer(facts, half_points).next_round(allow_rematch=allow_rematch)
        matches = tuple(((first,), (second,)) for first, second in (*pairs, *facts.hand_pairings))
        return Draw(matches, resting, facts.requested_byes)

    def schedule(self, facts: Facts) -> Schedule:
        return drawn_rounds(facts, rest_points=Fraction(1))

    def standings(self, facts: Facts, schedule: Schedule) -> list[Standing]:
        results = _results(facts, schedule)
        playing = {side[0]: f.round for f in schedule.fixtures if f.is_open for side in f.sides}
        adjusted_scores = {e: _adjusted_score(own, playing.get(e, 0)) for e, own in results.items()}
        return rank_by_score(results, facts.options["tiebreaks"], adjusted_scores)


def _results(facts: Facts, schedule: Schedule) -> dict[Entrant, list[Result]]:
    """Every round is accounted for, and one that was not played has no opponent."""
    walkovers = ResultKind.WALKOVER_WON, ResultKind.WALKOVER_LOST
    results = {
        entrant: [r._replace(opponent=None) if r.kind in walkovers else r for r in own]
        for entrant, own in results_of(facts.entrants, schedule.fixtures, schedule.rests).items()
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
