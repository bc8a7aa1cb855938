"""Splits entries into a name and a text. Each game reads the text, which follows the colon."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.errors import Ambiguous, OverLimit, Unreadable, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.names import Lineup, find_side, side_name
from scorekeeper.notation.spelling import fold
from scorekeeper.notation.teams import Teams, all_names, people_meant

_POINTS = re.compile(
    r"(?:(?:total|συνολο)\s*)?(?P<sign>[-+−–]?)\s*(?P<digits>[0-9]+)\s*(?:points?|pts?|ποντο[ισ])?"
)


class Entry(NamedTuple):
    name: str
    text: str

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


def read_entries(pieces: Iterable[str]) -> list[Entry]:
    """Read entries from pieces of text. A piece may hold several, with ``|`` between them."""
    return [_read_entry(part) for piece in pieces for part in piece.split("|") if part.strip()]


def check_length(typed: str) -> None:
    if len(typed) > limits.ENTRY_CHARACTERS:
        raise OverLimit(
            _("The entry {entry} is longer than {limit} characters.").format(
                entry=quoted(typed), limit=limits.ENTRY_CHARACTERS
            )
        )


def _read_entry(typed: str) -> Entry:
    check_length(typed)
    name, colon, text = (part.strip() for part in typed.partition(":"))
    if not colon or not name:
        raise Unreadable(
            _("{entry} does not say whose it is. Begin with a name and a colon.").format(
                entry=quoted(typed)
            )
        )
    if not text:
        raise Unreadable(_("{entry} has nothing after the colon.").format(entry=quoted(typed)))
    if ":" in text:
        raise Unreadable(
            _("{entry} holds two entries. Put a | between them.").format(entry=quoted(typed))
        )
    return Entry(name, " ".join(text.split()))


def by_side(
    entries: Iterable[Entry], lineups: Sequence[Lineup], teams: Teams = ()
) -> dict[int, str]:
    """Return each entry's text under the number of the side that it names."""
    texts: dict[int, str] = {}
    for entry in _with_whole_names(entries, all_names(lineups, teams)):
        side = find_side(people_meant(entry.name, lineups, teams), lineups)
        if side in texts:
            raise Ambiguous(
                _("{side} has two entries, {first} and {second}. Give each side one.").format(
                    side=side_name(lineups[side]),
                    first=quoted(texts[side]),
                    second=quoted(entry.text),
                )
            )
        texts[side] = entry.text
    return texts


def _with_whole_names(entries: Iterable[Entry], lineups: Sequence[Lineup]) -> list[Entry]:
    """Give back the first words of a name that were taken for the end of the entry before it.

    Without quotes or a bar, ``Nikos P: 26 Nikos K: 9`` arrives as "Nikos P: 26 Nikos" and "K: 9".
    """
    long_names = [name for lineup in lineups for name in lineup if " " in name]
    whole: list[Entry] = []
    for entry in entries:
        before = whole[-1].text.split() if whole else []
        for name in long_names:
            start = len(before) - (len(name.split()) - len(entry.name.split()))
            if 0 < start < len(before) and fold(name) == fold(
                " ".join([*before[start:], entry.name])
            ):
                whole[-1] = whole[-1]._replace(text=" ".join(before[:start]))
                whole.append(entry._replace(name=name))
                break
        else:
            whole.append(entry)
    return whole


def read_points(text: str) -> int:
    """Read a number of points that may have a sign, as in a final score or an adjustment."""
    found = _POINTS.fullmatch(fold(text.strip()))
    if not found:
        raise Unreadable(_("{text} is not a whole number of points.").format(text=quoted(text)))
    points = read_number(found["digits"])
    return points if found["sign"] in ("", "+") else -points


def read_number(digits: str) -> int:
    if len(digits) > 20 or int(digits) > limits.LARGEST_NUMBER:
        raise OverLimit(
            _("The number {number} is larger than {limit}.").format(
                number=quoted(digits), limit=limits.LARGEST_NUMBER
            )
        )
    return int(digits)
