"""What a sheet's lines add up to. The database caches this for the lists and the standings."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.match import Ending, MatchState, Terms, Verdict
from scorekeeper.club.records.matches import Kind, Status
from scorekeeper.club.sheets.lines import Line, RoundLine

Merit = tuple[bool, int]


class Figures(NamedTuple):
    """What the standings need to know of one side in one match."""

    total: int = 0
    against: int = 0
    margin: int = 0
    xeris: int = 0
    verdict: str | None = None
    place: int = 0
    """Counted from 1, once the side has a verdict. Sides that did equally well share a place."""
    xeri_rounds: int = 0
    """The rounds whose entries tell how many xeris it made."""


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
    xeris, xeri_rounds = [0] * sides, [0] * sides
    for line in lines:
        if isinstance(line, RoundLine):
            for part in line.parts:
                xeris[part.side] += part.xeris
                xeri_rounds[part.side] += part.xeris > 0 or part.facts.get("xeris") is not None
    everything = sum(state.totals.values())
    better = -1 if state.terms.lowest_wins else 1
    margins = {
        side: better * (total * len(state.totals) - everything)
        for side, total in state.totals.items()
    }
    # Whoever left early ranks last, however few penalties they had time to collect.
    margins |= {side: min(margins.values()) - 1 for side in margins.keys() - state.playing}
    verdicts = {side: state.verdict(side) for side in state.totals}
    merits = {side: merit(verdict, margins[side]) for side, verdict in verdicts.items() if verdict}
    figures = [Figures()] * sides
    for side, total in state.totals.items():
        against = everything - total
        place = _place(merits[side], merits.values()) if side in merits else 0
        figures[side] = Figures(
            total, against, margins[side], xeris[side], verdicts[side], place, xeri_rounds[side]
        )
    return figures


def merit(verdict: str | None, margin: int) -> Merit:
    """Return what ranks the sides of a match. Two who both lost are told apart by their totals."""
    return verdict != Verdict.LOST, margin


def _place(own: Merit, everyone: Iterable[Merit]) -> int:
    """Return a side's place. A loser is never first, not even when nobody turned up."""
    return max(1 + sum(other > own for other in everyone), 1 if own[0] else 2)
