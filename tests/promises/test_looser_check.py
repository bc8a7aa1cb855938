"""Release 1.0.0 wrote the files in looser_check/, and they never change.

It checked only the counts and sums of Diloti and Kontsina. Match 1 is Diloti and begins with a pile
of one card. Match 2 is Kontsina, where "clubs 8" was read as a card. Match 3 has house rules with
``capture_by_sums``. ``standings.json`` holds what that release answered.
"""

import json
import shutil
from pathlib import Path

import pytest

from scorekeeper.games.sums.game import CountedSums
from tests.runner import Runner

FILES = Path(__file__).with_name("looser_check")


def assert_whole(xeri):
    assert xeri("verify")["ok"]
    totals = [[side["total"] for side in xeri(f"show {match}")["sides"]] for match in (1, 2, 3)]
    assert totals == [[68, 14], [1, 4], [0, 25]]
    for rules, rows in json.loads((FILES / "standings.json").read_bytes()).items():
        today = xeri(f"standings --rules {rules}")["rows"]
        assert [
            {key: new[key] for key in old} for old, new in zip(rows, today, strict=True)
        ] == rows


def test_the_database_opens_and_only_new_rounds_get_the_exact_check(tmp_path):
    xeri = Runner(shutil.copy(FILES / "club.db", tmp_path))
    assert_whole(xeri)
    xeri.refuses('round "Eve: 1 cards, 0 points" --match 3', "impossible")
    xeri('round "Eve: 28 cards, 13 points" --match 3')
    xeri('fix --round 2 "Ann: 28 cards, 4 points, 7 xeris" --match 1')
    assert xeri("verify")["ok"]


@pytest.mark.parametrize(("command", "file"), [("restore", "club.backup"), ("import", "club.json")])
def test_a_backup_or_an_export_opens(xeri, tmp_path, command, file):
    xeri(f"{command} {shutil.copy(FILES / file, tmp_path)}")
    assert_whole(xeri)


def test_todays_export_of_the_old_rounds_opens(xeri, tmp_path):
    Runner(shutil.copy(FILES / "club.db", tmp_path / "old.db"))(f"export {tmp_path / 'new.json'}")
    xeri(f"import {tmp_path / 'new.json'}")
    assert_whole(xeri)


def test_an_old_round_whose_score_was_altered_is_still_refused(xeri, tmp_path):
    text = (FILES / "club.json").read_text(encoding="utf-8")
    (tmp_path / "club.json").write_text(text.replace("1 cards, 0 points", "1 cards, 1 point"))
    xeri.refuses(f"import {tmp_path / 'club.json'}", "impossible")


def test_the_old_rounds_pass_only_by_the_earlier_version(tmp_path, monkeypatch):
    monkeypatch.setattr(CountedSums, "earlier_version", lambda _game: None)
    assert Runner(shutil.copy(FILES / "club.db", tmp_path)).run("verify").status
