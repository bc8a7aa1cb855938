"""The tie-breaks. Each gives a value for every entrant of a tied set, and more is better.

Those named after a chess tie-break follow FIDE's Tie-Break Regulations of 2024 (Handbook C.07).
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from engine.tournament.entrant_results import MISSED_BY_CHOICE, WINS, Result, total
from engine.tournament.outcomes import Entrant


class ScoreTable(NamedTuple):
    """The results and scores that tie-breaks read.

    `adjusted_scores` holds what each entrant counts for as somebody's opponent.
    """

    results: Mapping[Entrant, Sequence[Result]]
    scores: Mapping[Entrant, Fraction]
    adjusted_scores: Mapping[Entrant, Fraction]

    def opposition(self, entrant: Entrant, result: Result) -> Fraction:
        """Return the opponent's score in a round. With no opponent, it is the entrant's own."""
        if result.opponent is None:
            return self.scores[entrant]
        return self.adjusted_scores[result.opponent]


Values: TypeAlias = Mapping[Entrant, Fraction | None]
Tiebreak: TypeAlias = Callable[[ScoreTable, Sequence[Entrant]], Values]


def head_to_head(table: ScoreTable, tied: Sequence[Entrant]) -> Values:
    """Return each entrant's score against the others in the tie (FIDE's Direct Encounter).

    Two who met more than once get the average of those matches. If some of the tied have not met,
    only those who are ahead whatever the missing matches would give have a value.
    """
    rivals = set(tied)
    scores, unmet = {}, {}
    for entrant in tied:
        against = defaultdict(list)
        for result in table.results[entrant]:
            if result.opponent in rivals:
                against[result.opponent].append(result.score)
        scores[entrant] = total(total(each) / len(each) for each in against.values())
        unmet[entrant] = len(tied) - 1 - len(against)
    if len(tied) > 1 and not any(unmet.values()):
        return scores
    return dict.fromkeys(tied) | _sure_leaders(scores, unmet)


def _sure_leaders(
    scores: Mapping[Entrant, Fraction], unmet: Mapping[Entrant, int]
) -> dict[Entrant, Fraction]:
    """Return the scores of those whom nobody below could catch by winning every missing match."""
    at_best = {entrant: score + unmet[entrant] for entrant, score in scores.items()}
    leaders = {}
    for entrant, rival in pairwise(sorted(at_best, key=at_best.__getitem__, reverse=True)):
        if scores[entrant] <= at_best[rival]:
            break
        leaders[entrant] = scores[entrant]
    return leaders


def _for_each(measure: Callable[[ScoreTable, Entrant], Fraction | int]) -> Tiebreak:
    """Make a tie-break of a measure that does not depend on who else is tied."""
    return lambda table, tied: {entrant: Fraction(measure(table, entrant)) for entrant in tied}


def buchholz(table: ScoreTable, entrant: Entrant) -> Fraction:
    """Add up the opponents' scores (FIDE's Buchholz)."""
    return total(table.opposition(entrant, result) for result in table.results[entrant])


def buchholz_cut1(table: ScoreTable, entrant: Entrant) -> Fraction:
    """Add up the opponents' scores without the lowest (FIDE's Buchholz Cut-1).

    If the entrant missed rounds by choice, the lowest of those is the one left out.
    """
    results = table.results[entrant]
    missed = [result for result in results if result.kind in MISSED_BY_CHOICE]
    cut = min((table.opposition(entrant, result) for result in missed or results), default=0)
    return buchholz(table, entrant) - cut


def sonneborn_berger(table: ScoreTable, entrant: Entrant) -> Fraction:
    """Add up each opponent's score times the result against them (FIDE's Sonneborn-Berger)."""
    results = table.results[entrant]
    return total(table.opposition(entrant, result) * result.score for result in results)


def difference(table: ScoreTable, entrant: Entrant) -> int:
    """Return the points scored less the points conceded."""
    return sum(result.points_for - result.points_against for result in table.results[entrant])


def points(table: ScoreTable, entrant: Entrant) -> int:
    """Add up the points scored."""
    return sum(result.points_for for result in table.results[entrant])


def xeris(table: ScoreTable, entrant: Entrant) -> int:
    """Count the xeris made."""
    return sum(result.xeris for result in table.results[entrant])


def wins(table: ScoreTable, entrant: Entrant) -> int:
    """Count the matches won. A walkover counts, but a bye is not a match."""
    return sum(result.kind in WINS for result in table.results[entrant])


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
