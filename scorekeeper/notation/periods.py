"""Reads a period of time: one day, a month or a year.

>>> read_period("2024-02")
(datetime.date(2024, 2, 1), datetime.date(2024, 2, 29))
>>> read_period("March 2026") == read_period("3/2026") == read_period("Μάρτιος 2026")
True
"""

import re
from calendar import monthrange
from datetime import date

from scorekeeper.errors import Unreadable, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.dates import possible_dates, read_date

_YEAR = "(?P<year>[1-9][0-9]{3})"
_MONTHS = (rf"{_YEAR}[-/.](?P<month>[0-9]{{1,2}})", rf"(?P<month>\w{{1,12}})[-/. ]{_YEAR}")


def read_period(text: str) -> tuple[date, date]:
    """Return the first day and the last. Raises ``Unreadable`` or ``Ambiguous``."""
    if period := month_or_year(text):
        return period
    try:
        return (day := read_date(text)), day
    except Unreadable:
        wording = _("{text} is not a day, a month or a year. Write 2026-01-17, 2026-01 or 2026.")
        raise Unreadable(wording.format(text=quoted(text))) from None


def month_or_year(text: str) -> tuple[date, date] | None:
    """Return the first day and the last, if the text names a whole month or a whole year."""
    if re.fullmatch(_YEAR, text := text.strip()):
        return date(int(text), 1, 1), date(int(text), 12, 31)
    for found in filter(None, (re.fullmatch(pattern, text) for pattern in _MONTHS)):
        if first := possible_dates(f"1 {found['month']} {found['year']}").get("dmy"):
            return first, first.replace(day=monthrange(first.year, first.month)[1])
    return None
