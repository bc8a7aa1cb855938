"""Fills in what people leave out of entries: quotes, bars, colons and even names."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from scorekeeper.errors import Refusal
from scorekeeper.notation.names import Lineup, find_side, side_name


def regrouped(words: Iterable[str] | None) -> list[str]:
    """Put back together the entries that were typed without quotes and so arrive word by word."""
    entries: list[str] = []
    for word in words or ():
        if entries and " " not in word and (":" not in word or ":" not in entries[-1]):
            entries[-1] += f" {word}"
        else:
            entries.append(word)
    return entries


def written_out(line: str, lineups: Sequence[Lineup]) -> list[str]:
    """Return a line's entries in full, adding any bars and colons that were left out.

    Bare numbers such as ``26 9`` are the sides' totals, in order.
    """
    numbers = line.replace(",", " ").replace("|", " ").split()
    if len(numbers) == len(lineups) and all(map(str.isdecimal, numbers)):
        return [f"{side_name(side)}: {total}" for side, total in zip(lineups, numbers, strict=True)]
    entries = []
    for piece in filter(None, map(str.strip, line.split("|"))):
        if piece.count(":") > 1:
            entries += regrouped(piece.split())
        else:
            entries.append(piece if ":" in piece else _with_colon(piece, lineups))
    return entries


def parted_at_names(line: str, lineups: Sequence[Lineup]) -> str:
    """Put a bar before each word that names another side, as in ``anna out ben 12``."""
    named: set[int] = set()
    words = []
    for word in line.split():
        with suppress(Refusal):
            if (side := find_side(word.removesuffix(":"), lineups)) not in named:
                named.add(side)
                words.append("|")
        words.append(word)
    return " ".join(words)


def _with_colon(piece: str, lineups: Sequence[Lineup]) -> str:
    name, _space, text = piece.partition(" ")
    with suppress(Refusal):
        find_side(name, lineups)
        return f"{name}: {text}"
    return piece
