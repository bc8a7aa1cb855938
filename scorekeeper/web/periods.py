"""The ``since`` and ``until`` of an address. Each takes a day, a month or a year."""

from collections.abc import Callable
from datetime import date
from typing import Annotated

from pydantic import BeforeValidator, WithJsonSchema

from scorekeeper.notation.periods import month_or_year


def _day_at(end: int) -> Callable[[object], object]:
    def day(typed: object) -> object:
        period = month_or_year(typed) if isinstance(typed, str) else None
        return period[end] if period else typed or None  # A form sends its empty fields too.

    return day


_SCHEMA = WithJsonSchema({"type": "string", "examples": ["2026-03-14", "2026-03", "2026"]})

Since = Annotated[date | None, BeforeValidator(_day_at(0)), _SCHEMA]
Until = Annotated[date | None, BeforeValidator(_day_at(1)), _SCHEMA]
