"""An import can be taken back, done again and corrected, and does not hold up other writers."""

import pytest

from scorekeeper.club import Club
from scorekeeper.files.json_export import export_json, import_json
from scorekeeper.files.spreadsheets.importing import import_spreadsheet
from tests.files.spreadsheets import EXAMPLES, HEADER, results, saved

ROWS = "2026-01-17,Anna,Ben,154,120\n2026-01-17,Cleo,Dan,90,160\n"
FIRST = ["Anna 154, Ben 120", "Cleo 90, Dan 160"]


def many_rows(count):
    return HEADER + "".join(
        f"2026-01-17,Anna,Ben,{151 + n // 100},{n % 100}\n" for n in range(count)
    )


def test_after_an_undo_the_corrected_file_adds_every_row(xeri, club, tmp_path):
    change = xeri(f"import {saved(tmp_path, many_rows(60))}")["change"]
    xeri(f"undo --change {change}")
    assert (results(club), list(club.players.list())) == ([], [])
    answer = xeri(f"import {saved(tmp_path, many_rows(60).replace('Ben,151,1', 'Bea,151,1'))}")
    assert (answer["added"], answer["skipped"], club.verify().differences) == (60, 0, ())


def test_after_an_undo_a_score_sheet_opens_its_match_again(xeri, club):
    xeri(f"undo --change {xeri(f'import {EXAMPLES}/sheet.csv')['change']}")
    assert results(club) == []
    assert xeri(f"import {EXAMPLES}/sheet.csv")["added"] == 1


def test_rows_whose_matches_were_deleted_point_to_the_undo(xeri, tmp_path):
    path = saved(tmp_path, HEADER + ROWS)
    change = xeri(f"import {path}")["change"]
    xeri("match delete 1")
    assert f"xeri undo --change {change}" in xeri.run(f"import {path}").err
    xeri(f"undo --change {change} --force")
    assert xeri(f"import {path}")["added"] == 2


def test_only_an_import_that_adds_a_line_to_the_log_has_a_change(xeri, tmp_path):
    path = saved(tmp_path, HEADER + ROWS)
    changes = [xeri(f"import {path} {flag}")["change"] for flag in ("--dry-run", "", "")]
    assert changes == [None, 1, None]


def test_a_json_export_has_a_change_unless_it_makes_a_twin(xeri, tmp_path):
    xeri(f"import {saved(tmp_path, HEADER + ROWS)}")
    xeri(f"export {tmp_path / 'club.json'}")
    twin, other = f"--db {tmp_path / 'twin.db'}", f"--db {tmp_path / 'other.db'}"
    assert xeri(f"{twin} import {tmp_path / 'club.json'}")["change"] is None
    xeri(f"{other} new Maria Nikos")
    change = xeri(f"{other} import {tmp_path / 'club.json'}")["change"]
    xeri(f"{other} undo --change {change}")
    assert len(xeri(f"{other} matches")["matches"]) == 1


@pytest.mark.parametrize(
    ("old", "new", "corrected"),
    [
        ("120", "121", "Anna 154, Ben 121"),
        ("Ben", "Bea", "Anna 154, Bea 120"),
        ("17,A", "18,A", FIRST[0]),
    ],
    ids=["a score", "a name", "the day"],
)
def test_a_changed_row_is_added_with_a_warning_or_corrects_its_match(
    xeri, club, tmp_path, old, new, corrected
):
    xeri(f"import {saved(tmp_path, HEADER + ROWS)}")
    path = saved(tmp_path, HEADER + ROWS.replace(old, new))
    answer = xeri.run(f"import {path}")
    assert "Row 2 looks like match 1" in answer.err
    assert "--correct" in answer.err
    assert results(club) == [*FIRST, corrected]
    xeri("undo --change 2")

    answer = xeri(f"import {path} --correct")
    assert (answer["added"], answer["corrected"], answer["skipped"]) == (0, 1, 1)
    assert (results(club), club.verify().differences) == ([corrected, FIRST[1]], ())
    assert xeri(f"import {path}")["skipped"] == 2
    xeri(f"undo --change {answer['change']}")
    assert (results(club), club.verify().differences) == (FIRST, ())


def test_a_long_import_reports_progress_and_lets_others_write_while_it_checks(xeri, club, tmp_path):
    reports = []

    def write_meanwhile(done, total):
        if not reports:
            with Club(xeri.location) as other:
                other.matches.new("Anna", "Cleo")
        reports.append(done / total)

    done = import_spreadsheet(club, saved(tmp_path, many_rows(2_100)), progress=write_meanwhile)
    assert (done.added, done.change) == (2_100, 2)
    assert 0.4 < reports[0] < 0.5 < reports[-1] <= 1
    assert [player.name for player in club.players.list()] == ["Anna", "Ben", "Cleo"]


def test_a_long_json_import_also_reports_progress_and_lets_others_write(
    xeri, club, new_location, tmp_path
):
    with Club(new_location()) as theirs:
        import_spreadsheet(theirs, saved(tmp_path, many_rows(2_100)))
        export_json(theirs, tmp_path / "club.json")
    reports = []

    def write_meanwhile(done, total):
        if not reports:
            with Club(xeri.location) as other:
                other.scoring.new_result("Cleo: 151", "Anna: 90")
        reports.append(done / total)

    done = import_json(club, tmp_path / "club.json", progress=write_meanwhile)
    assert (done.effect, done.matches, done.players) == ("merged", 2_100, 1)
    assert 0.4 < reports[0] < 0.5 < reports[-1] == 1
    assert club.verify().differences == ()
