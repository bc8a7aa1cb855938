"""Compares words as people do, ignoring case, accents and the final sigma."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from scorekeeper import limits
from scorekeeper.i18n import _

# Phones and spreadsheets curl the one in O'Neill.
_STRAIGHT_APOSTROPHES = str.maketrans("’‘ʼ", "'''")


def fold(text: str) -> str:
    """Return the form in which two spellings of a word are equal, such as ΝΙΚΟΣ and Νίκος."""
    if text.isascii():
        return text.lower()
    return _fold_name(text) if len(text) <= limits.NAME_CHARACTERS else _fold(text)


def _fold(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    bare = "".join(char for char in decomposed if unicodedata.category(char) not in ("Mn", "Cf"))
    return bare.translate(_STRAIGHT_APOSTROPHES)


_fold_name = lru_cache(maxsize=8_192)(_fold)  # A long list has the same names again and again.


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)


def nearest(typed: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches

    spellings = {fold(word): word for word in known}
    found = get_close_matches(fold(typed), spellings, n=1, cutoff=likeness)
    return spellings[found[0]] if found else None


def did_you_mean(typed: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """Return a sentence that offers the nearest known word, or an empty one if none is near."""
    found = nearest(typed, known, likeness)
    return _("Did you mean {nearest}?").format(nearest=found) if found else ""
