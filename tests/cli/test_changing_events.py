"""The changes that an organiser makes while an event runs."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.cli.events import EIGHT, at_tables, play_round, ranking


def start(xeri, entrants, options):
    xeri(f"tournament new Cup {entrants} --format {options}")
    return at_tables(xeri("tournament next Cup"))


def newest(xeri):
    return xeri("log")["changes"][-1]["id"]


def test_settings_change_only_the_matches_not_yet_begun(xeri):
    start(xeri, EIGHT, "single --tables 2 --minutes 30")
    xeri("round --table 2 26 9")
    changed = xeri("tournament set Cup --name Plate --target 101 --minutes 10 --tables 1")
    assert changed["name"] == "Plate"
    assert [(m["table"], m["target"], m.get("minutes")) for m in changed["matches"]] == [
        (1, 101, 10),
        (2, 151, 30),
        (None, 101, None),
        (None, 101, None),
    ]


def test_undoing_a_setting_reaches_the_matches_opened_since(xeri):
    start(xeri, "A B C D", "swiss --rounds 2")
    xeri("tournament set Cup --minutes 10")
    change = newest(xeri)
    play_round(xeri)
    assert xeri("tournament next Cup")["matches"][0]["minutes"] == 10
    xeri(f"undo --change {change}")
    assert "minutes" not in xeri("tournament next Cup")["matches"][0]


def test_a_clock_starts_when_its_match_is_seated(xeri):
    start(xeri, "A B C D", "single --tables 1 --minutes 30")
    assert "deadline" not in xeri("show 2")
    seated = datetime.now(UTC).replace(microsecond=0)
    assert "deadline" not in xeri("result --table 1 160 9")
    deadline = datetime.fromisoformat(xeri("show 2")["deadline"])
    assert seated <= deadline - timedelta(minutes=30) <= datetime.now(UTC)


def test_setting_the_rounds_to_those_played_ends_a_swiss(xeri):
    start(xeri, EIGHT, "swiss --rounds 3")
    play_round(xeri)
    play_round(xeri)
    xeri("tournament next Cup")
    assert "would disturb" in xeri.refuses("tournament set Cup --rounds 1", "conflict")
    assert xeri("tournament set Cup --rounds 2")["finished"] is True
    assert xeri("tournament set Cup --cut 4")["finished"] is False


def test_a_smaller_cut_renames_the_rounds(xeri):
    start(xeri, EIGHT, "swiss --rounds 1 --cut 8 --consolation")
    play_round(xeri)
    assert {m["round_name"] for m in xeri("tournament next Cup")["matches"]} == {"quarter-final"}
    matches = xeri("tournament set Cup --cut 4 --no-consolation")["matches"]
    assert [match["round_name"] for match in matches] == ["semi-final"] * 2
    assert xeri.run("tournament set Cup").status == 2


def test_a_swap_exchanges_places_in_matches_not_yet_begun(xeri):
    start(xeri, "A B C D", "single")
    assert at_tables(xeri("tournament swap Cup D C")) == ["A-C", "B-D"]
    assert "same match" in xeri.refuses("tournament swap Cup A C", "conflict")
    xeri("round --table 1 26 9")
    assert "has not begun" in xeri.refuses("tournament swap Cup A B", "conflict")


def test_a_tie_for_the_cut_is_announced_and_settled_by_hand(xeri):
    start(xeri, "A B C D", "swiss --rounds 1 --cut 3")
    xeri("result --table 1 160 9")
    warning = " ".join(xeri.run("result 'B: 160' 'D: 9'").err.split())
    assert "Nothing separates C and D" in warning
    assert "xeri tournament settle Cup" in warning
    assert "no tie to settle" in xeri.refuses("tournament settle Cup A C", "conflict")
    xeri("tournament settle Cup D C")
    assert at_tables(xeri("tournament next Cup")) == ["B-D"]


def test_settling_a_shared_first_place_gives_a_champion(xeri):
    start(xeri, "A B C D", "swiss --rounds 1")
    xeri("result --table 1 160 9")
    assert "A and B share first place." in xeri.text("result 'B: 160' 'D: 9'")
    assert xeri("tournament settle Cup B A")["winner"] == "B"
    assert "below someone level with them: A." in xeri.text("tournament standings Cup")


def test_stop_ends_the_matches_that_have_a_leader(xeri):
    start(xeri, EIGHT, "single")
    xeri("round --table 1 9 26")
    xeri("round --table 2 13 13 --unchecked")
    answer = xeri.run("tournament stop Cup")
    assert "Stopped match 1 (A – H) on 9–26." in answer.out
    assert "another deal must decide: match 2" in answer.err
    assert "no score was entered: match 3" in answer.err
    assert (xeri("show 1")["winner"], xeri("show 2")["status"]) == ("H", "playing")
    assert "No match can be stopped" in xeri.refuses("tournament stop Cup", "conflict")


@pytest.mark.parametrize(
    ("options", "flag", "match"),
    [("single", "", "C-F"), ("swiss", "--now", "E-F"), ("round-robin", "", "A-F")],
)
def test_a_latecomer_plays_whoever_has_the_bye(xeri, options, flag, match):
    start(xeri, "A B C D E", options)
    assert match in at_tables(xeri(f"tournament add Cup F {flag}"))


def test_a_latecomer_is_refused_where_there_is_no_bye(xeri):
    start(xeri, "A B C D", "single")
    assert "no bye for E" in xeri.refuses("tournament add Cup E", "conflict")


def test_the_results_of_one_who_left_count_unless_they_are_struck(xeri):
    start(xeri, "Ann Bob Cy Dan", "round-robin")
    xeri("result 'Ann: 160' 'Dan: 10'")
    assert "still count" in xeri.text("tournament withdraw Cup Dan")
    for winner, loser, score in (("Bob", "Cy", 90), ("Ann", "Bob", 150), ("Cy", "Ann", 140)):
        xeri(f"result '{winner}: 160' '{loser}: {score}'")
    assert ranking(xeri)[0] == "Ann"
    assert xeri("tournament withdraw Cup Dan --strike")["winner"] == "Bob"


def test_one_who_missed_every_match_does_not_go_on(xeri):
    start(xeri, "A B C D", "swiss --rounds 1 --cut 4")
    xeri("result --absent D")
    assert "missed every match: D." in xeri.run("result --table 1 160 9").err
    assert at_tables(xeri("tournament next Cup")) == ["A-C"]


def test_a_no_show_forfeits_a_whole_series_in_one_change(xeri):
    start(xeri, "A B C D", "single --best-of 5 --tables 1")
    xeri("result --table 1 9 160")
    assert "--absent D --series" in xeri.text("result --absent D")
    xeri("undo")
    before = xeri("tournament show Cup")
    assert "A wins the series 3–1." in xeri.text("result --absent D --series")
    assert at_tables(xeri("tournament next Cup")) == ["B-C"]
    xeri("undo")
    after = xeri("tournament show Cup")
    assert [(m["status"], m["sides"]) for m in after["matches"]] == [
        (m["status"], m["sides"]) for m in before["matches"]
    ]
    xeri("verify")
