"""The tournament engine against two npm packages, as ratios from one run.

    python -m tests.bench.formats [--double 4096] [--swiss 1024]

The packages are installed into build/. At full size they take minutes; a size of 0 skips that half.
Only the work is timed on either side: no start-up, imports or storage.
"""

import argparse
import json
import shutil
import subprocess
from importlib import import_module
from pathlib import Path
from random import Random
from time import perf_counter

from engine.tournament.outcomes import Played
from engine.tournament.state import Tournament

HERE = Path(__file__).parent
RIVALS = HERE.parents[1] / "build" / "rivals"
SWISS_ROUND = 5


def install_rivals():
    RIVALS.mkdir(parents=True, exist_ok=True)
    for name in ("package.json", "rivals.mjs"):
        shutil.copy(HERE / name, RIVALS)
    subprocess.run(["npm", "install", "--silent"], cwd=RIVALS, check=True)


def rival(task, **given):
    answer = subprocess.check_output(
        ["node", "rivals.mjs", task], cwd=RIVALS, input=json.dumps(given), text=True
    )
    return json.loads(answer)


def play_ready(tournament, first_wins):
    outcomes = dict(tournament.facts.outcomes)
    for match in tournament.ready:
        outcomes[match.key] = Played(match.slots, (1, 2) if first_wins(match) else (2, 1))
    return Tournament(tournament.facts._replace(outcomes=outcomes))


def report(work, ours, name, theirs, target):
    print(f"{work}: {ours:.3f} s, {name} {theirs:.3f} s, ratio {ours / theirs:.4f} (≤ {target})")


def double_elimination(size):
    """Both enter every match that is ready, the better seed winning, and then look again."""
    start = perf_counter()
    tournament = Tournament.create("double", entrants=range(1, size + 1)).draw()
    while not tournament.finished:
        tournament = play_ready(tournament, lambda match: match.slots[0] < match.slots[1])
    ours = perf_counter() - start

    start = perf_counter()
    assert not Tournament(tournament.facts).stale
    print(f"Deriving it once from all its outcomes: {perf_counter() - start:.3f} s", flush=True)

    theirs = rival("double", size=size)
    assert theirs["matches"] == len(tournament.facts.outcomes)
    work = f"Playing out a double elimination of {size}"
    report(work, ours, "brackets-manager", theirs["seconds"], target=0.1)


def swiss_round(size):
    """Both pair the same round after the same random results. Ours starts from the bare facts."""
    import_module("rustworkx")
    chance = Random(0)
    tournament = Tournament.create("swiss", {"rounds": SWISS_ROUND}, range(1, size + 1))
    for _ in range(SWISS_ROUND - 1):
        tournament = play_ready(tournament.draw(), lambda _: chance.random() < 0.5)

    start = perf_counter()
    boards = len(Tournament(tournament.facts).draw().ready)
    ours = perf_counter() - start

    players = {
        row.entrant: {"id": row.entrant, "score": float(row.score), "avoid": []}
        for row in tournament.standings()
    }
    for match in tournament.fixtures:
        (first,), (second,) = match.slots
        players[first]["avoid"].append(second)
        players[second]["avoid"].append(first)
    theirs = rival("swiss", players=list(players.values()), round=SWISS_ROUND)
    assert theirs["matches"] == boards
    work = f"Pairing round {SWISS_ROUND} of a Swiss of {size}"
    report(work, ours, "tournament-pairings", theirs["seconds"], target=0.05)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--double", type=int, default=4096, help="entrants, a power of two")
    parser.add_argument("--swiss", type=int, default=1024, help="entrants, 6 or more")
    sizes = parser.parse_args()
    install_rivals()
    if sizes.swiss:
        swiss_round(sizes.swiss)
    if sizes.double:
        double_elimination(sizes.double)


if __name__ == "__main__":
    main()
