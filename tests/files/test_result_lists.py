from datetime import date

import pytest

from scorekeeper.files.spreadsheets.dates import DateReader
from tests.files.spreadsheets import EXAMPLES, HEADER, bad_rows, ods, saved, scores, xlsx

SAMPLE = (EXAMPLES / "results.csv").read_text(encoding="utf-8")
ROWS = SAMPLE.splitlines(keepends=True)[1:]
BODY = "".join(ROWS)
EXPECTED = [
    ("2026-01-17", {"Μαρία": 154, "Νίκος": 120}),
    ("2026-01-17", {"Ελένη": 98, "Κώστας": 163}),
    ("2026-01-24", {"Μαρία+Ελένη": 171, "Νίκος+Κώστας": 149}),
    ("2026-02-14", {"Κώστας": 152, "Μαρία": 77}),
    ("2026-02-21", {"Zoë": 133, "Νίκος": 158}),
]
ROW = "2026-01-17,Anna,Ben,154,120\n"
ANNA_WINS = [("2026-01-17", {"Anna": 154, "Ben": 120})]

SAVED_AS = {
    "as it is": SAMPLE,
    "semicolons": SAMPLE.replace(",", ";"),
    "tabs": SAMPLE.replace(",", "\t"),
    "a declared separator": "sep=;\n" + SAMPLE.replace(",", ";"),
    "Windows line ends": SAMPLE.replace("\n", "\r\n"),
    "a title": "Winter, at the café\n\n" + SAMPLE,
    "empty and ruled rows": SAMPLE.replace("\n", "\n,,,,\n---,---\n\n"),
    "extra columns": "".join(f",{row},Weather\n" for row in SAMPLE.splitlines()),
    "Greek headings": "ΗΜΕΡΟΜΗΝΙΑ,Ομάδα Α,Ομάδα Β,Πόντοι Α,Πόντοι Β\n" + BODY,
    "other headings": "played_on,PlayerA,PlayerB,PlayerA score,PlayerB score\n" + BODY,
    "unknown headings": "Datum,Heim,Gast,Tore,Tore\n" + BODY,
    "no headings": BODY,
    "a repeated header": SAMPLE.replace(ROWS[2], HEADER + ROWS[2]),
    "a row of sums": SAMPLE + "Total,,,708,667\n",
    "decimals": SAMPLE.replace(",", ";").replace("154", "154,00").replace(";98", ";9.8E+01"),
    "day first": SAMPLE.replace("2026-01-17", "17/1/26").replace("2026-02-14", "14.02.2026"),
    "a merged date": SAMPLE.replace("2026-01-17,Ελένη", ",Ελένη"),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_list_reads_the_same_however_it_was_saved(xeri, club, tmp_path, how):
    assert xeri(f"import {saved(tmp_path, SAVED_AS[how])}")["added"] == 5
    assert scores(club) == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8-sig", "Άκης"),
        ("utf-16", "Άκης"),
        ("cp1253", "Άκης"),
        ("iso8859-7", "Άκης"),
        ("cp1252", "Zoë"),
    ],
)
def test_names_survive_each_encoding(xeri, club, tmp_path, encoding, name):
    xeri(f"import {saved(tmp_path, HEADER + ROW.replace('Anna', name), encoding=encoding)}")
    assert scores(club) == [("2026-01-17", {name: 154, "Ben": 120})]


@pytest.mark.parametrize(
    "text",
    [
        "Score 2,Score 1,Side 2,Side 1,Date\n120,154,Ben,Anna,2026-01-17",
        "Date,Player,Points,Player,Points,Winner\n2026-01-17,Anna,154,Ben,120,Anna",
        "Date,Home,Away,Result\n2026-01-17,Anna,Ben,154 – 120",
        "Date,Winner,Loser,Winner's score,Loser's score\n" + ROW,
        "Date,Side 1,Partner 1,Side 2,Partner 2,Score 1,Score 2\n17 Jan 26,Anna,,Ben,,154,120",
    ],
)
def test_columns_are_found_by_their_headings(xeri, club, tmp_path, text):
    xeri(f"import {saved(tmp_path, text)}")
    assert scores(club) == ANNA_WINS


@pytest.mark.parametrize(
    "text",
    [
        *("2026/1/17", "17-01-2026", "1/17/26", "20260117", "46039", "46039.85"),
        *("2026-01-17T21:30:00+02:00", "17/1/2026 9:30 μμ", "17-Jan-26", "January 17th, 2026"),
        *("Σάββατο, 17 Ιανουαρίου 2026", "17 ΙΑΝ 2026", "Sat 17 Jan 2026"),
    ],
)
def test_the_usual_spellings_of_a_date(text):
    assert DateReader().read(text) == date(2026, 1, 17)


def test_a_date_that_could_be_either_names_the_option(xeri, club, tmp_path):
    path = saved(tmp_path, HEADER + ROW.replace("2026-01-17", "3/4/2026"))
    message = xeri.refuses(f"import {path}", "ambiguous")
    assert all(part in message for part in ("Row 2", "3/4/2026", "--dates"))
    xeri(f"import {path} --dates mdy")
    assert scores(club)[0][0] == "2026-03-04"


@pytest.mark.parametrize(("other", "day"), [("25/4/2026", "2026-04-03"), ("4/25/26", "2026-03-04")])
def test_a_later_date_settles_the_order(xeri, club, tmp_path, other, day):
    xeri(f"import {saved(tmp_path, f'{HEADER}3/4/2026,A,B,154,1{chr(10)}{other},A,B,154,2')}")
    assert scores(club)[0][0] == day


def test_dates_in_both_orders_settle_nothing(xeri, tmp_path):
    rows = "".join(f"{day},A,B,154,1\n" for day in ("3/4/2026", "25/4/2026", "4/25/2026"))
    path = saved(tmp_path, HEADER + rows)
    xeri.refuses(f"import {path}", "ambiguous")
    assert bad_rows(xeri, f"import {path} --dates dmy") == {4: "unreadable"}


BAD = (
    f"Winter\n\n{HEADER}{ROW}\n"
    "2026-01-18,Anna,Ben,100,90\n2026-02-30,Anna,Ben,154,1\n2026-01-18,Anna,ANNA,154,1\n"
    "2026-01-18,Anna,Ben,154,\n2026-01-18,Anna,Ben,160,160\n2026-01-18,Anna,,,\n"
)


@pytest.mark.parametrize("save", [saved, ods, lambda folder, text: xlsx(folder, One=text)])
def test_every_bad_row_is_listed_as_the_spreadsheet_numbers_it(xeri, club, tmp_path, save):
    path = save(tmp_path, BAD.replace("2026-02-30", "30/2/2026"))
    assert bad_rows(xeri, f"import {path}") == {
        **dict.fromkeys([6, 10], "impossible"),
        **dict.fromkeys([7, 9, 11], "unreadable"),
        8: "conflict",
    }
    assert not club.matches.list()
    assert not club.matches.log()
    assert xeri("player list")["players"] == []


def test_a_long_list_of_bad_rows_still_numbers_them_all(xeri, tmp_path):
    path = saved(tmp_path, HEADER + "2026-01-18,Anna,Ben,100,90\n" * 30)
    assert "Also rows 22, 23, 24, 25, 26, 27, 28, 29, 30, 31." in xeri.run(f"import {path}").err


def test_unchecked_marks_only_the_slips_and_excuses_nothing_unreadable(xeri, club, tmp_path):
    assert set(bad_rows(xeri, f"import {saved(tmp_path, BAD)} --unchecked")) == {7, 8, 9, 11}
    path = saved(tmp_path, HEADER + ROW + "2026-01-18,Anna,Ben,100,90")
    assert xeri(f"import {path} --unchecked")["unchecked"] == 1
    assert [match.lines[0].unchecked for match in club.matches.list()] == [False, True]
    assert xeri(f"import {path}")["skipped"] == 2


def test_a_dry_run_counts_and_leaves_no_trace(xeri, club):
    answer = xeri(f"import {EXAMPLES / 'results.csv'} --dry-run")
    assert (answer["added"], answer["dry_run"]) == (5, True)
    assert not club.matches.log()
    assert xeri("player list")["players"] == []


def test_options_hold_where_the_file_does_not_say(xeri, club, tmp_path):
    text = (
        "Player 1,Player 2,Player 3,Score 1,Score 2,Score 3,Target\nA,B,C,9,55,20,\nA,B,,70,3,,70"
    )
    xeri(f"import {saved(tmp_path, text)} --rules lastcard-points --target 50 --date 2020-05-06")
    assert [(str(m.date), m.terms.target, m.winner) for m in club.matches.list()] == [
        ("2020-05-06", 50, "A"),
        ("2020-05-06", 70, "B"),
    ]


def test_nothing_counts_twice_in_any_order_or_format(xeri, club, tmp_path):
    xeri(f"import {ods(tmp_path, SAMPLE)}")
    assert scores(club) == EXPECTED
    swapped = "2026-01-24,ΚΩΣΤΑΣ & Νίκος,Ελένη+Μαρία,149,171\n"
    grown = HEADER + "".join([ROW, ROWS[4], ROWS[3], swapped, ROWS[1], ROWS[0]])
    answer = xeri(f"import {xlsx(tmp_path, One=grown)}")
    assert (answer["added"], answer["skipped"]) == (1, 5)
    assert scores(club) == EXPECTED + ANNA_WINS


def test_identical_rows_are_as_many_matches(xeri, tmp_path):
    added = [xeri(f"import {saved(tmp_path, HEADER + ROW * n)}")["added"] for n in (2, 2, 3, 1)]
    assert added == [2, 0, 1, 0]


def test_a_row_stays_known_after_a_fix_a_rename_and_a_deletion(xeri, club, tmp_path):
    path = saved(tmp_path, HEADER + ROW)
    xeri(f"import {path}")
    xeri("fix 'Anna: 155' 'Ben: 120'")
    xeri("player rename Anna Annie")
    xeri("match delete 1")
    assert "match restore 1" in xeri.run(f"import {path}").err
    assert not club.matches.list()


def test_an_undated_file_is_new_only_under_another_date(xeri, tmp_path):
    path = saved(tmp_path, "Side 1,Side 2,Score 1,Score 2\nAnna,Ben,154,120")
    options = ("--date 2020-01-01", "", "--date 2020-01-01", "--date 2020-01-08")
    assert [xeri(f"import {path} {each}")["added"] for each in options] == [1, 0, 0, 1]


def test_every_tab_of_results_is_read_and_the_others_are_named(xeri, club, tmp_path):
    path = xlsx(tmp_path, Notes="Bring,Cards\n1,2", Old=SAMPLE, New=HEADER + ROW)
    assert '"Notes"' in xeri.run(f"import {path}").err
    assert scores(club) == EXPECTED + ANNA_WINS


def test_only_a_long_file_gets_a_progress_bar(xeri, tmp_path):
    assert xeri.run(f"import {saved(tmp_path, HEADER + ROW)}").err == ""
    answer = xeri.run(f"import {saved(tmp_path, HEADER + ROW * 2500)} --json")
    assert "100%" in answer.err
    assert answer.out.count("\n") == 1


def test_someone_elses_key_column_joins_no_matches(xeri, tmp_path):
    for row in (ROW, ROW.replace("154", "155")):
        assert xeri(f"import {saved(tmp_path, f'Key,{HEADER}7,{row}')}")["added"] == 1


def test_a_file_cannot_repeat_a_player_under_another_spelling(xeri, tmp_path):
    path = saved(tmp_path, HEADER + "2026-01-17,Νίκος+Anna,Ben+ΝΙΚΟΣ,154,120")
    assert bad_rows(xeri, f"import {path}") == {2: "conflict"}


@pytest.mark.parametrize("flag", ["", "--unchecked"])
@pytest.mark.parametrize(
    "text",
    [
        "Date,Winner,Loser,Score\n2026-01-17,Anna,Ben,120-154",
        "Date,Side 1,Side 2,Score 1,Score 2,Winner\n2026-01-17,Anna,Ben,120,154,ANNA",
    ],
)
def test_a_named_winner_must_have_the_winning_score(xeri, tmp_path, text, flag):
    (path := tmp_path / "results.csv").write_text(text)
    assert "named as the winner" in xeri.refuses(f"import {path} {flag}", "impossible")


@pytest.mark.parametrize(
    "text",
    [
        "Date,Away,Score,Home,Score\n2026-01-17,Anna,154,Ben,120",
        "Date,Player 2,Player 1,Score\n2026-01-17,Anna,Ben,154-120",
        "Date,Loser,Winner,Loser score,Winner score\n2026-01-17,Ben,Anna,120,154",
        "Date,Loser,Winner,Score 1,Score 2\n2026-01-17,Ben,Anna,154,120",
        "Date,Player 1,Player 2,Score,Home/Away\n2026-01-17,Anna,Ben,154-120,Home",
        "Date,Team,Opponent,Player 1,Player 2,Score\n2026-01-17,Aces,Kings,Anna,Ben,154-120",
        HEADER + ROW + ",,,154,120,Total",
        "Date,Player,Opponent,Score\n2026-01-17,Anna,Ben,154-120",
        "Day,Date,Side 1,Side 2,Score 1,Score 2\nSaturday,2026-01-17,Anna,Ben,154,120",
        "Evening,Side 1,Side 2,Score 1,Score 2\n17/1/2026,Anna,Ben,154,120",
        "Side 1,Side 2,Score 1,Score 2\n17/1/2026\nAnna,Ben,154,120",
        "Date,Side 1,Side 2,Score 1,Score 2,Total\n2026-01-17,Anna,Ben,154,120,274",
        "Date,Player 1,Player 2,Score 1,Score 2,,Player,Pts\n2026-01-17,Anna,Ben,154,120,,Anna,2",
    ],
)
def test_each_score_and_date_finds_its_side(xeri, club, tmp_path, text):
    xeri(f"import {saved(tmp_path, text)}")
    assert scores(club) == ANNA_WINS


@pytest.mark.parametrize(
    "names",
    [
        "Player 1,Player 2,Opponent 1,Opponent 2",
        "Παίκτης,Συμπαίκτης,Αντίπαλος 1,Αντίπαλος 2",
        "Team A,,Team B,",
        "Player 1,Player 1b,Player 2,Player 2b",
        "Team A player 1,Team A player 2,Team B player 1,Team B player 2",
        "Player 1 team A,Player 2 team A,Player 1 team B,Player 2 team B",
        "Player 1 home,Player 2 home,Player 1 away,Player 2 away",
        "Winner 1,Winner 2,Loser 1,Loser 2",
    ],
)
def test_partners_in_columns_of_their_own_stay_partners(xeri, club, tmp_path, names):
    text = f"Date,{names},Score 1,Score 2\n2026-01-17,Anna,Cy,Ben,Dora,154,120"
    xeri(f"import {saved(tmp_path, text)}")
    assert scores(club) == [("2026-01-17", {"Anna+Cy": 154, "Ben+Dora": 120})]


def test_surnames_tell_namesakes_apart_and_unread_words_are_pointed_out(xeri, club, tmp_path):
    text = "Date,Name 1,Surname 1,Name 2,Surname 2,Score,Mate\n2026-01-17,Anna,P,Anna,K,154-120,Cy"
    assert 'not read: "Mate"' in xeri.run(f"import {saved(tmp_path, text)}").err
    assert scores(club) == [("2026-01-17", {"Anna P": 154, "Anna K": 120})]


def test_the_word_final_does_not_hide_a_bad_row(xeri, tmp_path):
    text = "Date,Side 1,Side 2,Score 1,Score 2,Stage\n2026-01-17,Anna,,154,110,Final"
    assert bad_rows(xeri, f"import {saved(tmp_path, text)}") == {2: "unreadable"}


def test_a_date_given_afterwards_dates_the_match_and_adds_none(xeri, club, tmp_path):
    undated = saved(tmp_path, "Side 1,Side 2,Score 1,Score 2\nAnna,Ben,154,120", "undated.csv")
    xeri(f"import {undated}")
    xeri(f"export {tmp_path / 'ours.csv'}")
    for line in (tmp_path / "ours.csv", f"{undated} --date 2026-01-17", undated):
        xeri(f"import {line}")
    xeri(f"import {saved(tmp_path, HEADER + ROW)}")
    assert scores(club) == ANNA_WINS


def test_a_dated_row_is_not_taken_for_an_undated_match_with_its_score(xeri, tmp_path):
    undated = saved(tmp_path, "Side 1,Side 2,Score 1,Score 2\nAnna,Ben,154,120", "undated.csv")
    xeri(f"import {undated}")
    assert xeri(f"import {saved(tmp_path, HEADER + ROW)}")["added"] == 1


def test_headings_whose_numbers_start_again_are_the_seats_of_partners(xeri, club, tmp_path):
    text = "Player 1,Player 2,Score,Player 1,Player 2,Score\nAnna,Cy,154,Ben,Dora,120"
    xeri(f"import {saved(tmp_path, text)}")
    assert [totals for _day, totals in scores(club)] == [{"Anna+Cy": 154, "Ben+Dora": 120}]


def test_a_result_on_two_tabs_counts_once_and_twice_on_one_tab_twice(xeri, club, tmp_path):
    path = xlsx(tmp_path, All=HEADER + ROW + ROW, Anna=HEADER + ROW + ROW)
    assert "2 rows repeat" in xeri.run(f"import {path}").err
    xeri(f"import {path}")
    assert scores(club) == ANNA_WINS * 2


def test_an_order_of_dates_that_rests_on_one_row_is_pointed_out(xeri, tmp_path):
    text = HEADER + "3/4/2026,Anna,Ben,154,120\n4/13/2026,Anna,Ben,154,99"
    assert 'Row 3: only "4/13/2026"' in xeri.run(f"import {saved(tmp_path, text)}").err


def test_a_match_can_be_marked_as_stopped_in_greek(xeri, tmp_path):
    path = saved(tmp_path, "Ομάδα Α;Ομάδα Β;Σκορ;Λήξη\nAnna;Ben;90-90;Διακοπή")
    xeri(f"import {path}")
    assert xeri("show")["ending"] == "stopped"
