"""Reads dates as people write them, in English or Greek.

>>> read_date("17/1/26") == read_date("Sat 17 Jan 2026") == read_date("17 Ιανουαρίου 2026")
True
>>> read_date("3/4/2026", "mdy")
datetime.date(2026, 3, 4)
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal

from scorekeeper.errors import Ambiguous, Unreadable, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.spelling import fold

DateOrder = Literal["dmy", "mdy"]
"""Whether the day or the month comes first in a date such as 3/4/2026."""

_DAYS_AGO = {"today": 0, "σημερα": 0, "yesterday": 1, "χθεσ": 1, "χτεσ": 1}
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
_FILLER_WORDS = {"st", "nd", "rd", "th", "of", "the", "η"}
_TIME_OR_REMARK = re.compile(r"(?:t|,? +(?:at )?)[0-9]{1,2}:[0-9]{2}.*|(?<=[0-9]) \(.*")
_NUMBER_OR_WORD = re.compile(r"[0-9]+|[^\W\d_]+")
_EIGHT_DIGITS = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")
_DATE_IN_TEXT = re.compile(
    r"(?<![0-9])(?=([0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}"
    r"|[0-9]{1,2}[^\W\d]{0,2} (?:of )?[^\W\d]{3,12}[.,]? [0-9]{4}"
    r"|\b[^\W\d]{3,12}\.? [0-9]{1,2}[^\W\d]{0,2},? [0-9]{4})(?![0-9]))"
)
_LONGEST_DATE = 60
_FIRST_YEAR = 1000


def today() -> date:
    return datetime.now().astimezone().date()


def read_date(text: str, order: DateOrder | None = None) -> date:
    """Read a date, or the word for today or yesterday.

    Raises ``Ambiguous`` if it could be two dates and no ``order`` is given, and ``Unreadable``
    if it is not a date in that order.
    """
    if (days_ago := _DAYS_AGO.get(fold(text.strip()))) is not None:
        return today() - timedelta(days=days_ago)
    possible = possible_dates(text)
    if not possible:
        raise not_a_date(text)
    if order and order not in possible:
        message = (
            _("{text} is not a date with the day first.")
            if order == "dmy"
            else _("{text} is not a date with the month first.")
        )
        raise Unreadable(message.format(text=quoted(text)))
    days = {possible[order]} if order else set(possible.values())
    if len(days) > 1:
        raise Ambiguous(
            _("{text} could be {first} or {second}. Write the year first.").format(
                text=quoted(text), first=min(days), second=max(days)
            )
        )
    return days.pop()


def future_date_warnings(*days: date | None) -> list[str]:
    """Warn of a day after tomorrow, which is mostly a wrong year or a day taken for a month."""
    latest = max(filter(None, days), default=date.min)
    if latest <= today() + timedelta(days=1):
        return []
    return [_("{date} is in the future. Check the date.").format(date=latest)]


def not_a_date(text: str) -> Unreadable:
    return Unreadable(_("{text} is not a date. Write it as 2026-01-17.").format(text=quoted(text)))


@lru_cache(maxsize=16_384)
def possible_dates(text: str) -> Mapping[DateOrder, date]:
    """Return the date that the text means under each order in which it is a date at all."""
    key = _TIME_OR_REMARK.sub("", fold(text[:_LONGEST_DATE]))
    digits = _EIGHT_DIGITS.fullmatch(key)
    pieces = list(digits.groups()) if digits else _NUMBER_OR_WORD.findall(key)
    dates: dict[DateOrder, date] = {}
    for order, (year, month, day_of_month) in _year_month_day(pieces).items():
        with suppress(ValueError, OverflowError):
            day = date(_full_year(year), int(month), int(day_of_month))
            if day.year >= _FIRST_YEAR:
                dates[order] = day
    return dates


def dates_in(text: str) -> list[str]:
    """Return the parts of a longer text, such as a title, that are dates."""
    return [found for found in _DATE_IN_TEXT.findall(text) if possible_dates(found)]


def is_weekday(text: str) -> bool:
    """Return whether the text is the name of a day of the week, or its first three letters."""
    return len(text) > 2 and any(day.startswith(fold(text)) for day in _WEEKDAYS)


def _year_month_day(pieces: list[str]) -> dict[DateOrder, tuple[str, str, str]]:
    numbers = [piece for piece in pieces if piece.isdecimal()]
    words = [
        word
        for word in pieces
        if not (word.isdecimal() or word in _FILLER_WORDS or is_weekday(word))
    ]
    if len(words) == 1 and len(numbers) == 2 and (month := _month(words[0])):
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return {"dmy": (year, str(month), day), "mdy": (year, str(month), day)}
    if words or len(numbers) != 3:
        return {}
    first, second, third = numbers
    if len(first) == 4:
        return {"dmy": (first, second, third), "mdy": (first, second, third)}
    return {"dmy": (third, second, first), "mdy": (third, first, second)}


def _month(word: str) -> int | None:
    found = [
        number
        for number, names in enumerate(_MONTHS, start=1)
        if any(name.startswith(word) for name in names)
    ]
    return found[0] if len(found) == 1 and len(word) > 2 else None


def _full_year(digits: str) -> int:
    """Return the year in full. Results lie in the past, so 98 is 1998."""
    if len(digits) != 2:
        return int(digits)
    return int(digits) + (2000 if 2000 + int(digits) <= today().year + 1 else 1900)
