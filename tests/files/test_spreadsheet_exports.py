import csv
from pathlib import Path

import openpyxl
import pytest

from scorekeeper.club import Club
from tests.files.spreadsheets import EXAMPLES, saved
from tests.runner import Runner

FORMATS = pytest.mark.parametrize("extension", ["csv", "tsv", "xlsx"])
NAMES = [
    *("=SUM(A1)", "-1", "007", "'x", "'=x", "''7", "@me", "1/2", "TRUE", "#N/A", "1e3"),
    *('="x"', 'a,"b";c', "<b>Bo</b>", "_x0041_", "Total", "Side 1", "Ζωή"),
]


@pytest.fixture
def other(new_location):
    location = new_location()
    with Club(location) as club:
        yield Runner(location, club), club


def outcomes(club):
    return [
        (
            *(match.date, match.rules, match.terms.target, match.terms.max_rounds),
            match.ending.is_walkover,
            [(side.name, side.total, side.verdict, side.playing) for side in match.sides],
        )
        for match in club.matches.list()
        if not match.is_open
    ]


def play_every_kind_of_match(xeri, folder):
    house = saved(folder, 'extends = "xeri"\ntarget = 51\nxeri = 20', "café.toml")
    for line in (
        f"import {EXAMPLES / 'sheet.csv'} --date 2025-03-04",
        "result --new 'A+B: 90' 'C+D: 90' --stopped",
        "result --new 'A: 30' 'B: 30' --max-rounds 2",
        f"result --new 'A: 60' 'B: -5' --rules {house}",
        *("new A B", "result --absent A", "new A B", "result --absent A --absent B"),
        *("new A B", "round 'A: 26' 'B: 9'", "result --absent A"),
        "new A B C D --rules lastcard-points",
        *("round 'A: 5' 'B: out' 'C: 20' 'D: 30'", "match leave 8 A", "result --stopped"),
        "result --new 'A: 3' 'B: 1' 'C: 2' --rules lastcard",
        "new Still Playing",
    ):
        xeri(line)
    old = saved(folder, "Date,Side 1,Side 2,Score 1,Score 2\n2020-01-01,A,B,9,8", "old.csv")
    xeri(f"import {old} --unchecked")
    house.unlink()


@FORMATS
def test_every_kind_of_match_comes_back(xeri, club, other, tmp_path, extension):
    play_every_kind_of_match(xeri, tmp_path)
    path, (there, their_club) = tmp_path / f"club.{extension}", other
    assert "1 open match" in xeri.run(f"export {path}").err
    assert there.run(f"import {path}").err == ""
    assert len(outcomes(club)) == 10
    assert outcomes(their_club) == outcomes(club)
    assert their_club.matches.list()[-1].lines[0].unchecked
    assert their_club.matches.list()[3].game.rules == club.matches.get(4).game.rules
    assert [each(f"import {path}")["added"] for each in (xeri, there)] == [0, 0]
    there(f"export {path}")
    assert xeri(f"import {path}")["added"] == 0


def test_an_export_adds_nothing_to_its_club_even_after_corrections(xeri, tmp_path):
    xeri("result --new 'Anna: 154' 'Ben: 120'")
    xeri(f"export {tmp_path / 'club.csv'}")
    xeri("fix 'Anna: 120' 'Ben: 154'")
    xeri("player rename Anna Annie")
    assert xeri(f"import {tmp_path / 'club.csv'}")["added"] == 0


def test_a_match_with_the_same_id_in_another_club_is_another_match(xeri, other, tmp_path):
    xeri("result --new 'Anna: 154' 'Ben: 120'")
    other[0]("result --new 'Anna: 155' 'Ben: 120'")
    xeri(f"export {tmp_path / 'club.csv'}")
    assert other[0](f"import {tmp_path / 'club.csv'}")["added"] == 1


@FORMATS
def test_awkward_names_stay_text_and_come_back(xeri, club, other, tmp_path, extension):
    for name in NAMES:
        club.scoring.new_result(f"{name}: 154", "Ben: 120")
    path = tmp_path / f"club.{extension}"
    xeri(f"export {path}")
    other[0](f"import {path}")
    assert [match.winner for match in other[1].matches.list()] == NAMES
    if extension == "xlsx":
        cells = [cell for tab in openpyxl.load_workbook(path) for row in tab for cell in row]
        assert {cell.data_type for cell in cells if cell.value in NAMES} == {"s"}
    elif extension == "csv":
        rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
        assert [row[1] for row in rows[1:4]] == ["'=SUM(A1)", "'-1", "'007"]


def test_a_workbook_also_has_the_standings_and_the_rounds(xeri, tmp_path):
    xeri(f"import {EXAMPLES / 'sheet.csv'}")
    xeri(f"export {tmp_path / 'club.xlsx'}")
    book = openpyxl.load_workbook(tmp_path / "club.xlsx")
    assert book.sheetnames == ["Results", "Standings", "Rounds"]
    assert list(book["Standings"].values)[1][:8] == (1, "Maria", 1, 1, 0, 0, 160, 107)
    assert list(book["Rounds"].values)[-1] == (1, 6, "Nikos", "16", 16, 107)


def test_a_tournament_narrows_the_export(xeri, tmp_path):
    xeri("result --new 'Cleo: 154' 'Dan: 120'")
    xeri("tournament new Cup Anna Ben --format single")
    xeri("tournament next Cup")
    xeri("result 'Anna: 154' 'Ben: 120'")
    path = tmp_path / "cup.xlsx"
    assert xeri(f"export {path} --tournament cup")["matches"] == 1
    assert [row[1] for row in openpyxl.load_workbook(path)["Standings"].values][1:] == [
        "Anna",
        "Ben",
    ]
    assert xeri(f"export {tmp_path / 'cup'} --tournament Cup --format brackets")["matches"] == 1
    xeri.refuses(f"export {path} --tournament Cap", "not-found")


def test_json_goes_through_the_same_two_commands(xeri, other, tmp_path):
    xeri(f"import {EXAMPLES / 'results.csv'}")
    assert xeri(f"export {tmp_path / 'club.json'}")["matches"] == 5
    assert other[0](f"import {tmp_path / 'club.json'}")["added"] == 5
    assert other[0](f"import {EXAMPLES / 'results.csv'}")["added"] == 0


@pytest.mark.parametrize(
    "line",
    ["export a.doc", "export a.json --tournament Cup", "export a --format brackets"],
)
def test_an_export_that_makes_no_sense_is_a_wrong_command_line(xeri, line):
    assert xeri.run(line).status == 2


@FORMATS
def test_only_our_own_files_are_overwritten_unasked(xeri, tmp_path, extension):
    xeri("result --new 'Anna: 154' 'Ben: 120'")
    path = saved(tmp_path, "Date,Side 1,Side 2,Score 1,Score 2\n", f"mine.{extension}")
    xeri.refuses(f"export {path}", "conflict")
    assert path.read_text().endswith("Score 2\n")
    assert [xeri(f"export {path} {flag}")["matches"] for flag in ("--force", "")] == [1, 1]


@pytest.mark.parametrize("chosen", ["csv", "xlsx", "json"])
def test_the_database_is_never_overwritten(tmp_path, chosen):
    database = Path(tmp_path, "club.db")
    xeri = Runner(database)
    xeri("new Anna Ben")
    xeri.refuses(f"export {database} --format {chosen} --force", "conflict")
    assert xeri("show")["id"] == 1


def test_an_exported_csv_with_a_row_added_is_the_users(xeri, tmp_path):
    xeri("result --new 'Anna: 154' 'Ben: 120'")
    xeri(f"export {(path := tmp_path / 'club.csv')}")
    with path.open("a") as stream:
        stream.write("2026-03-01,Cy,Dora,154,3\n")
    xeri.refuses(f"export {path}", "conflict")
    assert "Dora" in path.read_text(encoding="utf-8")
