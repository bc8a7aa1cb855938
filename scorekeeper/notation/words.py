"""Splits an entry's text into words, each folded for matching and kept as typed for quoting."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from scorekeeper.notation.entries import read_number
from scorekeeper.notation.spelling import did_you_mean, fold

COMMA = ","
QUESTION_MARKS = "?;\N{GREEK QUESTION MARK}"

_ONE_TYPO = 0.8
"""How alike two words are, by ``difflib``, when one letter in five is wrong."""

_CHUNKS = re.compile(r"[,;·]|[^\s,;·]+")
# The 8 in spa8i is a letter: Greek typed in Latin letters writes it for θ.
_RUNS = re.compile(r"[0-9]+|spa8[a-z]*|[^\W0-9_]+|\S")


NUMBER_WORDS = {
    word: number
    for number, words in enumerate(
        (
            "no zero καμία καμιά κανένα κανένας κανέναν μηδέν χωρίς kamia kanena",
            "a an one μία μια ένα ένας έναν mia ena enas enan",
            "two δύο dyo dio duo",
            "three τρεις τρία treis tris tria",
            "four τέσσερις τέσσερα tesseris tessera",
            "five πέντε pente",
            "six έξι exi eksi",
            "seven επτά εφτά epta efta",
            "eight οκτώ οχτώ okto oxto",
            "nine εννέα εννιά ennea ennia",
            "ten δέκα deka",
        )
    )
    for word in fold(words).split()
}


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
        """Return a nearby word without moving. Past either end, the word has an empty key."""
        index = self._position + ahead
        return self._words[index] if 0 <= index < len(self._words) else self._END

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

    def take_sum(self) -> int | None:
        """Read a sum of two or more numbers, such as ``13+3+10``, and move past it."""
        terms: list[str] = []
        while self.peek(2 * len(terms)).key.isdecimal() and (
            not terms or self.peek(2 * len(terms) - 1).key == "+"
        ):
            terms.append(self.peek(2 * len(terms)).key)
        if len(terms) < 2 or not "".join(terms).isascii():
            return None
        self.skip(2 * len(terms) - 1)
        return read_number(str(sum(map(read_number, terms))))


def did_you_mean_word(word: Word, *vocabularies: str) -> str:
    """Offer a word that is one typing mistake away, from the first list that has one."""
    for vocabulary in vocabularies:
        known = vocabulary.split()
        if word.key in map(fold, known):
            break
        swapped = [each for each in known if sorted(fold(each)) == sorted(word.key)]
        if offer := did_you_mean(word.key, swapped) or did_you_mean(word.key, known, _ONE_TYPO):
            return offer
    return ""


def spellings(text: str) -> frozenset[str]:
    """Return the folded forms of some space-separated words, for ``Words.take``."""
    return frozenset(fold(text).split())
