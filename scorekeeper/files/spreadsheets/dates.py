"""Dates as spreadsheets hold them. Whether the day or the month comes first is a file's habit."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal

from scorekeeper.club.records.imports import Place
from scorekeeper.errors import Ambiguous, Unreadable, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.dates import today
from scorekeeper.notation.spelling import fold

DateOrder = Literal["dmy", "mdy"]

_MONTHS = [
    fold(names).split()
    for names in (
        "january Ιανουαρίου Ιανουάριος Γενάρη",
        "february Φεβρουαρίου Φεβρουάριος Φλεβάρη",
        "march Μαρτίου Μάρτιος Μάρτη",
        "april Απριλίου Απρίλιος Απρίλη",
        "may Μαΐου Μάιος Μάη",
        "june Ιουνίου Ιούνιος Ιούνη",
        "july Ιουλίου Ιούλιος Ιούλη",
        "august Αυγούστου Αύγουστος",
        "september Σεπτεμβρίου Σεπτέμβριος Σεπτέμβρη",
        "october Οκτωβρίου Οκτώβριος Οκτώβρη",
        "november Νοεμβρίου Νοέμβριος Νοέμβρη",
        "december Δεκεμβρίου Δεκέμβριος Δεκέμβρη",
    )
]
_WEEKDAYS = fold(
    "monday tuesday wednesday thursday friday saturday sunday "
    "Δευτέρα Τρίτη Τετάρτη Πέμπτη Παρασκευή Σάββατο Κυριακή"
).split()
_FILLERS = {"st", "nd", "rd", "th", "of", "the", "η"}
_TIME_OF_DAY = re.compile(r"(?:t|,? +(?:at )?)[0-9]{1,2}:[0-9]{2}.*")
_PIECES = re.compile(r"[0-9]+|[^\W\d_]+")
_PACKED = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")
_DAY_COUNT = re.compile(r"([2-6][0-9]{4})(?:[.,][0-9]+)?")
_DAY_ZERO = date(1899, 12, 30)
_LONGEST = 60
_YEARS = range(1900, 2200)


def settle_order(cells: Iterable[tuple[Place, str]], warn: Callable[[str], None]) -> DateOrder:
    """The order that a file's dates show, if any of them needs one."""
    shown: set[DateOrder] = set()
    telling: dict[str, Place] = {}
    doubtful = None
    for place, text in cells:
        readings = _readings(text)
        if len(readings) == 1:
            shown.update(readings)
            telling.setdefault(text, place)
        elif doubtful is None and len(set(readings.values())) > 1:
            doubtful = place, text
    if doubtful and len(shown) != 1:
        place, text = doubtful
        raise Ambiguous(
            _(
                "{row}: {text} could be {dmy} or {mdy}. "
                "Give --dates dmy if the day comes first, or --dates mdy if the month does."
            ).format(row=place, text=quoted(text), **_readings(text)),
            row=place.row,
        )
    if doubtful and len(telling) == 1:  # That one date may be the slip.
        [(text, place)] = telling.items()
        warn(
            _("{row}: only {text} shows the order, so all were read as --dates {order}.").format(
                row=place, text=quoted(text), order=min(shown)
            )
        )
    return "mdy" if shown == {"mdy"} else "dmy"


def read_day(text: str, order: DateOrder, *, strictly: bool) -> date:
    """Unless ``strictly``, a date that can only be read in the other order is read so."""
    readings = _readings(text)
    if order in readings:
        return readings[order]
    if readings and not strictly:
        return next(iter(readings.values()))
    if readings:
        raise Unreadable(
            _("{text} is not a date under --dates {order}.").format(text=quoted(text), order=order)
        )
    raise Unreadable(_("{text} is not a date. Write it as 2026-01-17.").format(text=quoted(text)))


def is_date(text: str) -> bool:
    return bool(_readings(text))


@lru_cache(maxsize=16_384)
def _readings(text: str) -> dict[DateOrder, date]:
    key = _TIME_OF_DAY.sub("", fold(text[:_LONGEST])).lstrip("'")
    if counted := _DAY_COUNT.fullmatch(key):
        day = _DAY_ZERO + timedelta(days=int(counted[1]))
        return {"dmy": day, "mdy": day}
    packed = _PACKED.fullmatch(key)
    pieces = list(packed.groups()) if packed else _PIECES.findall(key)
    readings: dict[DateOrder, date] = {}
    for order, (year, month, day_of_month) in _arrangements(pieces).items():
        with suppress(ValueError, OverflowError):
            day = date(_full_year(year), int(month), int(day_of_month))
            if day.year in _YEARS:
                readings[order] = day
    return readings


def _arrangements(pieces: list[str]) -> dict[DateOrder, tuple[str, str, str]]:
    """The year, the month and the day, under each order."""
    numbers = [piece for piece in pieces if piece.isdecimal()]
    words = [word for word in pieces if not (word.isdecimal() or _says_nothing(word))]
    if len(words) == 1 and len(numbers) == 2 and (month := _month(words[0])):
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return {"dmy": (year, str(month), day), "mdy": (year, str(month), day)}
    if words or len(numbers) != 3:
        return {}
    first, second, third = numbers
    if len(first) == 4:
        return {"dmy": (first, second, third), "mdy": (first, second, third)}
    return {"dmy": (third, second, first), "mdy": (third, first, second)}


def _says_nothing(word: str) -> bool:
    return word in _FILLERS or (len(word) > 2 and any(day.startswith(word) for day in _WEEKDAYS))


def _month(word: str) -> int | None:
    found = [
        number
        for number, names in enumerate(_MONTHS, start=1)
        if any(name.startswith(word) for name in names)
    ]
    return found[0] if len(found) == 1 and len(word) > 2 else None


def _full_year(digits: str) -> int:
    """Results lie in the past, so 98 is 1998."""
    if len(digits) != 2:
        return int(digits)
    return int(digits) + (2000 if 2000 + int(digits) <= today().year + 1 else 1900)
