"""Splits an entry's text into words, each folded for matching and kept as typed for quoting."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from scorekeeper.notation.entries import read_number
from scorekeeper.notation.spelling import fold

COMMA = ","

_CHUNKS = re.compile(r"[,;·]|[^\s,;·]+")
# The 8 in spa8i is a letter: Greek typed in Latin letters writes it for θ.
_RUNS = re.compile(r"[0-9]+|spa8[a-z]*|[^\W0-9_]+|\S")


class Word(NamedTuple):
    key: str
    typed: str
    """The whole unbroken piece of the text that this word came from."""
    touches_previous: bool


def _split(text: str) -> Iterator[Word]:
    for chunk in _CHUNKS.findall(text):
        key = fold(chunk)
        if key in (",", ";", "·"):
            yield Word(COMMA, chunk, touches_previous=False)
        else:
            for index, run in enumerate(_RUNS.findall(key.removesuffix("."))):
                yield Word(run, chunk, touches_previous=index > 0)


class Words:
    """Steps through a text's words. ``28cards`` is two words, and a comma is a word too."""

    _END = Word("", "", touches_previous=False)

    def __init__(self, text: str) -> None:
        self._words = list(_split(text))
        self._position = 0

    def __bool__(self) -> bool:
        return self._position < len(self._words)

    def peek(self, ahead: int = 0) -> Word:
        """Return a coming word without moving. Past the end, the word has an empty key."""
        index = self._position + ahead
        return self._words[index] if index < len(self._words) else self._END

    def skip(self, count: int = 1) -> None:
        self._position += count

    def take(self, *phrase: Container[str]) -> bool:
        """Move past the coming words if each is in its set of folded spellings."""
        found = all(self.peek(ahead).key in keys for ahead, keys in enumerate(phrase))
        if found:
            self.skip(len(phrase))
        return found

    def take_number(self) -> int | None:
        key = self.peek().key
        if not (key.isascii() and key.isdigit()):
            return None
        self.skip()
        return read_number(key)


def spellings(text: str) -> frozenset[str]:
    """Return the folded forms of some space-separated words, for ``Words.take``."""
    return frozenset(fold(text).split())
