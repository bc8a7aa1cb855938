"""Lays out the chart of a player's rating, match by match."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from scorekeeper.club.records.players import RatingPoint
from scorekeeper.views.pages.totals_chart import Tick, gridlines

_HEIGHT = 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 44, 12, 28
_UNITS_PER_POINT = 3


class RatingChart(NamedTuple):
    width: int
    height: int
    left: int
    right: int
    levels: list[Tick]
    points: list[tuple[float, float]]


def lay_out(history: Sequence[RatingPoint], width: int) -> RatingChart:
    """Position two or more ratings in a chart that is ``width`` units wide."""
    ratings = [point.rating for point in history]
    low, high, last = floor(min(ratings)), floor(max(ratings)) + 1, len(ratings) - 1

    def x(step: int) -> float:
        return round(_LEFT + (width - _LEFT - _RIGHT) * step / last, 1)

    def y(rating: float) -> float:
        return round(_TOP + (_HEIGHT - _TOP - _BOTTOM) * (high - rating) / (high - low), 1)

    # A long history is thinned out, but keeps its peak and its end.
    every = ceil(len(ratings) * _UNITS_PER_POINT / width)
    steps = sorted({*range(0, last, every), ratings.index(max(ratings)), last})
    levels = [Tick(y(level), str(level)) for level in gridlines(low, high)]
    points = [(x(step), y(ratings[step])) for step in steps]
    return RatingChart(width, _HEIGHT, _LEFT, width - _RIGHT, levels, points)
