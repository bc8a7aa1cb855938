"""A backup or an export does not replace a file that is provably another club's."""

import json
import shutil
from pathlib import Path

import pytest

from tests.runner import Runner

RELEASE = Path(__file__).parents[1] / "promises/releases/0001"
LINES = ["backup a.backup", "export a.json", "export a.csv", "export a.tsv", "export a.xlsx"]
RESULT = "result --new 'Anna: 154' 'Ben: 120'"


@pytest.fixture(autouse=True)
def other(xeri, tmp_path, monkeypatch):
    """A second club with the very same result, typed a moment later."""
    monkeypatch.chdir(tmp_path)
    xeri(RESULT)
    Runner("other.db")(RESULT)
    return Runner("other.db")


@pytest.mark.parametrize("line", LINES)
def test_another_clubs_file_is_replaced_only_with_force(xeri, other, line):
    file = Path(other(line)["file"])
    before = file.read_bytes()
    message = xeri.refuses(line, "conflict")
    assert ("another club's" in message, "--force" in message) == (True, True)
    assert (file.read_bytes(), list(Path().glob(".xeri*"))) == (before, [])
    xeri(f"{line} --force")
    other.refuses(line, "conflict")


@pytest.mark.parametrize("line", LINES)
def test_a_clubs_own_file_is_replaced_whatever_has_changed(xeri, line):
    xeri(line)
    xeri("fix --match 1 'Anna: 100' 'Ben: 160'")
    xeri("player rename Anna Hanna")
    xeri("match delete 1")
    xeri(RESULT)
    xeri(line)


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize(
    ("leave", "arrive"), [("backup b", "restore b"), ("export b.json", "import b.json")]
)
def test_a_club_that_has_moved_is_the_same_club(xeri, new_location, line, leave, arrive):
    xeri(leave)
    xeri(RESULT)
    xeri(line)
    moved = Runner(new_location())
    moved(arrive)
    assert moved(line)["matches"] == 1


@pytest.mark.parametrize("line", ["backup club.backup", "export club.json"])
def test_files_of_the_first_release_are_told_apart_too(xeri, line):
    shutil.copy(RELEASE / line.split()[1], ".")
    xeri.refuses(line, "conflict")
    Runner(shutil.copy(RELEASE / "club.db", "."))(line)


def test_a_file_with_no_records_proves_nothing(xeri):
    for line in LINES:
        Runner("empty.db")(line)
        assert xeri(line)["matches"] == 1


@pytest.mark.parametrize("log", [[], [7], [{"at": "soon", "typed": ""}], {}, None])
def test_an_export_whose_log_cannot_be_read_proves_nothing(xeri, other, log):
    file = Path(other("export a.json")["file"])
    file.write_text(json.dumps(json.loads(file.read_text()) | {"log": log}))
    assert xeri("export a.json")["matches"] == 1
