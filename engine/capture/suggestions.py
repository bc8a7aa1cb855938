"""Suggests small corrections that would make an impossible claim possible."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from engine.capture.budget import Budget
from engine.capture.claims import RoundClaim
from engine.capture.results import ADVICE_STEPS, possible_results
from engine.capture.unchecked import unchecked_results

# The likeliest come first: a miscount, a bonus forgotten or added, or one xeri too many or few.
_LIKELY_ERRORS = {
    "total": (-1, 1, -2, 2, -3, 3, -10, 10),
    "points": (-1, 1, -2, 2, -3),
    "cards": (-1, 1, -2, 2),
    "xeris": (-1, 1),
    "jack_xeris": (-1,),
}


class Suggestion(NamedTuple):
    """Changes one figure of one side, so that some round fits."""

    side: int
    item: str
    """The field of ``SideClaim``."""
    value: int


def suggestions(claim: RoundClaim) -> Iterator[Suggestion]:
    """Yield, for each typed figure, the first change to it that makes the round possible."""
    for item, side in product(_LIKELY_ERRORS, (0, 1)):
        budget = Budget(ADVICE_STEPS)
        typed: int | None = getattr(claim.sides[side], item)
        if typed is None:
            continue
        implied = getattr(unchecked_results(_changed(claim, side, item, None))[side], item)
        nearby = [typed + error for error in _LIKELY_ERRORS[item]]
        # Xeris that are left out count as none, which says nothing about how many were meant.
        for value in dict.fromkeys([*nearby, implied] if "xeris" in item else [implied, *nearby]):
            is_change = value is not None and 0 <= value != typed
            if is_change and any(possible_results(_changed(claim, side, item, value), budget)):
                yield Suggestion(side, item, value)
                break


def _changed(claim: RoundClaim, side: int, item: str, value: int | None) -> RoundClaim:
    change: dict[str, Any] = {item: value}
    ours = claim.sides[side]._replace(**change)
    return replace(claim, sides=(claim.sides[0], ours) if side else (ours, claim.sides[1]))
