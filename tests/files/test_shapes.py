"""A file's shape is worked out from its contents, shown, and overruled."""

import json

import pytest

from scorekeeper.errors import Ambiguous, Refusal, Unreadable
from scorekeeper.files.spreadsheets.importing import ReadOptions, Spreadsheet, import_spreadsheet
from scorekeeper.hints import HintAction
from tests.files.spreadsheets import HEADER, results, saved, scores, xlsx

SINGLES = ["Anna 154, Ben 120", "Cleo 90, Dan 160"]
DOUBLES = ["Anna+Ben 154, Cleo+Dan 120", "Anna+Cleo 100, Ben+Dan 160"]
THREE = ["Anna 154, Ben 120", "Anna 90, Cleo 160", "Ben 151, Cleo 100"]
WINS = ["Anna beat Ben", "Dan beat Cleo"]

FILES = {
    "no headings": ("Anna,Ben,154,120\nCleo,Dan,90,160", "matches", SINGLES),
    "scores in the middle": ("1,Anna,154,120,Ben\n2,Cleo,90,160,Dan", "matches", SINGLES),
    "unknown headings": (
        "Tarih;Oyuncu;Rakip;Puan;Rakip puanı\n17.1.26;Anna;Ben;154;120\n18.1.26;Cleo;Dan;90;160",
        "matches",
        SINGLES,
    ),
    "a form": (
        "Timestamp,Who played?,Against whom?,Your points,Their points,Comments\n"
        "1/17/2026 20:31:05,Anna,Ben,154,120,close\n1/18/2026 21:01:00,Cleo,Dan,90,160,",
        "matches",
        SINGLES,
    ),
    "both scores in a cell": (
        "Round,Date,Team 1,FT,HT,Team 2\n"
        "1,Sat Jan 17 2026,Anna,154-120,70-60,Ben\n1,Sat Jan 17 2026,Cleo,90–160,50-50,Dan",
        "matches",
        SINGLES,
    ),
    "both sides in a cell": (
        "Match,Score\nAnna v Ben,154-120\nCleo vs Dan,90:160",
        "matches",
        SINGLES,
    ),
    "against before for": (
        "Player,Opponent,Against,For\nAnna,Ben,120,154\nCleo,Dan,160,90",
        "matches",
        SINGLES,
    ),
    "each match from both sides": (
        "Player,Opponent,For,Against\nAnna,Ben,154,120\nBen,Anna,120,154\n"
        "Cleo,Dan,90,160\nDan,Cleo,160,90",
        "matches",
        SINGLES,
    ),
    "ditto marks": (
        HEADER + '2026-01-17,Anna,Ben,154,120\n",",Cleo,90,160\n",Ben,",151,100',
        "matches",
        THREE,
    ),
    "web spaces": (HEADER + ",Anna&nbsp;,&nbsp;Ben,154,120\n,Cleo,Dan,90,160", "matches", SINGLES),
    "numbered seats": (
        "red_1,red_2,blue_1,blue_2,red,blue\nAnna,Ben,Cleo,Dan,154,120\nAnna,Cleo,Ben,Dan,100,160",
        "matches",
        DOUBLES,
    ),
    "a compass": (
        "North,East,South,West,NS,EW\nAnna,Cleo,Ben,Dan,154,120\nAnna,Ben,Cleo,Dan,100,160",
        "matches",
        DOUBLES,
    ),
    "a column each": (
        "Date,Anna,Ben,Cleo\n2026-01-17,154,120,\n2026-01-18,90,,160\n2026-01-19,,151,100",
        "people",
        THREE,
    ),
    "a column each in decimals": (
        "Anna,Ben,Cleo\n154.0,120.0,\n90.0,,160.0\n,151.0,100.0",
        "people",
        THREE,
    ),
    "a column each for partners": (
        "Anna,Ben,Cleo,Dan\n154,154,120,120\n100,160,100,160",
        "people",
        DOUBLES,
    ),
    "a whole cross table": (
        ",Anna,Ben,Cleo\nAnna,x,154-120,90-160\nBen,120-154,x,151-100\nCleo,160-90,100-151,x",
        "cross",
        THREE,
    ),
    "half a cross table": (",Ben,Cleo\nAnna,154-120,90-160\nBen,,151-100\nCleo,,", "cross", THREE),
    "a numbered cross table": (
        "No,Name,1,2,3,Wins\n1,Anna,,154,90,1\n2,Ben,120,,151,1\n3,Cleo,160,100,,1",
        "cross",
        THREE,
    ),
    "winners and losers": ("Νικητής;Ηττημένος\nAnna;Ben\nDan;Cleo", "winners", WINS),
    "a column for the winner": ("Home,Away,Winner\nAnna,Ben,Anna\nCleo,Dan,Dan", "winners", WINS),
    "one point for a win": ("White,Black,Result\nAnna,Ben,1-0\nCleo,Dan,0-1", "winners", WINS),
    "ages beside the winners": (
        "winner_name,winner_age,loser_name,loser_age\nAnna,55,Ben,31\nDan,62,Cleo,25",
        "winners",
        WINS,
    ),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_gives_its_results_once(club, tmp_path, kind):
    text, shape, expected = FILES[kind]
    path = saved(tmp_path, text)
    done = import_spreadsheet(club, path)
    assert ([layout.shape.value for layout in done.layouts], results(club)) == ([shape], expected)
    again = import_spreadsheet(club, path)
    assert (again.added, again.skipped, again.change) == (0, len(expected), None)


@pytest.mark.parametrize("kind", FILES)
def test_a_layout_that_is_sent_back_is_read_the_same_way(club, tmp_path, kind):
    path = saved(tmp_path, FILES[kind][0])
    [guess] = Spreadsheet(club, path).layouts
    columns = ",".join(column.meaning.value for column in guess.columns)
    [given] = Spreadsheet(club, path, reading=ReadOptions(guess.shape.value, columns)).layouts
    assert (given.header_row, given.columns) == (guess.header_row, guess.columns)
    assert (given.shape, given.question) == (guess.shape, None)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Played,Won,Lost,For,Against\nAnna,3,2,1,400,300\nBen,3,1,2,300,400",
        "Name,Town,Age,Height\nAnna,Volos,54,160\nBen,Patra,33,181",
        "Match,Player,Score\n1,Anna,154\n1,Ben,120",
    ],
)
def test_a_table_that_is_no_list_of_results_is_refused_without_advice_to_force_it(
    club, tmp_path, text
):
    with pytest.raises(Unreadable) as caught:
        import_spreadsheet(club, saved(tmp_path, text))
    assert [hint.arguments for hint in caught.value.hints] == [{"columns": None}]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("p1,p2,p3,p4,s1,s2\nAnna,Ben,Cleo,Dan,154,120\nAnna,Cleo,Ben,Dan,100,160", DOUBLES),
        ("Anna,Ben\nDan,Cleo", WINS),
    ],
)
def test_a_doubt_is_a_question_whose_hint_settles_it(club, tmp_path, text, expected):
    path = saved(tmp_path, text)
    with pytest.raises(Ambiguous) as caught:
        import_spreadsheet(club, path)
    [hint] = caught.value.hints
    assert (hint.action, results(club)) == (HintAction.RETRY, [])
    import_spreadsheet(club, path, reading=ReadOptions(**hint.arguments))
    assert results(club) == expected


def test_columns_overrule_the_guess_by_position_or_by_name(xeri, club, tmp_path):
    path = saved(tmp_path, "Who,Whom,P,Q\nAnna,Ben,120,154")
    xeri(f"import {path} --columns side1,side2,score2,score1")
    assert results(club) == SINGLES[:1]
    assert xeri(f"import {path} --columns Q=score1,C=score2")["skipped"] == 1
    assert "side1" in xeri.refuses(f"import {path} --columns side1,colour", "unreadable")


def test_a_dry_run_and_a_refusal_both_show_how_the_file_was_read(xeri, tmp_path):
    text = HEADER + "2026-01-17,Anna,Ben,154,120"
    dry_run = xeri.run(f"import {saved(tmp_path, text)} --dry-run").out
    path = saved(tmp_path, text.replace("154", "15"))
    for shown in (dry_run, xeri.run(f"import {path}").err):
        assert "A row for each match" in shown
        assert "date side1 side2 score1 score2" in " ".join(shown.split())
        assert "2026-01-17" in shown
    [layout] = json.loads(xeri.run(f"--json import {path}").out)["error"]["layouts"]
    assert layout["first_rows"] == [
        {"number": 2, "cells": ["2026-01-17", "Anna", "Ben", "15", "120"]}
    ]


def test_the_halves_of_a_cross_table_must_agree(club, tmp_path):
    text = FILES["a whole cross table"][0].replace("120-154", "121-154")
    with pytest.raises(Refusal, match=r"(?s)Row 3.*121-154"):
        import_spreadsheet(club, saved(tmp_path, text))


def test_a_date_in_the_title_is_used_and_pointed_out(club, tmp_path):
    text = "Club night, 17 January 2026\nHome,Away,HS,AS\nAnna,Ben,154,120"
    done = import_spreadsheet(club, saved(tmp_path, text))
    assert scores(club) == [("2026-01-17", {"Anna": 154, "Ben": 120})]
    assert "The date 2026-01-17 was taken from the title." in done.notices.warnings


def test_figures_that_a_list_of_winners_leaves_unread_are_pointed_out(club, tmp_path):
    done = import_spreadsheet(club, saved(tmp_path, "Winner,Loser,Margin\nAnna,Ben,34"))
    assert 'Columns that were not read: "Margin".' in done.notices.warnings


def test_a_tab_that_sums_up_the_list_is_left_out_and_named(club, tmp_path):
    path = xlsx(tmp_path, Grid=FILES["a whole cross table"][0], List=HEADER + ",Anna,Ben,154,120")
    done = import_spreadsheet(club, path)
    assert results(club) == SINGLES[:1]
    assert [hint.arguments for hint in done.notices.warnings[0].hints] == [{"tab": "Grid"}]


def test_the_clubs_own_rules_tell_what_a_final_score_is(club, tmp_path):
    club.rules.house("short", "target=51", extends="xeri")
    club.settings.set(rules="short")
    import_spreadsheet(club, saved(tmp_path, "Anna,Ben\n54,20\n41,60\n70,33"))
    assert [(match.rules, match.winner) for match in club.matches.list()] == [
        ("short", "Anna"),
        ("short", "Ben"),
        ("short", "Anna"),
    ]


def test_a_pair_of_scores_beside_sides_in_reverse_is_pointed_out(xeri, club, tmp_path):
    path = saved(tmp_path, "Team 2,Score,Team 1\nBen,154-120,Anna")
    assert 'given to the side under "Team 2"' in xeri.run(f"import {path} --dry-run").err
    xeri(f"import {path} --columns side2,scores,side1")
    assert results(club) == SINGLES[:1]


def test_a_column_that_may_hold_partners_is_never_dropped_without_asking(club, tmp_path):
    text = "red,blue_1,blue_2,red_score,blue_score\nBen,Cleo,Dan,154,120\nCleo,Ben,Dan,100,160"
    with pytest.raises(Ambiguous):
        import_spreadsheet(club, saved(tmp_path, text))
