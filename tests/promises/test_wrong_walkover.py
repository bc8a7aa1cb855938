"""Release 1.0.0 wrote the files in wrong_walkover/, and they never change.

In the knockout Cup, Ann withdrew, then Dee, and Ann came back. The bracket advances Ann, but the
sheet credits Dee. Eve and Gus did the same in a Swiss, where sheet and standings agreed on Gus.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.runner import Runner

FILES = Path(__file__).with_name("wrong_walkover")


def assert_mended(xeri):
    assert xeri("verify")["ok"]
    assert xeri("show 1")["winner"] == "Ann"
    assert {row["name"] for row in xeri("standings")["rows"] if row["won"]} == {"Ann", "Gus"}


def test_verify_finds_the_clash_and_repairs_it(tmp_path):
    xeri = Runner(shutil.copy(FILES / "club.backup", tmp_path / "club.db"))
    found = xeri.run("verify --json")
    assert found.status == 1
    assert 'Match 1: winner is stored as "Dee", but comes to "Ann".' in str(json.loads(found.out))
    xeri("verify --repair")
    assert_mended(xeri)


@pytest.mark.parametrize(("command", "file"), [("restore", "club.backup"), ("import", "club.json")])
def test_a_backup_or_an_export_that_holds_it_opens_mended(xeri, tmp_path, command, file):
    xeri(f"{command} {shutil.copy(FILES / file, tmp_path)}")
    assert_mended(xeri)
