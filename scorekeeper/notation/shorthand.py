"""Fills in what people leave out of entries: quotes, bars, colons and even names."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from scorekeeper.errors import Refusal, Unreadable
from scorekeeper.notation.names import Fit, Lineup, side_name, sides_called

_BETWEEN_FIGURES = re.compile(r"(?<=[0-9])(?:[-–—]| [-–—] )(?=[0-9])|[\s,|]+")
_SLIP = re.compile(
    r"(?:table|τραπ[εέ]ζι) ?(?P<table>[0-9]{1,9})[ ,:]+(?P<scores>.+)", re.IGNORECASE
)
_NAMED_TOTAL = re.compile(r"(?P<name>[^\W\d][^\d:,|]*) (?P<total>[0-9]+)(?:[ ,|–—-]+|$)")
_FIGURE = re.compile(r"\d+(\+\d+)*")


def regrouped(words: Iterable[str] | None) -> list[str]:
    """Put back together the entries that were typed without quotes and so arrive word by word."""
    entries: list[str] = []
    for word in words or ():
        is_second_name = ":" in word and bool(entries) and ":" in entries[-1].rpartition("|")[2]
        if entries and " " not in word and not is_second_name:
            entries[-1] += f" {word}"
        else:
            entries.append(word)
    return entries


def bare_figures(line: str) -> list[str]:
    """Return the figures of a line such as ``26 9`` or ``105–80``, or none if it has more in it."""
    figures = [part for part in _BETWEEN_FIGURES.split(line) if part]
    return figures if all(map(_FIGURE.fullmatch, figures)) else []


def named_totals(line: str) -> list[str]:
    """Return the entries of a line such as ``Maria 15, Nikos 20``, or none if it has more in it."""
    entries, position = [], 0
    while found := _NAMED_TOTAL.match(line, position):
        entries.append(f"{found['name'].strip()}: {found['total']}")
        position = found.end()
    return entries if position == len(line) and len(entries) > 1 else []


def table_and_scores(line: str) -> tuple[int, list[str]] | None:
    """Read a line as a slip has it: ``table 3, 105–80``, or ``table 3, Aces 105, Kings 80``."""
    if not (slip := _SLIP.fullmatch(unicodedata.normalize("NFC", " ".join(line.split())))):
        return None
    scores = bare_figures(slip["scores"]) or named_totals(slip["scores"])
    return (int(slip["table"]), scores) if len(scores) > 1 else None


def written_out(line: str, lineups: Sequence[Lineup]) -> list[str]:
    """Return a line's entries in full, adding any bars and colons that were left out.

    Bare figures such as ``26 9`` are the sides' totals, in order.
    """
    if len(figures := bare_figures(line)) == len(lineups):
        return [f"{side_name(side)}: {total}" for side, total in zip(lineups, figures, strict=True)]
    entries = []
    for piece in filter(None, map(str.strip, line.split("|"))):
        if piece.count(":") > 1:
            entries += regrouped(piece.split())
        else:
            entries.append(piece if ":" in piece else _with_colon(piece, lineups))
    return entries


def entries_meant(
    line: str, lineups: Sequence[Lineup], check: Callable[[Sequence[str]], object]
) -> list[str]:
    """Return the entries that a line at a table's prompt stands for. ``check`` scores entries.

    Words are taken for names only as a last resort, since "a" or "k" may also be a card.
    """
    whole = written_out(line, lineups)
    try:
        check(whole)
    except Refusal as refusal:
        parted = written_out(parted_at_names(line, lineups), lineups)
        with suppress(Refusal):
            check(parted)
            return parted
        return parted if isinstance(refusal, Unreadable) else whole
    return whole


def parted_at_names(line: str, lineups: Sequence[Lineup]) -> str:
    """Put a bar before each name of another side, as in ``anna out ben 12``."""
    named: set[int] = set()
    words, parted = line.split(), []
    while words:
        side, length = _leading_name(words, lineups, Fit.WORD) or (None, 1)
        if side is not None and side not in named:
            named.add(side)
            parted.append("|")
        parted += words[:length]
        del words[:length]
    return " ".join(parted)


def _with_colon(piece: str, lineups: Sequence[Lineup]) -> str:
    words = piece.split()
    if found := _leading_name(words, lineups, Fit.WORD_PREFIX):
        return f"{' '.join(words[: found[1]])}: {' '.join(words[found[1] :])}"
    return piece


def _leading_name(
    words: Sequence[str], lineups: Sequence[Lineup], loosest: Fit
) -> tuple[int, int] | None:
    """Return the one side that the first words name, and how many words its name takes."""
    found = None
    longest = max(len(side_name(lineup).split()) for lineup in lineups)
    for length in range(1, min(longest, len(words)) + 1):
        # Once one side fits, more words belong to its name only if they spell it out.
        if found and words[length - 1].isdigit():
            break
        with suppress(Refusal):
            typed = " ".join(words[:length]).removesuffix(":")
            sides = sides_called(typed, lineups, prefixes=not found, loosest=loosest)
            if len(sides) == 1:
                found = sides[0], length
    return found
