"""Dates as people type them on the command line."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from scorekeeper.errors import Ambiguous, Unreadable, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.spelling import fold

_DAYS_AGO = {"today": 0, "σημερα": 0, "yesterday": 1, "χθεσ": 1, "χτεσ": 1}
_NUMBERS = re.compile(r"([0-9]{1,4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,4})")


def today() -> date:
    return datetime.now().astimezone().date()


def read_date(text: str) -> date:
    key = fold(text.strip())
    if key in _DAYS_AGO:
        return today() - timedelta(days=_DAYS_AGO[key])
    readings = set()
    if found := _NUMBERS.fullmatch(key):
        a, b, c = map(int, found.groups())
        for year, month, day in ((a, b, c), (c, b, a), (c, a, b)):
            with suppress(ValueError):
                readings.add(date(year, month, day))
    readings = {reading for reading in readings if reading.year >= 1000}
    if len(readings) > 1:
        raise Ambiguous(
            _("{text} could be {first} or {second}. Write the year first.").format(
                text=quoted(text), first=min(readings), second=max(readings)
            )
        )
    if not readings:
        raise Unreadable(
            _("{text} is not a date. Write it as 2026-01-17.").format(text=quoted(text))
        )
    return readings.pop()
