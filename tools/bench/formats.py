"""The tournament engine against two npm packages, as ratios from one run.

    python -m tools.bench.formats [--double 4096] [--swiss 1024]

The packages are installed into build/. At full size they take minutes; a size of 0 skips that half.
Only the work is timed on either side: no start-up or imports.
"""

import argparse
import gc
import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, cast

from engine.tournament.outcomes import Played, Side
from engine.tournament.state import Tournament
from scorekeeper.__main__ import OBJECTS_BETWEEN_COLLECTIONS
from scorekeeper.club import Club
from tools.bench.budgets import Budgets
from tools.bench.fast_forward import play_open_matches

HERE = Path(__file__).parent
RIVALS = HERE.parents[1] / "build" / "rivals"
SWISS_ROUND = 5


def install_rivals() -> None:
    RIVALS.mkdir(parents=True, exist_ok=True)
    for name in ("package.json", "rivals.mjs"):
        shutil.copy(HERE / name, RIVALS)
    subprocess.run(["npm", "install", "--silent"], cwd=RIVALS, check=True)


def rival(task: str, **given: object) -> Any:
    answer = subprocess.check_output(
        ["node", "rivals.mjs", task], cwd=RIVALS, input=json.dumps(given), text=True
    )
    return json.loads(answer)


def play_ready(tournament: Tournament) -> Tournament:
    outcomes = dict(tournament.facts.outcomes)
    for match in tournament.ready:
        first, second = cast(tuple[Side, Side], match.slots)
        outcomes[match.key] = Played((first, second), (1, 2) if first < second else (2, 1))
    return Tournament(tournament.facts._replace(outcomes=outcomes))


def double_elimination(size: int, budgets: Budgets) -> None:
    """Both enter every match that is ready, the better seed winning, and then look again."""
    theirs = rival("double", size=size)
    usual = gc.get_threshold()[0]
    for collector, threshold in (("xeri's", OBJECTS_BETWEEN_COLLECTIONS), ("Python's", usual)):
        gc.set_threshold(threshold)
        gc.collect()  # What earlier work left behind is not this work's cost.
        start = perf_counter()
        tournament = Tournament.create("double", entrants=range(1, size + 1)).draw()
        while not tournament.finished:
            tournament = play_ready(tournament)
        ours = perf_counter() - start
        assert theirs["matches"] == len(tournament.facts.outcomes)
        work = f"Double of {size}, {collector} collector setting: {ours:.2f} s"
        against = f"× brackets-manager's {theirs['seconds']:.1f} s"
        budgets.check(work, ours / theirs["seconds"], 0.1, against)


def swiss_round(size: int, budgets: Budgets) -> None:
    """Both pair the same round after the same random results. Ours also loads and stores it."""
    chance = Random(0)
    with TemporaryDirectory() as folder, Club(Path(folder, "club.db")) as club:
        club.tournaments.new(
            "Open", *map(str, range(1, size + 1)), format="swiss", rounds=SWISS_ROUND
        )
        for _ in range(SWISS_ROUND - 1):
            club.tournaments.next("Open")
            play_open_matches(club, "Open", lambda: chance.random() < 0.5)
        before = club.tournaments.show("Open")

        start = perf_counter()
        boards = len(club.tournaments.next("Open").fixtures)
        ours = perf_counter() - start

    players: dict[str | None, dict[str, Any]] = {
        row.name: {"id": int(row.name), "score": float(row.score), "avoid": []}
        for row in before.ranks
    }
    for fixture in before.fixtures:
        first, second = (seat.name for seat in fixture.seats)
        players[first]["avoid"].append(players[second]["id"])
        players[second]["avoid"].append(players[first]["id"])
    theirs = rival("swiss", players=list(players.values()), round=SWISS_ROUND)
    assert theirs["matches"] == boards
    work = f"Round {SWISS_ROUND} of a Swiss of {size}, stored too: {ours:.2f} s"
    against = f"× tournament-pairings' {theirs['seconds']:.1f} s"
    budgets.check(work, ours / theirs["seconds"], 0.05, against)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--double", type=int, default=4096, help="entrants, a power of two")
    parser.add_argument("--swiss", type=int, default=1024, help="entrants, 6 or more")
    sizes, budgets = parser.parse_args(), Budgets()
    install_rivals()
    if sizes.swiss:
        swiss_round(sizes.swiss, budgets)
    if sizes.double:
        double_elimination(sizes.double, budgets)
    return budgets.status


if __name__ == "__main__":
    sys.exit(main())
