"""Stores a sample club in today's formats, with its answers. Run it once for each new schema."""

import json
import os
from pathlib import Path

from scorekeeper.club import Club
from scorekeeper.hints import as_argument
from scorekeeper.store import schema
from tests.random_club import fill
from tests.runner import Runner

# What the random club does not do.
EVENING = """
house Family target=101 both_past=raise
settings --name "The Square Café"
new Maria+Eleni Nikos+Kostas --rules Family --dealer Eleni
round "Maria: the cards, 2 aces, 7 faces, 2 tens, good ten, good two, 1 xeri"
result --winner Maria
new Maria Nikos --rules diloti
round 17 4
result --stopped
new Maria Nikos Eleni --rules pisti
result 160 90 80
season new Winter --attend 1 --best 2
season night Winter September Maria Nikos "3. Eleni" "3. Kostas" --date 2026-09-25
tournament new October "Aces: Maria+Eleni" Nikos+Kostas A+B C+D E+F --format swiss --rounds 1 \
--cut 2 --consolation --final-best-of 3 --first-table 21 --seeding listed --season Winter
tournament next October
tournament add October G+H --now
tournament swap October Aces Nikos
result --table 21 160 100
result --table 22 160 100
result --table 23 100 170
tournament withdraw October G --strike
tournament settle October Nikos Aces
tournament next October
result --table 21 160 100
tournament new November Maria Nikos --format single --first-table 31 --season Winter
tournament next November
result --table 31 160 100
tournament new December A B C --format round-robin --first-table 41 --minutes 30
tournament next December
player rename Maria Mary
undo --change {newest}
season set Winter --best 1
undo --change {newest}
undo --change {newest}
""".strip().splitlines()


def main():
    folder = Path(__file__).with_name("releases") / schema.REVISION
    folder.mkdir(parents=True)
    os.environ["XERI_AUTO_BACKUP"] = "0"
    with Club(folder / "club.db") as club:
        xeri = Runner(folder / "club.db", club)
        for line in EVENING:
            xeri(line.format(newest=len(club.matches.log())))
        fill(club, seed=1)
        lines = [
            "season standings Winter",
            "settings",
            "standings --by rating",
            "standings",
            "standings --pairs",
            "standings --rules lastcard",
            "player list",
            "log",
        ]
        lines += [f"show {match.id}" for match in club.matches.list() if not match.placing]
        for tournament in club.tournaments.list():
            lines += [
                f"tournament {verb} {as_argument(tournament.name)}"
                for verb in ("show", "standings")
            ]
        answers = {line: xeri(line) for line in lines}
        xeri(f"export {folder / 'club.json'}")
        xeri(f"backup {folder / 'club.backup'}")
    (folder / "answers.json").write_text(json.dumps(answers, ensure_ascii=False), encoding="utf-8")


if __name__ == "__main__":
    main()
