"""How long a Xeri verdict takes, from the typed text to a score or a worded refusal.

Every cache is emptied before each cold verdict. Times are this process's CPU time.
"""

import gc
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from time import process_time
from typing import Any

from engine.xeri.rules import Rules
from scorekeeper.errors import Refusal
from scorekeeper.games.interface import Game, RoundEntries
from tests.games.xeri.rule_variants import NAMES, PLAYABLE, game_called
from tests.games.xeri.typing_forms import FORMS, played_round, texts

ROUNDS = 60
EVERYDAY = ("counts", "totals")
P99_BUDGET_MS, WORST_BUDGET_MS = 10, 250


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


def extreme(rules: Rules, random: Random) -> dict[int, str]:
    """Near the edge of what is possible, where the search works hardest."""
    cards = random.choice((random.randrange(14), random.randrange(27)))
    pile = random.sample(sorted(rules.pack.cards), cards)
    xeris = [max(0, size // 2 - random.randrange(1, 6)) for size in (cards, 52 - cards)]
    xeris[1] = random.choice((0, xeris[1]))
    jack_xeris = random.choices((0, 0, 1, 2), k=2)
    points = rules.pack.points_in(pile)
    if random.random() < 0.3:
        ours = rules.side_result(cards, points, xeris[0], jack_xeris[0])
        theirs = rules.side_result(52 - cards, rules.pack.points - points, xeris[1], jack_xeris[1])
        return {0: str(ours.total), 1: str(theirs.total)}
    listed = random.choice((f"{points} points", " ".join(card.code for card in pile)))
    said = [f"{x} xeris, {j} jack xeris" for x, j in zip(xeris, jack_xeris, strict=True)]
    return {0: f"{cards} cards, {listed}, {said[0]}", 1: said[1]}


def workload() -> Iterator[tuple[str, str, Game, RoundEntries]]:
    random = Random(0)
    for name in PLAYABLE:
        game = game_called(name)
        for seed in range(ROUNDS):
            played, dealer = played_round(seed, game.rules), random.choice((1, None))
            for form in FORMS:
                typed = texts(played, form)
                yield "played", form, game, RoundEntries(NAMES, typed, dealer)
                yield "corrupted", form, game, RoundEntries(NAMES, corrupted(typed, random), dealer)
            for _ in range(3):
                yield "extreme", "", game, RoundEntries(NAMES, extreme(game.rules, random), dealer)


def milliseconds(game: Game, claim: RoundEntries) -> tuple[float, bool]:
    start = process_time()
    try:
        game.score(claim)
    except Refusal:
        return (process_time() - start) * 1000, False
    return (process_time() - start) * 1000, True


def engine_caches() -> set[Any]:
    modules = [module for name, module in sys.modules.items() if name.startswith("engine.xeri")]
    values = [value for module in modules for value in vars(module).values()]
    return {value for value in values if hasattr(value, "cache_clear")}


def measure() -> dict[str, list[tuple[float, bool]]]:
    claims = list(workload())
    milliseconds(
        game_called("xeri"), RoundEntries(NAMES, {0: "2 cards, 0 points"})
    )  # The lazy imports.
    caches, timings = engine_caches(), defaultdict(list)
    gc.freeze()
    for kind, form, game, claim in claims:
        for cache in caches:
            cache.cache_clear()
        timing = milliseconds(game, claim)
        timings[f"{kind}, cold"].append(timing)
        timings["all, cold"].append(timing)
        if kind == "played" and form in EVERYDAY:
            timings[f"played {form}, cold"].append(timing)
    xeri = game_called("xeri")
    for form in EVERYDAY:
        evening = (RoundEntries(NAMES, texts(played_round(seed), form)) for seed in range(2000))
        timings[f"played {form}, in one process"] = [milliseconds(xeri, each) for each in evening]
    return timings


def main() -> None:
    timings = measure()
    print(f"{'ms':32}{'verdicts':>9}{'refused':>9}{'median':>9}{'99%':>9}{'worst':>9}")
    figures = {}
    for label, rows in sorted(timings.items()):
        times = sorted(time for time, _ in rows)
        figures[label] = times[len(times) // 2], times[len(times) * 99 // 100], times[-1]
        refused = sum(not accepted for _, accepted in rows)
        print(f"{label:32}{len(rows):9}{refused:9}", *(f"{ms:8.2f}" for ms in figures[label]))
    _, p99, worst = figures["all, cold"]
    print(f"99% / {P99_BUDGET_MS} ms budget: {p99 / P99_BUDGET_MS:.2f}")
    print(f"worst / {WORST_BUDGET_MS} ms budget: {worst / WORST_BUDGET_MS:.2f}")


if __name__ == "__main__":
    main()
