"""Whole commands against the floor, and against themselves on a large club.

    python -m tools.bench.commands [--turns 15] [--matches 100000] [--entrants 4096]

Every command is run in turn, many times over. Ratios are taken within each turn, since a shared
machine's speed drifts, and their median is shown.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median

from scorekeeper.club import Club
from scorekeeper.notation.dates import today
from tools.bench.budgets import Budgets, show
from tools.bench.fast_forward import play_open_matches
from tools.bench.staged_event import answer_time, result_times

TURNS = 15
"""With one more to warm up, these use the first round of a double elimination of 32."""
TEN_YEARS = 3652
REPORTS = {
    "by rating": ("standings", "--by", "rating"),
    "player show": ("player", "show", "Maria"),
    # Half of the matches is the worst case, since a longer period subtracts the rest instead.
    "--since": ("standings", "--since", str(today() - timedelta(TEN_YEARS // 2))),
}
IN_THE_SHELL, MOST_MEGABYTES = 0.05, 150
BUDGETS = (
    ("round", "floor", 1.0),
    ("score", "floor", 0.5),
    ("--help", "floor", 0.5),
    ("round in the shell", "floor", IN_THE_SHELL),
    ("round, large club", "round", 1.2),
    *((f"{name}, large club", name, 1.5) for name in ("standings", *REPORTS)),
    ("final, large double", "final, double of 8", 1.5),
    ("result in the shell, large double", "result in the shell, double of 32", 3),
)
"""Some work, the work that it is compared with, and the most that their ratio may be."""
ROUNDS = (("Maria: 28 cards, 13 points, 1 xeri",), ("Nikos: 28 cards, 13 points, 1 xeri",))
# Users have compiled bytecode, and buffered output.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "XERI_DB", "XERI_LANG")
}
XERI = str(Path(sys.executable).with_name("xeri"))

Cost = tuple[float, float]
"""Seconds, and peak memory in MB."""


def timed(*command: str | Path) -> Cost:
    started = time.perf_counter()
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL) as process:
        _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def club_of(folder: Path, matches: int) -> Path:
    """Make ten years of 60 regulars who play alone and in pairs, two of them Maria and Nikos."""
    random, database = Random(0), folder / f"{matches}.db"
    people = ["Maria", "Nikos", *(f"Player {number}" for number in range(58))]
    rows = ["Date,Side 1,Side 2,Score 1,Score 2"]
    for match in range(matches):
        day = today() - timedelta(TEN_YEARS * (matches - match) // matches)
        a, b, c, d = random.sample(people, 4)
        sides = f"{a},{b}" if random.random() < 0.5 else f"{a}+{b},{c}+{d}"
        rows.append(f"{day},{sides},{random.randint(151, 180)},{random.randint(40, 150)}")
    (folder / "results.csv").write_text("\n".join(rows))
    command: list[str | Path] = [XERI, "--db", database, "import", folder / "results.csv"]
    subprocess.run(command, check=True, capture_output=True)
    return database


def round_in(database: Path) -> Callable[[], Cost]:
    """Time a round in the middle of a match, where the sheet shows the chances."""

    def measure() -> Cost:
        with Club(database) as club:
            match = club.matches.new("Maria", "Nikos").id
            club.scoring.round(*ROUNDS[0])
        result = timed(XERI, "--db", database, "round", *ROUNDS[1])
        with Club(database) as club:
            club.matches.delete(match)
        return result

    return measure


def after_a_result(database: Path, *command: str) -> Callable[[], Cost]:
    """Time a report just after a new result. The first turn also stores its checkpoints."""

    def measure() -> Cost:
        with Club(database) as club:
            club.scoring.new_result("Maria: 160", "Nikos: 120")
        return timed(XERI, "--db", database, *command)

    return measure


def final_of_a_double(folder: Path, size: int) -> Callable[[], Cost]:
    """Time the final's result, which has the most results behind it, and then undo it."""
    database = folder / f"double-{size}.db"
    # In a process of its own, since a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1) as pool:
        first, second = pool.submit(play_up_to_the_final, database, size).result()

    def measure() -> Cost:
        result = timed(XERI, "--db", database, "result", f"{first}: 151", f"{second}: 120")
        timed(XERI, "--db", database, "undo")
        return result

    return measure


def play_up_to_the_final(database: Path, size: int) -> list[str | None]:
    with Club(database) as club:
        club.tournaments.new("Cup", *(f"P{seed}" for seed in range(1, size + 1)), format="double")
        while (fixture := club.tournaments.next("Cup").fixtures[0]).section != "final":
            play_open_matches(club, "Cup", lambda: True)
    return [seat.name for seat in fixture.seats]


def shell_on(database: Path) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [XERI, "--db", database, "shell"],
        env=ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        bufsize=1,
    )


def round_in_the_shell(database: Path) -> Callable[[], Cost]:
    shell = shell_on(database)

    def ask(line: str, last_words: str) -> None:
        assert shell.stdout
        print(line, file=shell.stdin)
        while last_words not in shell.stdout.readline():
            assert shell.poll() is None

    def measure() -> Cost:
        ask("new Maria Nikos", "Round 1 is next")
        ask(f'round "{ROUNDS[0][0]}"', "Round 2 is next")
        started = time.perf_counter()
        ask(f'round "{ROUNDS[1][0]}"', "Round 3 is next")
        elapsed = time.perf_counter() - started
        ask("result --stopped", "Drawn")
        return elapsed, 0

    return measure


def result_in_the_shell(folder: Path, size: int) -> Callable[[], Cost]:
    """Time a result in a double elimination's first round, when the most matches are open."""
    database = folder / f"shell-{size}.db"
    with ProcessPoolExecutor(1) as pool:
        lines = iter(pool.submit(first_results, database, size).result())
    shell = shell_on(database)
    return lambda: (answer_time(shell, next(lines)), 0)


def first_results(database: Path, size: int) -> list[str]:
    with Club(database) as club:
        club.tournaments.new("Cup", *(f"P{seed}" for seed in range(1, size + 1)), format="double")
        pairs = [fixture.seats for fixture in club.tournaments.next("Cup").fixtures]
    return [f'result "{first.name}: 151" "{second.name}: 120"' for first, second in pairs]


def all_work(folder: Path, matches: int, entrants: int) -> dict[str, Callable[[], Cost]]:
    small, large = club_of(folder, 200), club_of(folder, matches)
    floor = Path(__file__).with_name("floor.py")
    work: dict[str, Callable[[], Cost]] = {
        "floor": lambda: timed(sys.executable, floor, folder / "floor.db", "Maria"),
        "round": round_in(small),
        "score": lambda: timed(XERI, "score", *ROUNDS[0]),
        "--help": lambda: timed(XERI, "--help"),
        "round in the shell": round_in_the_shell(folder / "shell.db"),
        "round, large club": round_in(large),
        "standings": lambda: timed(XERI, "--db", small, "standings"),
        "standings, large club": lambda: timed(XERI, "--db", large, "standings"),
        "final, double of 8": final_of_a_double(folder, 8),
        "final, large double": final_of_a_double(folder, entrants),
        "result in the shell, double of 32": result_in_the_shell(folder, 32),
        "result in the shell, large double": result_in_the_shell(folder, entrants),
    }
    for name, command in REPORTS.items():
        work[name] = after_a_result(small, *command)
        work[f"{name}, large club"] = after_a_result(large, *command)
    return work


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=TURNS, choices=range(1, TURNS + 1))
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--entrants", type=int, default=4096, help="more than 32")
    given, budgets = parser.parse_args(), Budgets()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        work = all_work(folder, given.matches, given.entrants)
        first, *turns = (
            {name: measure() for name, measure in work.items()} for _turn in range(given.turns + 1)
        )
        with shell_on(folder / "event.db") as shell:
            # The first result also pays for the shell's start and its imports.
            results = sorted(list(result_times(folder / "event.db", shell))[1:])
    seconds = {name: median(turn[name][0] for turn in turns) for name in work}
    print(f"The large club has {given.matches:,} matches, and the large double {given.entrants:,}.")
    show("floor", seconds["floor"] * 1000, "ms")
    for name, against, most in BUDGETS:
        ratio = median(turn[name][0] / turn[against][0] for turn in turns)
        budgets.check(f"{name}: {seconds[name] * 1000:.0f} ms", ratio, most, f"× {against}")
        if name.endswith("large club"):
            budgets.check("  its memory", turns[-1][name][1], MOST_MEGABYTES, "MB")
    taken, megabytes = first["by rating, large club"]
    show("by rating, large club, the first time", taken * 1000, f"ms, {megabytes:.0f} MB")
    for name, taken in (("median", median(results)), ("slowest", results[-1])):
        label = f"result in the shell, 64 pairs, {name}: {taken * 1000:.0f} ms"
        budgets.check(label, taken / seconds["floor"], IN_THE_SHELL, "× floor")
    return budgets.status


if __name__ == "__main__":
    sys.exit(main())
