"""The tie-breaks. Each gives a value for every entrant of a tied set, and more is better.

Those named after a chess tie-break follow FIDE's Tie-Break Regulations of 2023 (Handbook C.07).
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from engine.tournament.entrant_results import Kind, Result, total
from engine.tournament.outcomes import Entrant


class Field(NamedTuple):
    """`strengths` is what each entrant counts for as somebody's opponent."""

    results: Mapping[Entrant, Sequence[Result]]
    scores: Mapping[Entrant, Fraction]
    strengths: Mapping[Entrant, Fraction]

    def opposition(self, entrant: Entrant, result: Result) -> Fraction:
        """A round with no opponent counts as one against a dummy with the entrant's own score."""
        return self.scores[entrant] if result.opponent is None else self.strengths[result.opponent]


Values: TypeAlias = Mapping[Entrant, Fraction | None]
Tiebreak: TypeAlias = Callable[[Field, Sequence[Entrant]], Values]


def head_to_head(field: Field, tied: Sequence[Entrant]) -> Values:
    """FIDE's Direct Encounter: the score among the tied, or None unless all of them have met."""
    rivals = set(tied)
    values = {}
    for entrant in tied:
        among = [result for result in field.results[entrant] if result.opponent in rivals]
        if not among or len({result.opponent for result in among}) < len(tied) - 1:
            return dict.fromkeys(tied)
        values[entrant] = total(result.score for result in among)
    return values


def _for_each(measure: Callable[[Field, Entrant], Fraction | int]) -> Tiebreak:
    """Make a tie-break of a measure that does not depend on who else is tied."""
    return lambda field, tied: {entrant: Fraction(measure(field, entrant)) for entrant in tied}


def buchholz(field: Field, entrant: Entrant) -> Fraction:
    """FIDE's Buchholz: the opponents' scores added up."""
    return total(field.opposition(entrant, result) for result in field.results[entrant])


def buchholz_cut1(field: Field, entrant: Entrant) -> Fraction:
    """FIDE's Cut-1 modifier: drop the weakest round, and first a round missed by choice."""
    results = field.results[entrant]
    missed = [result for result in results if result.kind in (Kind.EXCUSED, Kind.WALKOVER_LOST)]
    cut = min((field.opposition(entrant, result) for result in missed or results), default=0)
    return buchholz(field, entrant) - cut


def sonneborn_berger(field: Field, entrant: Entrant) -> Fraction:
    """FIDE's Sonneborn-Berger: each opponent's score, weighted by the result against them."""
    results = field.results[entrant]
    return total(field.opposition(entrant, result) * result.score for result in results)


def difference(field: Field, entrant: Entrant) -> int:
    return sum(result.points_for - result.points_against for result in field.results[entrant])


def points(field: Field, entrant: Entrant) -> int:
    return sum(result.points_for for result in field.results[entrant])


def xeris(field: Field, entrant: Entrant) -> int:
    return sum(result.xeris for result in field.results[entrant])


def wins(field: Field, entrant: Entrant) -> int:
    """Walkovers count; a bye is not a match."""
    return sum(result.kind in (Kind.WON, Kind.WALKOVER_WON) for result in field.results[entrant])


TIEBREAKS: Mapping[str, Tiebreak] = {
    "head-to-head": head_to_head,
    "buchholz": _for_each(buchholz),
    "buchholz-cut1": _for_each(buchholz_cut1),
    "sonneborn-berger": _for_each(sonneborn_berger),
    "difference": _for_each(difference),
    "points": _for_each(points),
    "xeris": _for_each(xeris),
    "wins": _for_each(wins),
}
