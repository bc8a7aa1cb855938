"""Reads a match's sides as people say them.

>>> spoken_sides(["Maria", "and", "Nikos", "vs", "Eleni", "&", "Kostas"])
['Maria+Nikos', 'Eleni+Kostas']
>>> spoken_sides(["Maria", "and", "Nikos"])
['Maria', 'Nikos']
"""

from collections.abc import Sequence
from itertools import groupby

from scorekeeper.errors import Ambiguous, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.spelling import fold
from scorekeeper.notation.words import spellings

_AGAINST = spellings("vs vs. versus against εναντίον κόντρα - – —")
_AND = spellings("and with και κι με + &")


def spoken_sides(words: Sequence[str]) -> list[str]:
    """Return the sides that a command's words name. Words that are sides already stay as typed."""
    if len(words) == 1 and _has_against(words[0].split()):  # The whole line is in quotes.
        words = words[0].split()
    if not _has_against(words):
        sides = _partnered(words)
        # One side cannot play alone, so "Maria and Nikos" are opponents.
        return list(words[::2]) if len(sides) == 1 < len(words) else sides
    groups = groupby(words, lambda word: fold(word) in _AGAINST)
    return [_one_side(list(group)) for is_against, group in groups if not is_against]


def _has_against(words: Sequence[str]) -> bool:
    return any(fold(word) in _AGAINST for word in words[1:-1])


def _partnered(words: Sequence[str]) -> list[str]:
    sides, rest = list(words[:1]), list(words[1:])
    while rest:
        word = rest.pop(0)
        if rest and fold(word) in _AND:
            sides[-1] += f"+{rest.pop(0)}"
        else:
            sides.append(word)
    return sides


def _one_side(words: Sequence[str]) -> str:
    side, *others = _partnered(words)
    if others:
        wording = _('{words} could be one name or two. Write Maria+Eleni, or "Maria K" in quotes.')
        raise Ambiguous(wording.format(words=quoted(" ".join(words))), field="sides")
    return side
