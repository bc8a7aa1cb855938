"""Whole commands against the floor, and against themselves on a large club.

Every command is run in turn, many times over. Ratios are taken within each turn, since a shared
machine's speed drifts, and their median is shown.
"""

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
from tools.bench.fast_forward import play_open_matches
from tools.bench.staged_event import result_times

TURNS = 25
TEN_YEARS = 3652
REPORTS = {
    "by rating": ("standings", "--by", "rating"),
    "player show": ("player", "show", "Maria"),
    # Half of the matches is the worst case, since a longer period subtracts the rest instead.
    "--since": ("standings", "--since", str(today() - timedelta(TEN_YEARS // 2))),
}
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


def result_in_a_double(folder: Path, size: int) -> Callable[[], Cost]:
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


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small, large = club_of(folder, 200), club_of(folder, 100_000)
        floor = Path(__file__).with_name("floor.py")
        work: dict[str, Callable[[], Cost]] = {
            "floor": lambda: timed(sys.executable, floor, folder / "floor.db", "Maria"),
            "round": round_in(small),
            "score": lambda: timed(XERI, "score", *ROUNDS[0]),
            "--help": lambda: timed(XERI, "--help"),
            "round in the shell": round_in_the_shell(folder / "shell.db"),
            "round, 100,000 stored": round_in(large),
            "standings": lambda: timed(XERI, "--db", small, "standings"),
            "standings, 100,000 stored": lambda: timed(XERI, "--db", large, "standings"),
            "result, double of 8": result_in_a_double(folder, 8),
            "result, double of 4,096": result_in_a_double(folder, 4096),
        }
        for name, command in REPORTS.items():
            work[name] = after_a_result(small, *command)
            work[f"{name}, 100,000 stored"] = after_a_result(large, *command)
        turns = [{name: measure() for name, measure in work.items()} for _turn in range(TURNS + 1)]
        with shell_on(folder / "event.db") as shell:
            # The first result also pays for the shell's start and its imports.
            results = sorted(list(result_times(folder / "event.db", shell))[1:])
    seconds = {name: median(turn[name][0] for turn in turns[1:]) for name in work}
    print(f"{'floor':28}{seconds['floor'] * 1000:5.0f} ms")
    for name, against, limit in (
        ("round", "floor", 1.0),
        ("score", "floor", 0.5),
        ("--help", "floor", 0.5),
        ("round in the shell", "floor", 0.05),
        ("round, 100,000 stored", "round", 1.2),
        ("standings, 100,000 stored", "standings", 1.5),
        *((f"{name}, 100,000 stored", name, 1.5) for name in REPORTS),
        ("result, double of 4,096", "result, double of 8", 1.5),
    ):
        ratio = median(turn[name][0] / turn[against][0] for turn in turns[1:])
        memory = f", {turns[-1][name][1]:.0f} MB (at most 150)" if "stored" in name else ""
        verdict = f"{ratio:6.3f} x {against} (at most {limit}){memory}"
        print(f"{name:28}{seconds[name] * 1000:5.0f} ms {verdict}")
    first = turns[0]["by rating, 100,000 stored"]
    print(f"{'by rating, the first time':28}{first[0] * 1000:5.0f} ms, {first[1]:.0f} MB")
    for name, taken in (("median", median(results)), ("slowest", results[-1])):
        verdict = f"{taken / seconds['floor']:6.3f} x floor (at most 0.05)"
        print(f"{'result, 64 pairs, ' + name:28}{taken * 1000:5.0f} ms {verdict}")


if __name__ == "__main__":
    main()
