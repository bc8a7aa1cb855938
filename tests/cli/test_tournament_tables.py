"""Who sits where, and what the organiser is told about it. Entrants are named P1, P2… by seed."""

import pytest

from tests.cli.tournament_steps import beats, now, pairs, start


def tables(xeri):
    answer = xeri("tournament next Cup")
    return dict(zip(pairs(answer), (match["table"] for match in answer["matches"]), strict=True))


def test_a_fix_or_its_undo_names_the_new_players_of_a_seated_final(xeri):
    start(xeri, 4, "single")
    beats(xeri, 1, 4)
    beats(xeri, 2, 3)
    assert "Now at table 1: the final, match 3 (P4 – P2)." in xeri.text("fix P4: 151 P1: 9")
    assert "Now at table 1: the final, match 3 (P1 – P2)." in xeri.text("undo")


def test_undoing_a_forced_fix_names_the_final_that_comes_back(xeri):
    start(xeri, 4, "single")
    beats(xeri, 1, 4)
    beats(xeri, 2, 3)
    xeri("round P1: 26 P2: 9")
    xeri("fix P4: 151 P1: 9 --force")
    assert "Now at table 1: the final, match 3 (P1 – P2)." in xeri.text("undo")


def test_every_table_is_named_however_many_change(xeri):
    first_round = pairs(start(xeri, 16, "round-robin"))
    for one, other in first_round:
        said = xeri.text(f"result {one}: 151 {other}: 9")
    assert [f"Now at table {number}:" in said for number in range(1, 9)] == [True] * 8


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("substitute Cup P4 Zoe", "Now at table 1: match 1 (P1 – Zoe)."),
        ("withdraw Cup P4", "Table 1 is free."),
        ("unpair Cup", "Tables 1 and 2 are free."),
    ],
)
def test_an_organisers_change_names_the_tables_that_it_touches(xeri, change, said):
    start(xeri, 4, "single")
    assert said in xeri.text(f"tournament {change}")


def test_whoever_is_at_a_table_is_not_sitting_out_in_groups(xeri):
    start(xeri, 6, "groups --groups 2")
    beats(xeri, 4, 5)
    playing = {name for pair in now(xeri) for name in pair}
    assert playing == {"P1", "P3", "P4", "P6"}
    assert "Sitting out: P5 and P2." in xeri.text("tournament next Cup")


def test_nobody_with_a_match_is_sitting_out_when_a_melee_round_reopens(xeri):
    [first] = pairs(start(xeri, 5, "melee"))
    xeri("result {}: 151 {}: 9".format(*first))
    now(xeri)
    xeri("undo")
    assert "Sitting out" not in xeri.text("tournament next Cup")


def test_someone_who_stands_for_two_entrants_sits_at_one_table(xeri):
    start(xeri, 4, "swiss")
    beats(xeri, 1, 3)
    xeri("tournament substitute Cup P1 Zoe")
    xeri("tournament substitute Cup P2 P1")
    xeri("fix --match 1 --remove")
    assert list(tables(xeri).values()).count(None) == 1
    xeri("result P1: 151 P3: 9")
    assert tables(xeri)["P1", "P4"]


@pytest.mark.parametrize("format_name", ["round-robin", "groups --groups 1"])
def test_a_league_match_begun_early_takes_its_players_to_a_table(xeri, format_name):
    start(xeri, 4, format_name)
    assert "Now at table 1: match" in xeri.text("round P1: 26 P2: 9")
    assert tables(xeri) == {("P1", "P4"): None, ("P2", "P3"): None, ("P1", "P2"): 1}
    xeri("undo")
    assert tables(xeri) == {("P1", "P4"): 1, ("P2", "P3"): 2}


def test_someone_who_comes_straight_back_to_a_table_keeps_their_total(xeri):
    start(xeri, 4, "tables --rules lastcard-points")
    xeri("round P1: out P2: 10 P3: 20 P4: 5")
    assert "match 1 (P2 – P3 – P4)" in xeri.text("tournament withdraw Cup P1")
    assert "match 1 (P1 – P2 – P3 – P4)" in xeri.text("tournament add Cup P1")
    played = xeri("round P1: 3 P2: out P3: 3 P4: 3")
    assert [side["total"] for side in played["sides"]] == [3, 10, 23, 8]


def test_undoing_a_withdrawal_from_a_table_names_everyone_now_at_it(xeri):
    start(xeri, 4, "tables --rules lastcard-points")
    xeri("round P1: out P2: 10 P3: 20 P4: 5")
    xeri("tournament withdraw Cup P1")
    assert "Now at table 1: match 1 (P1 – P2 – P3 – P4)." in xeri.text("undo --change 4")
    assert "Now at table 1: match 1 (P2 – P3 – P4)." in xeri.text("undo --change 5")


@pytest.mark.parametrize("rounds_before", [0, 1])
def test_someone_who_missed_a_round_comes_back_on_the_worst_total(xeri, rounds_before):
    start(xeri, 4, "tables --rules lastcard-points")
    for _round in range(rounds_before):
        xeri("round P1: out P2: 3 P3: 3 P4: 3")
    xeri("tournament withdraw Cup P1")
    xeri("round P2: out P3: 20 P4: 5")
    xeri("tournament add Cup P1")
    totals = {
        side["name"]: side["total"] for side in xeri("round P1: out P2: 3 P3: 3 P4: 3")["sides"]
    }
    assert totals["P1"] == 20 + 3 * rounds_before
    assert xeri("verify")["ok"]
