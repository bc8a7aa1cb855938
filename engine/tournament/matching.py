"""Pairs entrants at the least cost, and looks for coming rounds in which nobody meets twice."""

from collections.abc import Callable, Container, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import TypeAlias

Pair: TypeAlias = tuple[int, int]
Cost: TypeAlias = Callable[[int, int], int | None]

_NOISE_BITS = 24
_SPARE_TRIES = 120


def cheapest_pairs(field: Sequence[int], cost: Cost, seed: int = 0) -> list[Pair] | None:
    """Pair everybody, in the field's order, or return None. A cost of None forbids a pair.

    Equal costs are settled by `seed` rather than by the library, so that a draw can be repeated.
    """
    import rustworkx

    noise, scale = Random(seed).getrandbits, len(field) << _NOISE_BITS
    edges = [
        (i, j, price * scale + noise(_NOISE_BITS))
        for i, j in combinations(range(len(field)), 2)
        if (price := cost(field[i], field[j])) is not None
    ]
    ceiling = max((price for _, _, price in edges), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(field)
    graph.add_edges_from(edges)
    matched = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda price: ceiling - price
    )
    if 2 * len(matched) < len(field):
        return None
    return [(field[i], field[j]) for i, j in sorted(sorted(pair) for pair in matched)]


def rounds_without_rematch(
    fields: Sequence[Sequence[int]], met: Mapping[int, Container[int]], taken: Sequence[Pair] = ()
) -> list[list[Pair]] | None:
    """Pair each list of entrants so that no pair has met, is `taken`, or comes up twice.

    The exact question is NP-complete. This draws rounds by lot and backs out of dead ends, so
    None means only that it found no way.
    """
    chance = Random(0)
    rounds: list[list[Pair]] = []
    used: set[Pair] = set()

    def cost(first: int, second: int) -> int | None:
        spent = second in met[first] or (first, second) in used or (second, first) in used
        return None if spent else 0

    used.update(taken)
    for seed in range(len(fields) + _SPARE_TRIES):
        if len(rounds) == len(fields):
            break
        if (pairs := cheapest_pairs(fields[len(rounds)], cost, seed)) is not None:
            rounds.append(pairs)
            used.update(pairs)
        elif not rounds:
            return None
        else:
            for _ in range(chance.randint(1, min(len(rounds), 4))):
                used.difference_update(rounds.pop())
    return rounds if len(rounds) == len(fields) else None


def look_ahead_lengths(rounds: int) -> list[int]:
    """List ever smaller numbers of rounds to look ahead, for when not all can be paired."""
    return [rounds, *look_ahead_lengths(3 * rounds // 4)] if rounds > 0 else []
