"""Ranks players over a season of nights.

>>> scheme = Scheme(points=(10, 6, 4, 2), attend=1)
>>> night = [Placed(1, ("Ann",)), Placed(2, ("Bob",)), Placed(2, ("Cy",))]
>>> [(row.rank, row.player, float(row.points)) for row in season_table(scheme, [night])]
[(1, 'Ann', 11.0), (2, 'Bob', 6.0), (2, 'Cy', 6.0)]

Each partner gets a side's whole points. Sides that share a place share the mean of the places that
they cover. Players who are level on points are parted by their first places, then their seconds.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple


class Scheme(NamedTuple):
    points: Sequence[int]
    """What first place is worth, then second, and so on. Later places are worth nothing."""
    attend: int = 0
    best: int | None = None
    """How many of each player's nights count, if not all."""


class Placed(NamedTuple):
    place: int
    players: tuple[str, ...]


class NightScore(NamedTuple):
    place: int
    points: Fraction
    dropped: bool = False


class SeasonStanding(NamedTuple):
    rank: int
    player: str
    points: Fraction
    nights: Mapping[int, NightScore]
    """The nights that they played, by position in the season."""


def season_table(scheme: Scheme, nights: Iterable[Sequence[Placed]]) -> list[SeasonStanding]:
    """Rank everyone who has a place in any night. Those who are level are in order of name."""
    scores = defaultdict[str, dict[int, NightScore]](dict)
    for position, night in enumerate(nights):
        sharing = Counter(side.place for side in night)
        worth = {place: _score(scheme, place, count) for place, count in sharing.items()}
        for side in night:
            for player in side.players:
                scores[player][position] = worth[side.place]
    rows = sorted(
        (_row(player, scores[player], scheme.best) for player in sorted(scores)), key=_merit
    )
    ranked: list[SeasonStanding] = []
    for _level, equals in groupby(rows, _merit):
        rank = len(ranked) + 1
        ranked += [row._replace(rank=rank) for row in equals]
    return ranked


def _score(scheme: Scheme, place: int, sharing: int) -> NightScore:
    covered = scheme.points[place - 1 : place - 1 + sharing]
    return NightScore(place, Fraction(sum(covered), sharing) + scheme.attend)


def _row(player: str, nights: Mapping[int, NightScore], best: int | None) -> SeasonStanding:
    # Floats sort many times faster than fractions. Of equal nights, the earlier ones count.
    counted = set(sorted(nights, key=lambda night: -float(nights[night].points))[:best])
    marked = {
        at: each if at in counted else each._replace(dropped=True) for at, each in nights.items()
    }
    return SeasonStanding(0, player, sum((nights[at].points for at in counted), Fraction()), marked)


def _merit(row: SeasonStanding) -> tuple[Fraction, int, int]:
    places = [night.place for night in row.nights.values()]
    return -row.points, -places.count(1), -places.count(2)
