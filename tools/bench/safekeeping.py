"""Time and peak memory of verify, backup, restore and the JSON export, as whole processes.

    python -m tools.bench.safekeeping [--matches 100000] [--every 10]

Each is run on a club of that size and on one a tenth of it. One match in `--every` has its rounds;
the rest are final scores.
"""

import argparse
import os
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from tools.bench.budgets import show

STEPS = (
    "verify --db club.db",
    "backup club.backup --db club.db",
    "restore club.backup --db restored.db",
    "export club.json --db club.db",
    "import club.json --db imported.db",
)


def build(path: str, matches: int, every: int) -> None:
    from scorekeeper.club.records.log import Action
    from scorekeeper.club.sheets import lines, player_lookup
    from scorekeeper.club.sheets.create import NewMatch, store_matches, store_rules
    from scorekeeper.club.transaction import Transaction
    from scorekeeper.games.rule_sets import load_rules
    from scorekeeper.store.database import Database

    chance, rules = Random(0), load_rules()
    entries = [f"{cards} cards, {points} points" for cards in range(24, 32) for points in (11, 13)]
    rounds = [lines.checked_round(rules.game, {0: "A", 1: "B"}, {0: e}, None)[0] for e in entries]
    result = lines.ResultLine({0: 154, 1: 120})
    with closing(Database(path)) as database, database.writing() as session:
        transaction = Transaction(session, Action.IMPORT, "benchmark")
        rules_id = store_rules(session, rules)
        people = player_lookup.find_or_create(
            transaction, [(f"Player {number}",) for number in range(200)]
        )
        new_matches = [
            NewMatch(
                rules_id,
                rules.game.terms,
                date(2026, 1, 1),
                chance.sample(people, 2),
                [*chance.sample(rounds, 0 if number % every else 8), result],
            )
            for number in range(matches)
        ]
        store_matches(transaction, new_matches)


def measure(folder: str, step: str) -> tuple[float, float]:
    """Run one step, and return its seconds and its peak memory in MB."""
    start = perf_counter()
    command = [sys.executable, "-m", "scorekeeper", *step.split()]
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0, step
    return perf_counter() - start, usage.ru_maxrss / 1024


def run(matches: int, every: int) -> list[tuple[float, float]]:
    with TemporaryDirectory() as folder:
        # In a process of its own, since a child's peak memory starts from its parent's.
        call = f"from {__spec__.name} import build; build({str(Path(folder, 'club.db'))!r}"
        subprocess.run([sys.executable, "-c", f"{call}, {matches}, {every})"], check=True)
        return [measure(folder, step) for step in STEPS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--every", type=int, default=10)
    given = parser.parse_args()
    os.environ["XERI_AUTO_BACKUP"] = "0"  # It would run beside whichever step came next.
    small, large = run(given.matches // 10, given.every), run(given.matches, given.every)
    for step, (before, _memory), (seconds, memory) in zip(STEPS, small, large, strict=True):
        name, ratio = step.split()[0], seconds / before
        show(name, seconds, f"s, {memory:.0f} MB, {ratio:.1f} × a tenth of the matches")


if __name__ == "__main__":
    main()
