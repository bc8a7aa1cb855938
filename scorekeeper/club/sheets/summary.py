"""What a sheet's lines add up to. The database caches this for the lists and the standings."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.match import Ending, MatchState, Terms
from scorekeeper.club.records.matches import Kind, Status
from scorekeeper.club.sheets.lines import Line, RoundLine


class Figures(NamedTuple):
    """What the standings need to know of one side in one match."""

    total: int = 0
    against: int = 0
    margin: int = 0
    xeris: int = 0
    verdict: str | None = None


class Summary(NamedTuple):
    status: Status
    ending: Ending | None
    figures: Sequence[Figures]


def summarise(terms: Terms, sides: int, lines: Sequence[Line]) -> Summary:
    """Sum up a match that is not stored yet. Raises ``RuleError`` if a line does not fit."""
    state = MatchState(terms, sides, (line.for_engine() for line in lines))
    return summary_of(state, lines, sides)


def summary_of(state: MatchState, lines: Sequence[Line], sides: int) -> Summary:
    """Sum up a match whose lines have already been applied to ``state``."""
    figures = _figures(state, lines, sides)
    if state.outcome:
        return Summary(Status.FINISHED, state.outcome.ending, figures)
    begun = any(line.kind in (Kind.ROUND, Kind.ADJUSTMENT) for line in lines)
    return Summary(Status.PLAYING if begun else Status.READY, None, figures)


def _figures(state: MatchState, lines: Sequence[Line], sides: int) -> list[Figures]:
    xeris = [0] * sides
    for line in lines:
        if isinstance(line, RoundLine):
            for part in line.parts:
                xeris[part.side] += part.xeris
    everything = sum(state.totals.values())
    better = -1 if state.terms.lowest_wins else 1
    margins = {
        side: better * (total * len(state.totals) - everything)
        for side, total in state.totals.items()
    }
    figures = [Figures()] * sides
    for side, total in state.totals.items():
        # Whoever left early ranks last, however few penalties they had time to collect.
        margin = margins[side] if side in state.playing else min(margins.values()) - 1
        figures[side] = Figures(total, everything - total, margin, xeris[side], state.verdict(side))
    return figures
