import pytest

from tests.files.spreadsheets import EXAMPLES, bad_rows, ods, saved, xlsx

SHEET = (EXAMPLES / "sheet.csv").read_text(encoding="utf-8")
RUNNING = (EXAMPLES / "sheet-running.csv").read_text(encoding="utf-8")
ROUNDS = [[26, 9], [7, 38], [31, 11], [45, 10], [12, 23], [39, 16]]


def rounds(club):
    [match] = club.matches.list()
    return [[score.total for score in line.scores] for line in match.rounds]


def first(text, count):
    return "".join(text.splitlines(keepends=True)[: count + 1])


WRITTEN_AS = {
    "rounds": SHEET,
    "running totals": RUNNING,
    "a labelled foot": SHEET + "Σύνολο,160,107\n",
    "a bare foot": SHEET + ",160,107\n",
    "a foot under running totals": RUNNING + "160,107\n",
    "titles": "Played:,17/1/2026\nFriday night\n\n" + RUNNING,
    "a title in two cells": "Friday,Final\n" + SHEET,
    "entries": SHEET.replace(",", ";").replace("26;9", "28 cards, 13 points, 1 xeri;"),
    "remarks": RUNNING.replace("Nikos", "Nikos,Weather,Spare").replace(",47", ",47,rain"),
    "sorted by score": "Γύρος,Maria,Nikos\n2,7,38\n5,12,23\n1,26,9\n3,31,11\n6,39,16\n4,45,10",
    "a code fence": f"```csv\n{RUNNING}```",
}


@pytest.mark.parametrize("how", WRITTEN_AS)
def test_a_sheet_reads_the_same_however_it_was_written(xeri, club, tmp_path, how):
    [match] = xeri(f"import {saved(tmp_path, WRITTEN_AS[how])}")["matches"]
    assert (match["winner"], rounds(club)) == ("Maria", ROUNDS)


def test_the_same_match_in_any_form_is_added_once(xeri, club, tmp_path):
    swapped = "NIKOS,MARIA\n" + "".join(f"{b},{a}\n" for a, b in ROUNDS)
    paths = [ods(tmp_path, RUNNING), xlsx(tmp_path, One=SHEET), saved(tmp_path, swapped)]
    assert [xeri(f"import {path}")["added"] for path in paths] == [1, 0, 0]
    assert rounds(club) == ROUNDS


@pytest.mark.parametrize("text", [SHEET, RUNNING])
def test_a_sheet_with_rounds_added_continues_its_match(xeri, club, tmp_path, text):
    for count, expected in ((1, 1), (3, 3), (2, 3), (6, 6)):
        xeri(f"import {saved(tmp_path, first(text, count))}")
        assert rounds(club) == ROUNDS[:expected]
    assert xeri("standings")["rows"][0]["points_for"] == 160


def test_a_correction_outlasts_the_next_import(xeri, club, tmp_path):
    xeri(f"import {saved(tmp_path, first(SHEET, 2))}")
    xeri("fix 'Maria: 9' 'Nikos: 26' --round 1")
    assert xeri(f"import {saved(tmp_path, first(SHEET, 3))}")["continued"] == 1
    assert rounds(club) == [[9, 26], *ROUNDS[1:3]]


def test_rounds_typed_since_must_agree_with_the_sheet(xeri, club, tmp_path):
    xeri(f"import {saved(tmp_path, first(SHEET, 2))}")
    xeri("round 'Maria: 20' 'Nikos: 5'")
    assert "xeri show 1" in xeri.refuses(f"import {saved(tmp_path, SHEET)}", "conflict")
    xeri("fix 'Maria: 31' 'Nikos: 11'")
    xeri(f"import {saved(tmp_path, SHEET)}")
    assert rounds(club) == ROUNDS


def test_a_sheet_with_an_old_round_changed_is_pointed_out(xeri, tmp_path):
    xeri(f"import {saved(tmp_path, SHEET)}")
    answer = xeri.run(f"import {saved(tmp_path, SHEET.replace('7,38', '8,37'))}")
    assert "match delete 1" in answer.err


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            SHEET.replace("31,11", "31,12").replace("12,23", "x,23"),
            {4: "impossible", 6: "unreadable"},
        ),
        (RUNNING.replace("160,107", "160,108"), {7: "impossible"}),
        (RUNNING.replace("160,107", "160,l07"), {7: "unreadable"}),
        (SHEET + "Total,161,107", {8: "impossible"}),
        (SHEET + "7,20,5", {8: "conflict"}),
        ("Maria,Nikos\n13 points,", {2: "ambiguous"}),
        ("Anna,Ben,Cleo\n0,5,9", {1: "impossible"}),
    ],
)
def test_only_the_bad_rows_are_listed(xeri, club, tmp_path, text, expected):
    assert bad_rows(xeri, f"import {saved(tmp_path, text)}") == expected
    assert not club.matches.list()


def test_unchecked_marks_only_the_round_that_fails(xeri, club, tmp_path):
    path = saved(tmp_path, SHEET.replace("31,11", "31,12"))
    assert xeri(f"import {path} --unchecked")["unchecked"] == 1
    assert [line.number for line in club.matches.get().rounds if line.unchecked] == [3]
    assert xeri(f"import {path}")["skipped"] == 1


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("lastcard", "A,B,C\nout,,\n,out,", [[1, 0, 0], [0, 1, 0]]),
        ("lastcard", "A,B,C\n1,0,0\n1,1,0\n2,1,0", [[1, 0, 0], [0, 1, 0], [1, 0, 0]]),
        (
            "lastcard-points",
            "A,B,C\nout,Kh 3s,12\n20,,7\n5,-,9",
            [[0, 13, 12], [20, 0, 7], [5, 0, 9]],
        ),
        ("lastcard-points", "A,B,C\n0,13,12\n20,13,19", [[0, 13, 12], [20, 0, 7]]),
    ],
)
def test_a_table_of_many(xeri, club, tmp_path, rules, text, expected):
    xeri(f"import {saved(tmp_path, text)} --rules {rules}")
    assert rounds(club) == expected


def test_a_player_whose_numbers_are_garbled_is_not_dropped(xeri, tmp_path):
    path = saved(tmp_path, "A,B,C\n0,13,1x2\n20,0,7?")
    assert set(bad_rows(xeri, f"import {path} --rules lastcard-points")) == {2, 3}


def test_where_both_readings_pass_the_user_chooses(xeri, club, tmp_path):
    line = f"import {saved(tmp_path, 'A,B' + chr(10) + '0,10' + chr(10) + '0,25')}"
    line += " --rules lastcard-points"
    assert "--totals" in xeri.refuses(line, "ambiguous")
    xeri(f"{line} --totals running")
    assert xeri(line)["skipped"] == 1
    assert rounds(club) == [[0, 10], [0, 15]]


def test_a_sheet_may_give_its_day_and_its_dealers(xeri, club, tmp_path):
    text = "Date,Dealer,Maria,Nikos\n17/1/2026,Nikos,26,9\n,Maria,7,38"
    xeri(f"import {saved(tmp_path, text)}")
    match = club.matches.get()
    assert (str(match.date), match.dealer) == ("2026-01-17", "Nikos")


def test_each_tab_is_a_match_and_a_dry_run_keeps_none(xeri, club, tmp_path):
    path = xlsx(tmp_path, One=SHEET, Two=SHEET)
    assert xeri(f"import {path} --dry-run")["added"] == 2
    assert not club.matches.list()
    assert [xeri(f"import {path}")["added"] for _ in range(2)] == [2, 0]


def test_a_note_that_says_final_is_no_row_of_totals(xeri, tmp_path):
    path = saved(tmp_path, "Round,Anna,Ben,Notes\n1,26,9,\n2,7,38,final")
    assert len(xeri(f"import {path}")["matches"][0]["rounds"]) == 2


def test_two_matches_on_one_sheet_are_not_run_together(xeri, tmp_path):
    path = saved(tmp_path, "Round,Anna,Ben\n1,26,9\n2,7,38\nRound,Anna,Ben\n1,16,9")
    assert "Row 5 is round 1 again" in xeri.refuses(f"import {path}", "unreadable")


def test_a_sheet_takes_a_date_that_is_given_afterwards(xeri, tmp_path):
    path = saved(tmp_path, "Round,Anna,Ben\n1,26,9")
    for flags in ("", "--date 2019-01-17", ""):
        xeri(f"import {path} {flags}")
    assert [match["date"] for match in xeri("matches")["matches"]] == ["2019-01-17"]
