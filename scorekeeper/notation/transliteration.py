"""Compares Greek names with the same names in Latin letters, such as Γιώργος and Yiorgos.

People spell a Greek name in Latin letters in many ways, and no standard covers them. Both names
are therefore reduced to a key in which the usual variants are equal.

>>> {latin_key(name) for name in ("Χρήστος", "Christos", "Hristos", "Xrhstos")}
{'xristos'}
"""

import re
from functools import lru_cache

from scorekeeper.notation.spelling import fold

_GREEK_LETTER = re.compile("[α-ω]")
_LETTERS = str.maketrans(
    dict(zip("αβγδεζηικλμνξοπρστυφω", "avgdeziiklmnxoprstyfo", strict=True))
    | {"θ": "th", "χ": "ch", "ψ": "ps"}
)
_UPSILON_AFTER_A_VOWEL = re.compile("(?<=[αεο])υ")

# These are applied in order. Each makes the spellings of one sound equal.
_VARIANTS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"8(?=[a-z])", "th"),
        (r"ph", "f"),
        (r"[ck]h(?=[aeiouywrlnt])|ch|ks|(?<!t)h(?=[aeiouywr])|\bh(?=l)", "x"),
        (r"(?<!t)h", "i"),
        (r"c", "k"),
        (r"w", "o"),
        (r"ou", "u"),
        (r"(?<=[ae])[uf]", "v"),
        (r"(?<![b-df-hj-np-tv-xz])[yj](?=[aeiou])", "gi"),
        (r"[eo]i|y", "i"),
        (r"ai", "e"),
        (r"m[pb]|b", "v"),
        (r"n[td]", "d"),
        (r"n?g[gk]?", "g"),
        (r"([a-z])\1+", r"\1"),
    )
]


def is_greek(name: str) -> bool:
    return not name.isascii() and _GREEK_LETTER.search(fold(name)) is not None


def in_latin_letters(name: str) -> str:
    """Return a folded name with each Greek letter replaced: Αντώνης becomes ``antonis``."""
    return _UPSILON_AFTER_A_VOWEL.sub("u", fold(name)).translate(_LETTERS)


@lru_cache(maxsize=4096)
def latin_key(name: str) -> str:
    """Return a key that a Greek name shares with its usual spellings in Latin letters.

    Two names in the same alphabet may share a key too, so compare only a Greek with a Latin one.
    """
    key = in_latin_letters(name)
    for pattern, replacement in _VARIANTS:
        key = pattern.sub(replacement, key)
    return key
