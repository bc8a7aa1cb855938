"""Places the seeds in the first round of a knockout."""

from collections.abc import Sequence

from engine.tournament.schedule import BYE, PlaceIn, Slot


def bracket_width(entrants: int) -> int:
    """Return the number of slots in the first round, which is a power of two."""
    return 1 << max(entrants - 1, 0).bit_length()


def seed_order(entrants: int) -> list[int]:
    """Return the seed of each slot from top to bottom, counted from 0: 0, 7, 3, 4, 1, 6, 2, 5."""
    order = [0]
    while len(order) < entrants:
        last = 2 * len(order) - 1
        order = [seed for better in order for seed in (better, last - better)]
    return order


def seeded_slots(seeds: Sequence[Slot]) -> list[Slot]:
    """Return the first round from top to bottom, with a bye for each missing seed."""
    return [seeds[seed] if seed < len(seeds) else BYE for seed in seed_order(len(seeds))]


def slots_keeping_groups_apart(seeds: list[PlaceIn]) -> list[Slot]:
    """Return the first round from top to bottom, so that a group's entrants meet again late."""
    return _spread(seeds, bracket_width(len(seeds)))


def _spread(seeds: list[PlaceIn], width: int) -> list[Slot]:
    if len(seeds) <= 1:
        return [*seeds, *[BYE] * (width - len(seeds))]
    upper, lower = _halves(seeds)
    return _spread(upper, width // 2) + _spread(lower, width // 2)


def _halves(seeds: list[PlaceIn]) -> tuple[list[PlaceIn], list[PlaceIn]]:
    """Split the seeds so that both their strength and each group's entrants are shared evenly.

    Seeds 1 and 2 must go to different halves, as must 3 and 4 and so on. So must each group's first
    and second, and its third and fourth. These two sets of pairs form only chains and rings of even
    length, so such a split always exists.
    """
    apart = {index: [index ^ 1] if index ^ 1 < len(seeds) else [] for index in range(len(seeds))}
    unpaired: dict[int | None, int] = {}
    for index, seed in enumerate(seeds):
        if (mate := unpaired.pop(seed.group, None)) is None:
            unpaired[seed.group] = index
        else:
            apart[index].append(mate)
            apart[mate].append(index)
    is_upper: dict[int, bool] = {}
    for start in apart:
        # Where there is a choice, follow the usual seeding: 1, 4, 5, 8… in the upper half.
        pending = [(start, start % 4 in (0, 3))]
        while pending:
            index, side = pending.pop()
            if index not in is_upper:
                is_upper[index] = side
                pending += [(other, not side) for other in apart[index]]
    upper = [seed for index, seed in enumerate(seeds) if is_upper[index]]
    return upper, [seed for index, seed in enumerate(seeds) if not is_upper[index]]
