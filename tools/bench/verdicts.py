"""How long a Xeri verdict takes, from the typed text to a score or a worded refusal.

Every cache is emptied before each cold verdict. Times are this process's CPU time.
"""

import gc
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from time import process_time
from typing import NamedTuple

from engine.capture.rules import CaptureRules
from scorekeeper.errors import Refusal
from scorekeeper.games.capture.scoring import not_fully_checked
from scorekeeper.games.interface import Game, RoundEntries
from tests.games.xeri.rule_variants import NAMES, PLAYABLE, game_called
from tests.games.xeri.typing_forms import FORMS, played_round, texts
from tools.bench.budgets import Budgets

ROUNDS = 60
EVERYDAY = ("counts", "totals")
P99_BUDGET_MS, WORST_BUDGET_MS = 10, 250


class Timing(NamedTuple):
    milliseconds: float
    is_refused: bool = False
    is_undecided: bool = False


def corrupted(typed: dict[int, str], random: Random) -> dict[int, str]:
    """One number or card changed, as a slip would, or now and then wildly."""
    side = random.choice(list(typed))
    found = list(re.finditer(r"\d+(?= \w\w|,|$)|(?<=\d)[cdhs]\b", typed[side]))
    if not found:
        return typed | {side: f"{typed[side]}, {random.randint(1, 12)} xeris"}
    slip = random.choice(found)
    if slip[0].isdigit():
        near = max(0, int(slip[0]) + random.choice((-10, -3, -1, 1, 2, 10)))
        new = str(random.choice((near, near, random.randrange(25))))
    else:
        new = random.choice("cdhs")
    return typed | {side: f"{typed[side][: slip.start()]}{new}{typed[side][slip.end() :]}"}


def extreme(rules: CaptureRules, random: Random) -> dict[int, str]:
    """Near the edge of what is possible, where the search works hardest."""
    cards = random.choice((random.randrange(14), random.randrange(27)))
    pile = random.sample(sorted(rules.pack.cards), cards)
    xeris = [max(0, size // 2 - random.randrange(1, 6)) for size in (cards, 52 - cards)]
    xeris[1] = random.choice((0, xeris[1]))
    xeris = [count * rules.has_xeris for count in xeris]
    jack_xeris = [count * rules.has_jack_xeris for count in random.choices((0, 0, 1, 2), k=2)]
    points = rules.pack.points_in(pile)
    if random.random() < 0.3:
        ours = rules.side_result(cards, points, xeris[0], jack_xeris[0])
        theirs = rules.side_result(52 - cards, rules.pack.points - points, xeris[1], jack_xeris[1])
        return {0: str(ours.total), 1: str(theirs.total)}
    listed = random.choice((f"{points} points", " ".join(card.code for card in pile)))
    said = [f"{x} xeris, {j} jack xeris" for x, j in zip(xeris, jack_xeris, strict=True)]
    return {0: f"{cards} cards, {listed}, {said[0]}", 1: said[1]}


def workload(rules: CaptureRules) -> Iterator[tuple[str, RoundEntries]]:
    random = Random(0)
    for seed in range(ROUNDS):
        played, dealer = played_round(seed, rules), random.choice((1, None))
        for form in FORMS:
            typed = texts(played, form)
            yield "played", RoundEntries(NAMES, typed, dealer)
            yield "corrupted", RoundEntries(NAMES, corrupted(typed, random), dealer)
        for _ in range(3):
            yield "extreme", RoundEntries(NAMES, extreme(rules, random), dealer)


def timed(game: Game, entries: RoundEntries) -> Timing:
    start = process_time()
    try:
        warnings = game.score(entries).warnings
    except Refusal:
        return Timing((process_time() - start) * 1000, is_refused=True)
    return Timing((process_time() - start) * 1000, is_undecided=not_fully_checked() in warnings)


def timed_cold(game: Game, rounds: Sequence[RoundEntries]) -> list[Timing]:
    """Time each round with all of the engine's caches empty, but with its modules imported."""
    for text in ("1 cards, 0 points", "2 cards, 0 points"):
        timed(game, RoundEntries(NAMES, {0: text}))
    modules = [module for name, module in sys.modules.items() if name.startswith("engine.")]
    values = [value for module in modules for value in vars(module).values()]
    caches = {value for value in values if hasattr(value, "cache_clear")}
    gc.freeze()
    timings = []
    for entries in rounds:
        for cache in caches:
            cache.cache_clear()
        timings.append(timed(game, entries))
    return timings


def summary(timings: Sequence[Timing]) -> tuple[float, float, float]:
    """Return the median, the 99th percentile and the worst time."""
    times = sorted(each.milliseconds for each in timings)
    return times[len(times) // 2], times[len(times) * 99 // 100], times[-1]


def print_table(timings: Mapping[str, Sequence[Timing]]) -> None:
    headings = "verdicts", "refused", "undecided", "median", "99%", "worst"
    print(f"{'ms':32}", *(f"{heading:>9}" for heading in headings))
    for label, rows in sorted(timings.items()):
        refused, undecided = sum(t.is_refused for t in rows), sum(t.is_undecided for t in rows)
        counts = (f"{count:9}" for count in (len(rows), refused, undecided))
        print(f"{label:32}", *counts, *(f"{ms:9.2f}" for ms in summary(rows)))


def check_budgets(budgets: Budgets, timings: Sequence[Timing], p99: int, worst: int) -> None:
    _median, our_p99, our_worst = summary(timings)
    budgets.check("99% of them", our_p99, p99, "ms")
    budgets.check("The worst", our_worst, worst, "ms")


def main() -> int:
    budgets = Budgets()
    timings = defaultdict(list)
    for name in PLAYABLE:
        game = game_called(name)
        labels, rounds = zip(*workload(game.rules), strict=True)
        for label, timing in zip(labels, timed_cold(game, rounds), strict=True):
            timings[f"{label}, cold"].append(timing)
            timings["all, cold"].append(timing)
    xeri = game_called("xeri")
    for form in EVERYDAY:
        evening = (RoundEntries(NAMES, texts(played_round(seed), form)) for seed in range(2000))
        timings[f"played {form}, in one process"] = [timed(xeri, each) for each in evening]
    print_table(timings)
    check_budgets(budgets, timings["all, cold"], P99_BUDGET_MS, WORST_BUDGET_MS)
    return budgets.status


if __name__ == "__main__":
    sys.exit(main())
