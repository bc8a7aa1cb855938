"""The slips that most likely turned a real round into an impossible account."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from engine.xeri.claims import Account, possible_results
from engine.xeri.unchecked import at_face_value

# Likeliest first: a miscount, the bonus forgotten or added, a xeri more or less.
_SLIPS = {
    "total": (-1, 1, -2, 2, -3, 3, -10, 10),
    "points": (-1, 1, -2, 2, -3),
    "cards": (-1, 1, -2, 2),
    "xeris": (-1, 1),
    "jack_xeris": (-1,),
}


class Mend(NamedTuple):
    """One figure changed, so that some round fits."""

    side: int
    item: str
    """The field of ``Said``."""
    value: int


def mends(account: Account) -> Iterator[Mend]:
    """For each typed figure, the first change to it that makes the round possible."""
    for item, side in product(_SLIPS, (0, 1)):
        typed: int | None = getattr(account.said[side], item)
        if typed is None:
            continue
        implied = getattr(at_face_value(_changed(account, side, item, None))[side], item)
        slips = [typed + slip for slip in _SLIPS[item]]
        # Unsaid xeris are none, which says nothing about how many were meant.
        for value in dict.fromkeys([*slips, implied] if "xeris" in item else [implied, *slips]):
            is_change = value is not None and 0 <= value != typed
            if is_change and any(possible_results(_changed(account, side, item, value))):
                yield Mend(side, item, value)
                break


def _changed(account: Account, side: int, item: str, value: int | None) -> Account:
    change: dict[str, Any] = {item: value}
    ours = account.said[side]._replace(**change)
    return account._replace(said=(account.said[0], ours) if side else (ours, account.said[1]))
