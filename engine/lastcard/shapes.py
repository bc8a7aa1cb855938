"""Checks that cards may be laid together: as a set, a sequence, or by house rule a chain."""

from collections.abc import Sequence
from itertools import pairwise

from engine.cards import Card, Rank
from engine.lastcard.fouls import ShapeBreach, WrongShape

_SAME_RANK, _UP, _DOWN = 0, 1, -1


def check_shape(cards: Sequence[Card], *, chain: bool) -> None:
    steps = [_step(*neighbours) for neighbours in pairwise(cards)]
    for index, (before, after) in enumerate(pairwise(steps)):
        three = tuple(cards[index : index + 3])
        if _SAME_RANK in (before, after):
            if before != after and not chain:
                raise WrongShape(ShapeBreach.MIXED, three)
        elif before != after:
            raise WrongShape(ShapeBreach.TURNS_BACK, three)
        elif three[1].rank is Rank.ACE:
            raise WrongShape(ShapeBreach.WRAPS, three)


def _step(first: Card, second: Card) -> int:
    """Return the step between two cards. The Ace counts as next to both the King and the 2."""
    if first.rank is second.rank:
        return _SAME_RANK
    if first.suit is not second.suit:
        raise WrongShape(ShapeBreach.UNRELATED, (first, second))
    for step in (_UP, _DOWN):
        if (first.rank + step - second.rank) % len(Rank) == 0:
            return step
    raise WrongShape(ShapeBreach.GAP, (first, second))
