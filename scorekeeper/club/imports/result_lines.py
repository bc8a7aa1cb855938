"""How a listed match ended, as the lines of its sheet.

A long list has the same few thousand scores again and again, so each is worked out once.
"""

from functools import lru_cache
from typing import NamedTuple

from engine.errors import RuleError
from engine.match import Ending, TargetNotReached, Terms
from scorekeeper.club.records.imports import UNCHECKED
from scorekeeper.club.sheets import lines
from scorekeeper.club.sheets.refusals import refusal_for
from scorekeeper.club.sheets.summary import Summary, summarise
from scorekeeper.errors import Conflict, Impossible, Refusal
from scorekeeper.i18n import _

Finish = tuple[Terms, tuple[int, ...], str, tuple[int, ...], tuple[int, ...]]
"""The arguments of ``written_up``."""


class WriteUp(NamedTuple):
    terms: Terms
    lines: tuple[lines.Line, ...]
    summary: Summary
    misfit: RuleError | None = None
    """Why it fails the check. Its lines then keep the score as it stands, marked."""

    def slip(self) -> Refusal | None:
        if isinstance(self.misfit, TargetNotReached):
            return Impossible(
                _(
                    "A match to {target} does not end on {highest}. "
                    "If it was played to another total, give --target."
                ).format(target=self.misfit.target, highest=self.misfit.highest)
            )
        return refusal_for(self.misfit) if self.misfit else None


@lru_cache(maxsize=16_384)
def written_up(
    terms: Terms,
    totals: tuple[int, ...],
    ending: str,
    absent: tuple[int, ...],
    left: tuple[int, ...],
) -> WriteUp:
    leavings, by_side = [lines.LeaveLine(side) for side in left], dict(enumerate(totals))

    def ending_with(terms: Terms, *last: lines.Line) -> WriteUp:
        written = (*leavings, *last)
        return WriteUp(terms, written, summarise(terms, len(totals), written))

    if absent:
        if len(totals) - len({*left, *absent}) > 1:
            raise Conflict(_("A walkover leaves one side at the table, or none."))
        if terms.target is not None and max(totals) >= terms.target:
            terms = terms._replace(target=None)  # They were playing on past it, level.
        # Whatever had been scored by then comes back as adjustments, there being no rounds.
        scored = [lines.AdjustmentLine(*each) for each in by_side.items() if each[1]]
        return ending_with(
            terms, *scored, lines.WalkoverLine(list(absent), ending == Ending.WITHDRAWAL)
        )
    result = lines.ResultLine(by_side, ending == Ending.STOPPED, ending == UNCHECKED)
    try:
        return ending_with(terms, result)
    except RuleError as error:
        kept = ending_with(terms, lines.ResultLine(by_side, unchecked=True))
        return kept._replace(misfit=error.with_traceback(None))
