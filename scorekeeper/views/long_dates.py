"""Writes dates in words, as a poster or a diploma has them."""

from datetime import date

from scorekeeper.i18n import pgettext


def in_words(first: date, last: date | None = None) -> str:
    """Write a day or a span of days, as in ``25 December 2026`` or ``3 – 4 May 2026``."""
    last = last or first
    start, end = ([str(day.day), _month(day), str(day.year)] for day in (first, last))
    for shared in reversed(end):
        if start[-1] != shared:
            break
        start.pop()
    return " – ".join(" ".join(words) for words in (start, end) if words)


def _month(day: date) -> str:
    months = pgettext(
        "after the day's number",
        "January February March April May June July August September October November December",
    )
    return months.split()[day.month - 1]
