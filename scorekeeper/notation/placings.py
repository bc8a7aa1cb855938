"""Reads a night's placings, such as ``Maria``, ``2. Nikos+Eleni`` and ``2. Kostas``."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from scorekeeper.errors import Impossible, Unreadable, quoted
from scorekeeper.i18n import _

# A number of five digits is a date, as a spreadsheet stores one.
_PLACE = r"[=#]?(?P<place>[0-9]{1,4})(?:\s*[-–]\s*[0-9]{1,4})?(?:st|nd|rd|th|ος|οι|ο|η)?"
_PLACE_ALONE = re.compile(rf"{_PLACE}[.)=]?")
_PLACE_AND_SIDE = re.compile(rf"{_PLACE}\s*[.):=]\s*(?P<side>\S.*)", re.DOTALL)


def read_place(text: str) -> int | None:
    """Return the place in ``3``, ``3rd``, ``=3`` or ``3-4``, or nothing for any other text."""
    found = _PLACE_ALONE.fullmatch(text.strip())
    return int(found["place"]) if found else None


def has_place(text: str) -> bool:
    return _PLACE_AND_SIDE.fullmatch(text.strip()) is not None


def read_placings(lines: Iterable[str]) -> list[tuple[int, str]]:
    """Return each side as typed, with its place. One with no number follows those before it."""
    placings: list[tuple[int, str]] = []
    next_place = 1
    for line in filter(None, map(str.strip, lines)):
        found = _PLACE_AND_SIDE.fullmatch(line)
        place, side = (int(found["place"]), found["side"]) if found else (next_place, line)
        if not place or read_place(side) is not None:
            wording = _('{text} is not a placing. Write one as "Maria", or as "3. Maria".')
            raise Unreadable(wording.format(text=quoted(line)), field="placings")
        placings.append((place, side))
        next_place = max(next_place, place) + 1
    check_places(place for place, _side in placings)
    return sorted(placings, key=lambda each: each[0])


def check_places(places: Iterable[int]) -> None:
    """Refuse a place that those who share an earlier place already cover."""
    sharing = Counter(places)
    if not sharing:
        raise Unreadable(_("Name those who played, best first."), field="placings")
    for place, following in pairwise(sorted(sharing)):
        if following < place + sharing[place]:
            wording = _("{count} share place {place}, so the next place is {next}, not {given}.")
            facts = {"count": sharing[place], "next": place + sharing[place], "given": following}
            raise Impossible(wording.format(place=place, **facts), field="placings")


def read_points(text: str) -> list[int]:
    """Read the points of each place, such as ``10,6,4,2`` or ``10-6-4-2``."""
    parts = re.split(r"[\s,;/–-]+", text.strip())
    if not all(part.isascii() and part.isdecimal() and len(part) < 10 for part in parts):
        raise Unreadable(
            _("List the points from first place down, such as 10,6,4,2."), field="points"
        )
    return list(map(int, parts))
