"""Estimates how wide a text is in Arial or Liberation Sans, where a template cannot measure it."""

import re
from unicodedata import combining, east_asian_width, normalize

_WIDTHS = {
    letter: width
    for letters, width in (
        ("ijlιI'Ι., ft", 0.28),
        ("r-()", 0.34),
        ("cksvxyzJγεζκλνξςτχ", 0.5),
        ("wφψωжмфшщыюъCDGHNOQRUΔΗΘΝΟΠΩπ", 0.78),
        ("mMΜΨΦ", 0.84),
        ("W@%ЖФШЩЮЫМ", 1.0),
    )
    for letter in letters
}
_BOLD = 1.1
_WORD = re.compile(r"[^ +-]*[ +-]?")


def width(text: str) -> float:
    """Return a text's width as a multiple of the font's size. It errs on the wide side."""
    return sum(map(_width_of_letter, normalize("NFD", text)))


def size_to_fit(text: str, room: float, largest: float, lines: int = 1) -> float:
    """Return the font size at which a bold text fits on so many lines with every word whole.

    ``room`` is the length of a line, in the same unit as the sizes. The result is never less than
    a third of ``largest``, so a word of absurd length still has to be broken.
    """
    widest = widest_word(text)
    for twentieths in range(20, 6, -1):
        size = largest * twentieths / 20
        length = room / size / _BOLD
        if widest <= length and len(wrap(text, length)) <= lines:
            break
    return round(size, 2)


def wrap(text: str, room: float) -> list[str]:
    """Break a name into lines of this width: between partners first, and then between words."""
    if width(text) <= room:
        return [text]
    lines: list[str] = []
    for partner in filter(None, re.split(r"(?<=\+)", text)):
        lines.append("")
        for word in _WORD.findall(partner):
            for piece in word if width(word.strip()) > room else [word]:
                if lines[-1] and width((lines[-1] + piece).strip()) > room:
                    lines.append("")
                lines[-1] += piece
    return [line.strip() for line in lines]


def widest_word(text: str) -> float:
    return max((width(word.strip()) for word in _WORD.findall(text)), default=0)


def _width_of_letter(letter: str) -> float:
    if combining(letter):
        return 0
    if east_asian_width(letter) in "WF":
        return 1.2
    return _WIDTHS.get(letter, 0.7 if letter.isupper() else 0.58)
