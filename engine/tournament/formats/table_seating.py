"""Seats a round so that tables differ in size by one at most and people meet again seldom."""

from math import ceil
from random import Random

from engine.tournament.outcomes import Entrant
from engine.tournament.rounds import Meetings

_SWEEPS = 30
_SWAPS_TRIED = 32
_PRODUCTS_IN_GF4 = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def tables_needed(players: int, size: int) -> int:
    """Return how many tables of up to `size` seat these players, with nobody sitting alone."""
    return min(ceil(players / size), players // 2)


def seat(players: list[Entrant], size: int, index: int, met: Meetings) -> list[list[Entrant]]:
    """Return the tables of round `index`, counted from 0.

    No table has more than `size` players, unless somebody would otherwise sit alone.
    """
    count = tables_needed(len(players), size)
    tables: list[list[Entrant]] = [[] for _ in range(count)]
    for seed, player in enumerate(players):
        row, column = divmod(seed, count)
        tables[_moved(row, column, index, count)].append(player)
    _mix(tables, met, Random(index))
    return tables


def _moved(row: int, column: int, index: int, count: int) -> int:
    """Return a player's table in this round. Each row of seeds moves on by its own step.

    With four tables or a prime number of them, the steps form a finite field, and nobody meets
    twice.
    """
    if count == 4:
        return column ^ _PRODUCTS_IN_GF4[row % 4][index % 4]
    return (column + row * index) % count


def _mix(tables: list[list[Entrant]], met: Meetings, chance: Random) -> None:
    """Swap players who would meet again.

    A swap that gains nothing is made too, because it may open the way to one that does.
    """
    table_of = {player: table for table in tables for player in table}
    players = list(table_of)

    def repeats(player: Entrant, instead_of: Entrant) -> int:
        seen = met[player]
        return sum(seen.get(other, 0) ** 2 for other in table_of[instead_of] if other != instead_of)

    def gain(first: Entrant, second: Entrant) -> int:
        before = repeats(first, first) + repeats(second, second)
        return before - repeats(first, second) - repeats(second, first)

    for _ in range(_SWEEPS):
        for player in [player for player in players if repeats(player, player)]:
            here = table_of[player]
            sample = chance.sample(players, min(len(players), _SWAPS_TRIED))
            gains = {other: gain(player, other) for other in sample if table_of[other] is not here}
            other = max(gains, key=gains.__getitem__, default=None)
            if other is not None and gains[other] >= 0:
                there = table_of[other]
                here[here.index(player)], there[there.index(other)] = other, player
                table_of[player], table_of[other] = there, here
