"""The table of a season of 50 nights and 200 players, against the same club's table."""

import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from scorekeeper.club import Club
from tools.bench.budgets import Budgets
from tools.bench.commands import TURNS, XERI, timed
from tools.bench.fast_forward import play_open_matches

NIGHTS, PLAYERS, PLAYERS_A_NIGHT, ROUNDS = 50, 200, 160, 3
BUDGET = 2.0


def play_a_season(club: Club) -> None:
    random, people = Random(0), [f"Player {number}" for number in range(PLAYERS)]
    club.seasons.new("Winter", attend=1, best=30)
    for night in (f"Night {number}" for number in range(NIGHTS)):
        present = random.sample(people, PLAYERS_A_NIGHT)
        pairs = map("+".join, zip(present[::2], present[1::2], strict=True))
        club.tournaments.new(night, *pairs, format="swiss", rounds=ROUNDS)
        for _round in range(ROUNDS):
            club.tournaments.next(night)
            play_open_matches(club, night, lambda: random.random() < 0.5)
        club.seasons.add("Winter", night)
    season = club.seasons.standings("Winter")
    assert len(season.rows) == PLAYERS
    assert all(night.finished for night in season.nights)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "club.db")
        with Club(database) as club:
            play_a_season(club)
        commands = (["standings"], ["season", "standings", "Winter"])
        turns = [
            [timed(XERI, "--db", database, *command)[0] for command in commands]
            for _turn in range(TURNS)
        ]
    seconds = median(season for _table, season in turns)
    ratio = median(season / table for table, season in turns)
    budgets = Budgets()
    budgets.check(f"season standings: {seconds * 1000:.0f} ms", ratio, BUDGET, "× standings")
    return budgets.status


if __name__ == "__main__":
    sys.exit(main())
