"""Lays out the chart of a match's running totals."""

from itertools import count
from math import ceil
from typing import NamedTuple

from scorekeeper.club.records.matches import Kind, Match

_HEIGHT = 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 44, 16, 26
_MOST_LEVELS = 6
_MOST_STEPS = 14
_LABEL_HEIGHT = 14


class Tick(NamedTuple):
    at: float
    text: str


class Line(NamedTuple):
    seat: int
    points: list[tuple[float, float]]
    total: Tick


class TotalsChart(NamedTuple):
    width: int
    height: int
    left: int
    right: int
    levels: list[Tick]
    steps: list[Tick]
    target: Tick | None
    lines: list[Line]


def lay_out(match: Match, width: int) -> TotalsChart:
    """Position the lines, gridlines and labels of a chart that is ``width`` units wide."""
    written = [line for line in match.lines if line.scores]
    series: dict[str | None, list[tuple[int, int]]] = {}
    for step, line in enumerate(written, 1):
        for score in line.scores:
            start = [] if line.kind is Kind.JOIN else [(step - 1, 0)]
            series.setdefault(score.name, start).append((step, score.running or 0))
    totals = [total for points in series.values() for _step, total in points]
    target = match.terms.target
    low, high = min(0, *totals), max(1, target or 0, *totals)

    def x(step: int) -> float:
        return round(_LEFT + (width - _LEFT - _RIGHT) * step / len(written), 1)

    def y(total: int) -> float:
        return round(_TOP + (_HEIGHT - _TOP - _BOTTOM) * (high - total) / (high - low), 1)

    lines = [
        Line(
            seat,
            [(x(step), y(total)) for step, total in series[side.name]],
            Tick(y(side.total), str(side.total)),
        )
        for seat, side in enumerate(match.sides)
        if side.name in series
    ]
    every = ceil(len(written) / _MOST_STEPS)
    steps = [
        Tick(x(step), str(line.number))
        for step, line in enumerate(written, 1)
        if line.number and line.number % every == 0
    ]
    levels = [Tick(y(level), str(level)) for level in gridlines(low, high)]
    goal = Tick(y(target), str(target)) if target else None
    return TotalsChart(width, _HEIGHT, _LEFT, width - _RIGHT, levels, steps, goal, _spread(lines))


def gridlines(low: int, high: int) -> range:
    """Return the round numbers at which the chart has gridlines."""
    sizes = (digit * 10**power for power in count() for digit in (1, 2, 5))
    size = next(size for size in sizes if (high - low) / size <= _MOST_LEVELS)
    return range(ceil(low / size) * size, high + 1, size)


def _spread(lines: list[Line]) -> list[Line]:
    """Move the totals apart where they would be written over each other."""
    spread: list[Line] = []
    free = 0.0
    for place, line in enumerate(sorted(lines, key=lambda line: line.total.at)):
        lowest = _HEIGHT - _LABEL_HEIGHT * (len(lines) - place)
        at = min(max(line.total.at, free), lowest)
        spread.append(line._replace(total=line.total._replace(at=at)))
        free = at + _LABEL_HEIGHT
    return spread
