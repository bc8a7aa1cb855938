"""What may be left out of entries: quotes on the command line, and more at a table's own prompt."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from scorekeeper.errors import Refusal
from scorekeeper.notation.names import Lineup, find_side, side_name


def regrouped(words: Iterable[str] | None) -> list[str]:
    """Entries typed without quotes arrive a word at a time; this puts them back together."""
    entries: list[str] = []
    for word in words or ():
        if entries and " " not in word and (":" not in word or ":" not in entries[-1]):
            entries[-1] += f" {word}"
        else:
            entries.append(word)
    return entries


def written_out(line: str, lineups: Sequence[Lineup]) -> list[str]:
    """With the sides known, ``26 9`` is their totals in order; bars and colons can be spared."""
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
    """``anna out ben 12``, with a bar before each word that names another side."""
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
