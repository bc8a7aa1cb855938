"""Lists each entrant's results: one for each match or rest."""

from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from fractions import Fraction
from functools import cache
from itertools import compress
from typing import NamedTuple

from engine.tournament.outcomes import Entrant, Outcome, Played
from engine.tournament.schedule import Fixture, Rest


class ResultKind(Enum):
    """What happened to an entrant in one round."""

    WON = auto()
    DRAWN = auto()
    LOST = auto()
    WALKOVER_WON = auto()
    WALKOVER_LOST = auto()
    BYE = auto()  # given by the draw, or requested for a full point
    EXCUSED = auto()  # an absence, or a bye requested for less than a full point


PLAYED = ResultKind.WON, ResultKind.DRAWN, ResultKind.LOST
WINS = ResultKind.WON, ResultKind.WALKOVER_WON
MISSED_BY_CHOICE = ResultKind.EXCUSED, ResultKind.WALKOVER_LOST


class Result(NamedTuple):
    """One entrant's result in one round. `opponent` is set only if there was exactly one."""

    round: int
    kind: ResultKind
    score: Fraction
    opponent: Entrant | None = None
    points_for: int = 0
    points_against: int = 0
    xeris: int = 0


def results_of(
    entrants: Iterable[Entrant],
    fixtures: Iterable[Fixture],
    rests: Iterable[Rest] = (),
    *,
    struck: Collection[Entrant] = (),
) -> dict[Entrant, list[Result]]:
    """Return the results of each entrant in these matches and rests.

    Those who are `struck` have none, and nobody has a result against them alone.
    """
    results: dict[Entrant, list[Result]] = {entrant: [] for entrant in entrants}
    for fixture in fixtures:
        outcome = fixture.outcome
        if outcome and struck:
            outcome = _without(outcome, struck)
        if outcome:
            for entrant, result in _match_results(fixture.round, outcome):
                results[entrant].append(result)
    for rest in rests:
        kind = ResultKind.EXCUSED if rest.requested and rest.points < 1 else ResultKind.BYE
        results[rest.entrant].append(Result(rest.round, kind, rest.points))
    return results | {entrant: [] for entrant in struck if entrant in results}


def total(values: Iterable[Fraction]) -> Fraction:
    """Add fractions by adding their whole numerators, which is many times quicker than `sum`."""
    numerators: dict[int, int] = {}
    for value in values:
        numerator, denominator = value.as_integer_ratio()
        numerators[denominator] = numerators.get(denominator, 0) + numerator
    return sum((_fraction(top, bottom) for bottom, top in numerators.items()), _fraction(0, 1))


@cache
def _fraction(numerator: int, denominator: int) -> Fraction:
    return Fraction(numerator, denominator)


def _without(outcome: Outcome, struck: Collection[Entrant]) -> Outcome | None:
    """Return the outcome among the other sides, if two are left. A partner keeps their side."""
    kept = [len(side) > 1 or side[0] not in struck for side in outcome.sides]
    if sum(kept) < 2:
        return None
    if isinstance(outcome, Played):
        return Played._make(tuple(compress(column, kept)) for column in outcome)
    return outcome._replace(sides=tuple(compress(outcome.sides, kept)))


def _match_results(number: int, outcome: Outcome) -> Iterator[tuple[Entrant, Result]]:
    one_on_one = len(outcome.sides) == 2 and len(outcome.sides[0]) == 1
    for index, side in enumerate(outcome.sides):
        opponent = outcome.sides[1 - index][0] if one_on_one else None
        if isinstance(outcome, Played):
            result = _played(number, outcome, index, opponent)
        elif side == outcome.winner:
            result = Result(number, ResultKind.WALKOVER_WON, _fraction(1, 1), opponent)
        else:
            result = Result(number, ResultKind.WALKOVER_LOST, _fraction(0, 1), opponent)
        for entrant in side:
            yield entrant, result


def _played(number: int, outcome: Played, index: int, opponent: Entrant | None) -> Result:
    """Score a side by the share of opponents that it beat. With two sides that is 1, ½ or 0."""
    places, place = outcome.places, outcome.places[index]
    others, level = len(places) - 1, places.count(place) - 1
    beaten = sum(other > place for other in places)
    at_the_top = ResultKind.DRAWN if level else ResultKind.WON
    kind = ResultKind.LOST if beaten + level < others else at_the_top
    points = outcome.points[index] if outcome.points else 0
    xeris = outcome.xeris[index] if outcome.xeris else 0
    score = _fraction(2 * beaten + level, 2 * others)
    return Result(number, kind, score, opponent, points, sum(outcome.points) - points, xeris)
