"""How long a verdict on Diloti or Kontsina takes, and how often the search runs out of steps.

The method is that of ``verdicts``. Each played round is entered once, in the next form of entry.
Name some rules, such as ``kontsina``, to measure only those.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random

from scorekeeper.games.interface import RoundEntries
from tests.games.sums.rule_variants import HOUSE_RULES, game_called, played_round, typed
from tests.games.xeri.rule_variants import NAMES
from tests.games.xeri.typing_forms import FORMS
from tools.bench.budgets import Budgets
from tools.bench.verdicts import check_budgets, corrupted, extreme, print_table, timed_cold

PRESETS = ("diloti", "kontsina")
ROUNDS, HOUSE_ROUNDS = 10_000, 300
P99_BUDGET_MS, WORST_BUDGET_MS = 25, 500


def workload(name: str, rounds: int) -> Iterator[tuple[str, RoundEntries]]:
    """Yield played rounds, with an error put in every fifth and an extreme one for every 20."""
    game, random = game_called(name), Random(0)
    for seed, form in zip(range(rounds), cycle(FORMS)):
        entries = typed(played_round(game, seed, seats=random.choice((2, 4))), form)
        dealer = random.choice((1, None))
        yield "played", RoundEntries(NAMES, entries, dealer)
        if seed % 5 == 0:
            yield "corrupted", RoundEntries(NAMES, corrupted(entries, random), dealer)
        if seed % 20 == 0:
            yield "extreme", RoundEntries(NAMES, extreme(game.rules, random), dealer)


def main(names: Sequence[str]) -> int:
    budgets = Budgets()
    for name in names:
        played = ROUNDS if name in PRESETS else HOUSE_ROUNDS
        labels, rounds = zip(*workload(name, played), strict=True)
        everything = timed_cold(game_called(name), rounds)
        timings = defaultdict(list, {f"{name}, all": everything})
        for label, timing in zip(labels, everything, strict=True):
            timings[f"{name}, {label}"].append(timing)
        print_table(timings)
        check_budgets(budgets, everything, P99_BUDGET_MS, WORST_BUDGET_MS)
    return budgets.status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or (*PRESETS, *HOUSE_RULES)))
