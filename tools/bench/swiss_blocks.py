"""How far the Swiss pairing in blocks is from the best pairing of the whole field.

    python -m tools.bench.swiss_blocks [--events 3] [--sizes 128 256 512]

Whole events are played with random results. Each round is paired in both ways, by the same
criteria, and the event goes on from the pairing in blocks.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from random import Random
from time import process_time
from typing import NamedTuple
from unittest.mock import patch

from engine.tournament.formats import swiss_pairing
from engine.tournament.outcomes import Played
from engine.tournament.state import Tournament
from tools.bench.budgets import show


class Pairing(NamedTuple):
    after: Tournament
    pairs: set[frozenset[int]]
    gaps: int
    """The sum of the squared differences in wins between opponents, which the pairing minimises."""
    seconds: float


def paired(tournament: Tournament, wins: Counter[int]) -> Pairing:
    start = process_time()
    after = tournament.draw()
    seconds = process_time() - start
    pairs = {frozenset(fixture.entrants) for fixture in after.ready}
    return Pairing(after, pairs, sum((wins[a] - wins[b]) ** 2 for a, b in pairs), seconds)


def rounds_both_ways(size: int, seed: int) -> Iterator[tuple[Pairing, Pairing]]:
    """Yield each round of one event as paired in blocks, and as paired at best."""
    chance, wins = Random(seed), Counter[int]()
    tournament = Tournament.create("swiss", entrants=range(1, size + 1))
    while not tournament.finished:
        in_blocks = paired(tournament, wins)
        with patch.object(swiss_pairing, "_BLOCK", size):
            best = paired(tournament, wins)
        yield in_blocks, best
        outcomes = dict(tournament.facts.outcomes)
        for fixture in in_blocks.after.ready:
            places = chance.choice([(1, 2), (2, 1)])
            outcomes[fixture.key] = Played(fixture.sides, places)
            wins[fixture.entrants[places.index(1)]] += 1
        tournament = Tournament(in_blocks.after.facts._replace(outcomes=outcomes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--events", type=int, default=3)
    parser.add_argument("--sizes", type=int, nargs="+", default=[128, 256, 512])
    given = parser.parse_args()
    for size in given.sizes:
        rounds = [each for seed in range(given.events) for each in rounds_both_ways(size, seed)]
        excess = [ours.gaps - best.gaps for ours, best in rounds]
        others = [len(ours.pairs - best.pairs) for ours, best in rounds]
        print(f"{size} entrants, {len(rounds)} rounds")
        show("  Rounds whose scores are further apart", sum(map(bool, excess)), "rounds")
        show("  The most by which they are", max(excess), "squared wins")
        show("  Matches that differ", 100 * sum(others) / (len(rounds) * (size // 2)), "%")
        show("  The most in one round", max(others), f"of {size // 2}")
        for way, pairings in zip(("in blocks", "at best"), zip(*rounds, strict=True), strict=True):
            show(f"  The slowest round, {way}", max(each.seconds for each in pairings), "s")


if __name__ == "__main__":
    main()
