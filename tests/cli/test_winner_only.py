"""A result that has a winner and no score."""

import pytest

from scorekeeper.club import Club
from scorekeeper.files.json_export import import_json
from scorekeeper.files.spreadsheets.importing import import_spreadsheet
from tests.files.spreadsheets import results


def test_it_counts_as_a_win_adds_no_points_and_shows_no_score(xeri):
    xeri("new Maria Nikos")
    match = xeri("result --winner nik")
    assert (match["winner"], match["ending"], match["status"]) == ("Nikos", "winner", "finished")
    first = xeri("standings")["rows"][0]
    assert (first["name"], first["won"], first["points_for"]) == ("Nikos", 1, 0)
    for command in ("show", "matches", "player show Nikos", "--lang el matches"):
        assert "0–0" not in xeri.text(command).split()


@pytest.mark.parametrize("sides", ["Nikos", "Maria Nikos"])
def test_it_can_open_its_match(xeri, club, sides):
    xeri(f"result --new --winner Maria {sides}")
    assert results(club) == ["Maria beat Nikos"]


@pytest.mark.parametrize(
    "more", ["154 120", "--stopped", "--absent Nikos", "--new", "--new 'Nikos: 120'"]
)
def test_it_takes_no_score_and_no_other_ending(xeri, club, more):
    xeri("new Maria Nikos")
    assert xeri.run(f"result --winner Maria {more}").status == 2
    assert [match.is_open for match in club.matches.list()] == [True]


def test_the_score_can_be_given_later_and_taken_back(xeri, club):
    xeri("result --new --winner Maria Nikos")
    xeri("fix 154 120")
    assert results(club) == ["Maria 154, Nikos 120"]
    xeri("undo")
    assert results(club) == ["Maria beat Nikos"]


@pytest.mark.parametrize("format_", ["single", "round-robin", "swiss --rounds 1"])
def test_the_winner_wins_a_tournament_even_from_behind(xeri, club, format_):
    xeri(f"tournament new Cup --format {format_} Maria Nikos")
    xeri("tournament next Cup")
    xeri("round 'Maria: 26' 'Nikos: 9'")
    xeri("result --winner Nikos")
    assert xeri("tournament show Cup")["winner"] == "Nikos"
    assert "26" not in xeri.text("tournament show Cup")
    assert club.verify().differences == ()


@pytest.mark.parametrize("name", ["club.json", "club.csv", "club.xlsx"])
def test_it_comes_back_from_every_export(xeri, tmp_path, name):
    xeri("result --new --winner Nikos Maria Nikos")
    xeri(f"export {tmp_path / name}")
    with Club(tmp_path / "other.db") as other:
        (import_json if name.endswith("json") else import_spreadsheet)(other, tmp_path / name)
        assert (results(other), other.verify().differences) == (["Nikos beat Maria"], ())
    assert xeri(f"import {tmp_path / name}")["added"] == 0
