"""Stores a sample club in today's formats, with its answers. Run it once for each new schema."""

import json
from pathlib import Path

from scorekeeper.club import Club
from scorekeeper.hints import as_argument
from scorekeeper.store import schema
from tests.random_club import fill
from tests.runner import Runner


def main():
    folder = Path(__file__).with_name("releases") / schema.REVISION
    folder.mkdir(parents=True)
    with Club(folder / "club.db") as club:
        fill(club, seed=1)
        xeri = Runner(folder / "club.db", club)
        lines = [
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
