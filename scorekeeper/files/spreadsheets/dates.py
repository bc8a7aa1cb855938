"""Reads a table's dates, all with the day first or all with the month first."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.club.records.imports import Place
from scorekeeper.errors import Ambiguous, quoted
from scorekeeper.files.spreadsheets.tables import USUAL_DAY_ZERO
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notation.dates import DateOrder, not_a_date, possible_dates, read_date

_DAY_COUNT = re.compile(r"([2-6][0-9]{4})(?:[.,][0-9]+)?")
_LIKELY_YEARS = range(1900, 2200)


class DateReader(NamedTuple):
    order: DateOrder = "dmy"
    is_strict: bool = False
    """Whether to refuse a date that can be read only in the other order."""

    def read(self, cell: str, day_zero: date = USUAL_DAY_ZERO) -> date:
        """Read a date, or a count of days as a spreadsheet stores a date."""
        possible = _possible(cell, day_zero)
        if not possible:
            raise not_a_date(cell)
        return possible.get(self.order) or read_date(cell, self.order if self.is_strict else None)


def is_date(cell: str) -> bool:
    return bool(_possible(cell))


def detect_order(cells: Iterable[tuple[Place, str]], warn: Callable[[str], None]) -> DateOrder:
    """Return the order that a file's dates show. Raises ``Ambiguous`` if they leave it open."""
    orders: set[DateOrder] = set()
    evidence: dict[str, Place] = {}
    doubtful = None
    for place, cell in cells:
        possible = _possible(cell)
        if len(possible) == 1:
            orders.update(possible)
            evidence.setdefault(cell, place)
        elif doubtful is None and len(set(possible.values())) > 1:
            doubtful = place, cell
    if doubtful and len(orders) != 1:
        place, cell = doubtful
        possible = _possible(cell)
        raise Ambiguous(
            _("{row}: {text} could be {dmy} or {mdy}.").format(
                row=place, text=quoted(cell), dmy=possible["dmy"], mdy=possible["mdy"]
            ),
            Hint(_("If the day comes first"), HintAction.RETRY, dates="dmy"),
            Hint(_("If the month comes first"), HintAction.RETRY, dates="mdy"),
            field="dates",
            row=place.row,
        )
    order: DateOrder = "mdy" if orders == {"mdy"} else "dmy"
    if doubtful and len(evidence) == 1:  # That one date may be a typing mistake.
        [(cell, place)] = evidence.items()
        message = (
            _("{row}: only {text} shows that the day comes first. All dates were read that way.")
            if order == "dmy"
            else _(
                "{row}: only {text} shows that the month comes first. All dates were read that way."
            )
        )
        warn(message.format(row=place, text=quoted(cell)))
    return order


@lru_cache(maxsize=16_384)
def _possible(cell: str, day_zero: date = USUAL_DAY_ZERO) -> Mapping[DateOrder, date]:
    if count := _DAY_COUNT.fullmatch(cell):
        day = day_zero + timedelta(days=int(count[1]))
        return {"dmy": day, "mdy": day}
    return {order: day for order, day in possible_dates(cell).items() if day.year in _LIKELY_YEARS}
