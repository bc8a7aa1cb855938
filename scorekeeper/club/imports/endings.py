"""Turns the way in which a listed match ended into the lines of its sheet.

A long list has the same few thousand scores again and again, so each is worked out only once.
"""

from functools import lru_cache
from typing import NamedTuple

from engine.errors import RuleError
from engine.match import Ending, TargetNotReached, Terms
from scorekeeper.club.imports.row_errors import another_target
from scorekeeper.club.records.imports import UNCHECKED
from scorekeeper.club.sheets import lines
from scorekeeper.club.sheets.refusals import refusal_for
from scorekeeper.club.sheets.summary import Summary, summarise
from scorekeeper.errors import Conflict, Impossible, Refusal
from scorekeeper.i18n import _

FinalState = tuple[Terms, tuple[int, ...], str, tuple[int, ...], tuple[int, ...], int | None]
"""The arguments of ``sheet_contents``, as a plain tuple because that is quicker to pack."""


class SheetContents(NamedTuple):
    terms: Terms
    lines: tuple[lines.Line, ...]
    summary: Summary
    error: RuleError | None = None
    """Why the score fails the check. The lines then keep it as it is, marked as unchecked."""

    def failed_check(self) -> Refusal | None:
        if isinstance(self.error, TargetNotReached):
            message = _("A match to {target} does not end on {highest}.")
            return Impossible(
                message.format(target=self.error.target, highest=self.error.highest),
                another_target(),
            )
        return refusal_for(self.error) if self.error else None


@lru_cache(maxsize=16_384)
def sheet_contents(
    terms: Terms,
    totals: tuple[int, ...],
    ending: str,
    absent: tuple[int, ...],
    left: tuple[int, ...],
    winner: int | None,
) -> SheetContents:
    """Return the lines that end a match so. A ``winner`` is given if no final score is known."""
    leavings, by_side = [lines.LeaveLine(side) for side in left], dict(enumerate(totals))

    def ending_with(terms: Terms, *last: lines.Line) -> SheetContents:
        written = (*leavings, *last)
        return SheetContents(terms, written, summarise(terms, len(totals), written))

    if absent or winner is not None:
        if absent and len(totals) - len({*left, *absent}) > 1:
            raise Conflict(_("In a walkover, at most one side can be present."))
        if terms.target is not None and max(totals) >= terms.target:
            terms = terms._replace(target=None)  # They were level, and playing on past it.
        # A list has no rounds, so whatever had been scored by then comes back as adjustments.
        scored = [lines.AdjustmentLine(*each) for each in by_side.items() if each[1]]
        if winner is not None:
            return ending_with(terms, *scored, lines.WinnerLine(winner))
        walkover = lines.WalkoverLine(list(absent), ending == Ending.WITHDRAWAL)
        return ending_with(terms, *scored, walkover)
    result = lines.ResultLine(by_side, ending == Ending.STOPPED, ending == UNCHECKED)
    try:
        return ending_with(terms, result)
    except RuleError as error:
        kept = ending_with(terms, lines.ResultLine(by_side, unchecked=True))
        return kept._replace(error=error.with_traceback(None))
