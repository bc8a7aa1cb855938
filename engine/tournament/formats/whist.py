"""Whist designs: schedules in which everybody partners each other once and opposes them twice.

A design is one round, its starter, shifted through a group. A table `(a, b, c, d)` is a and b
against c and d. With 4n people the last stays put while the others turn; with 4n + 1, the starter
leaves out 0, who rests.
"""

from collections.abc import Sequence
from math import isqrt

# Found by search: the partners' differences cover the group once, and the opponents' twice.
_STARTERS = {
    4: "0 1 2 3",
    8: "0 2 1 5, 4 3 6 7",
    9: "1 2 3 6, 4 8 5 7",
    12: "3 9 0 11, 10 7 6 5, 8 1 2 4",
    16: "8 1 10 5, 0 4 7 9, 2 11 3 6, 15 14 13 12",
    20: "1 9 11 12, 13 18 19 16, 3 15 8 2, 10 6 5 14, 7 4 17 0",
    21: "14 17 18 7, 1 6 20 12, 16 9 4 8, 10 19 13 15, 11 5 2 3",
    24: "18 14 13 20, 1 21 7 6, 10 5 3 17, 15 0 23 4, 2 12 22 16, 8 19 11 9",
    25: "21 11 10 3, 8 17 7 20, 12 13 16 18, 1 15 5 24, 9 4 2 23, 6 14 22 19",
    28: "23 7 18 11, 22 5 19 27, 1 9 8 26, 21 0 3 6, 17 4 12 10, 25 13 14 15, 20 16 24 2",
    32: "6 7 11 28, 14 18 31 9, 26 20 5 13, 25 4 8 23, 30 17 15 24, 12 1 29 0, 19 16 27 22, "
    "21 2 3 10",
}


def whist_round(people: int, index: int) -> list[list[int]] | None:
    """Return a round's tables, or None if no design is known. After the last, rounds repeat."""
    if not (starter := _starter(people)):
        return None
    return [[_shifted(seat, index, people) for seat in table] for table in starter]


def _starter(people: int) -> Sequence[Sequence[int]]:
    if people in _STARTERS:
        return [[int(seat) for seat in table.split()] for table in _STARTERS[people].split(",")]
    if people % 4 != 1 or any(people % factor == 0 for factor in range(2, isqrt(people) + 1)):
        return ()
    # Modulo such a prime -1 has a square root i, and x, -x against ix, -ix is a starter.
    root = next(i for i in range(people) if (i * i + 1) % people == 0)
    tables = ([x * unit % people for unit in (1, -1, root, -root)] for x in range(1, people))
    return [table for table in tables if table[0] == min(table)]


def _shifted(seat: int, by: int, people: int) -> int:
    if people == 9:  # No cyclic starter exists for nine, so the group is Z₃ × Z₃.
        return (seat // 3 + by // 3) % 3 * 3 + (seat + by) % 3
    turning = people if people % 4 else people - 1
    return seat if seat == turning else (seat + by) % turning
