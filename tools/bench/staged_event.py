"""Times every result of an event of 64 pairs with every option, typed into the shell."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from scorekeeper.club import Club

PAIRS = [f"Team {number}: A{number}+B{number}" for number in range(1, 65)]


def result_times(database: Path, shell: "subprocess.Popen[str]") -> Iterator[float]:
    """Play the whole event, and yield the seconds that the shell took over each result."""
    random = Random(0)
    with Club(database) as club:
        club.tournaments.new(
            "Night",
            *PAIRS,
            format="swiss",
            rounds=5,
            pairing="ladder",
            rank_by="points",
            cut=16,
            consolation=True,
            third_place=True,
            final_best_of=3,
            tables=20,
            first_table=5,
            minutes=30,
        )
        while fixtures := club.tournaments.next("Night").fixtures:
            seated = random.choice([each for each in fixtures if each.table])
            winner, loser = random.sample([side.label for side in seated.match.sides], 2)
            high, low = random.randint(151, 170), random.randint(60, 150)
            yield answer_time(shell, f'result "{winner}: {high}" "{loser}: {low}"')


def answer_time(shell: "subprocess.Popen[str]", line: str) -> float:
    """An answer has no fixed last line, so the version is asked for straight after it."""
    assert shell.stdout
    started = time.perf_counter()
    print(line, "--version", sep="\n", file=shell.stdin)
    answer = []
    while not (said := shell.stdout.readline()).startswith("xeri "):
        assert shell.poll() is None
        answer.append(said)
    elapsed = time.perf_counter() - started
    assert any(" wins" in said for said in answer), line
    return elapsed
