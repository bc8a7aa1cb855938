"""Entrants are named P1, P2… by seed."""

import pytest

from tests.cli.tournament_steps import beats, better_seeds_win, everything, now, pairs, ranks, start


def test_asking_twice_changes_nothing(xeri):
    first, log = start(xeri, 6, "single"), xeri("log")
    assert pairs(first) == [("P4", "P5"), ("P3", "P6")]
    assert (xeri("tournament next Cup"), xeri("log")) == (first, log)


def test_a_double_of_five_has_eight_matches_and_ends_with_nothing_ready(xeri):
    start(xeri, 5, "double")
    assert pairs(xeri("tournament show Cup"))[:3] == [("P4", "P5"), ("P1", None), ("P2", "P3")]
    end = better_seeds_win(xeri)
    assert (len(end["matches"]), end["finished"], end["winner"]) == (8, True, "P1")
    assert xeri("matches --open") == {"matches": []}
    assert xeri("standings")["rows"][0]["won"] == 3


def test_a_second_final_opens_only_if_the_unbeaten_side_loses(xeri):
    start(xeri, 2, "double")
    beats(xeri, 1, 2)
    before = everything(xeri)
    beats(xeri, 2, 1)
    assert now(xeri) == [("P2", "P1")]
    xeri("undo")
    assert everything(xeri) == before


def test_a_series_opens_game_by_game_and_the_top_seed_has_nothing_to_enter(xeri):
    assert pairs(start(xeri, 3, "single --best-of 3")) == [("P2", "P3")]
    beats(xeri, 2, 3)
    beats(xeri, 3, 2)
    beats(xeri, 2, 3)
    assert now(xeri) == [("P1", "P2")]
    assert len(better_seeds_win(xeri)["matches"]) == 5


def test_after_a_double_walkover_the_other_semi_final_decides(xeri):
    start(xeri, 4, "single")
    xeri("result --absent P1 --absent P4")
    assert "P2 is the champion" in xeri.text('result "P2: 151" "P3: 9"')
    assert ranks(xeri).keys() == {"P1", "P2", "P3", "P4"}


def test_a_corrected_winner_reroutes_the_unplayed_final(xeri):
    start(xeri, 4, "single")
    beats(xeri, 1, 4)
    beats(xeri, 2, 3)
    before = everything(xeri)
    beats(xeri, 4, 1, "fix")
    assert now(xeri) == [("P4", "P2")]
    xeri("undo")
    assert everything(xeri) == before


@pytest.mark.parametrize("final", ['result "P1: 151" "P2: 9"', 'round "P1: 26" "P2: 9"'])
def test_after_the_final_it_is_refused_until_forced_and_undo_brings_all_back(xeri, final):
    start(xeri, 4, "single")
    beats(xeri, 1, 4)
    beats(xeri, 2, 3)
    xeri(final)
    before, fix = everything(xeri), 'fix "P4: 151" "P1: 120"'
    assert "the final, match 3" in xeri.refuses(fix, "conflict")
    assert "the final, match 3" in xeri.refuses("undo --match 1", "conflict")
    assert everything(xeri) == before
    xeri(f"{fix} --force")
    assert (now(xeri), xeri("show 3")["status"]) == ([("P4", "P2")], "void")
    xeri("undo")
    assert everything(xeri) == before


def test_a_correction_that_keeps_the_winner_changes_nothing_else(xeri):
    start(xeri, 4, "single")
    before = better_seeds_win(xeri)
    beats(xeri, 1, 4, "fix", points=102)
    before["matches"][0]["sides"][1]["total"] = 102
    assert xeri("tournament show Cup") == before


def test_a_removed_result_never_comes_back_under_other_names(xeri):
    start(xeri, 4, "single")
    better_seeds_win(xeri)
    xeri("fix --match 3 --remove")
    before = everything(xeri)
    beats(xeri, 4, 1, "fix")
    xeri.refuses("undo --match 3", "conflict")
    xeri("undo")
    assert everything(xeri) == before
    assert xeri("undo")["winner"] == "P1"


def test_eight_entrants_at_two_tables_queue_and_a_freed_table_takes_the_next(xeri):
    def tables():
        return [(each["id"], each["table"]) for each in xeri("tournament next Cup")["matches"]]

    start(xeri, 8, "single --tables 2")
    assert tables() == (seated := [(1, 1), (2, 2), (3, None), (4, None)])
    assert "Now at table 2: match 3 (P2 – P7)" in xeri.text('result "P4: 151" "P5: 9"')
    assert tables() == [(1, 1), (3, 2), (4, None)]
    xeri("undo")
    assert tables() == seated


def test_a_withdrawal_in_mid_round_is_a_walkover_and_the_next_round_pairs(xeri):
    start(xeri, 4, "swiss")
    xeri('round "P1: 26" "P3: 9"')
    beats(xeri, 2, 4)
    xeri("tournament withdraw Cup P1")
    assert (xeri("show 1")["winner"], xeri("show 1")["ending"]) == ("P3", "withdrawal")
    assert [set(pair) for pair in now(xeri)] == [{"P2", "P3"}]


def test_a_walkover_that_awaited_its_opponent_follows_a_correction(xeri):
    start(xeri, 3, "single")
    xeri("tournament withdraw Cup P1")
    beats(xeri, 2, 3)
    assert xeri("tournament show Cup")["winner"] == "P2"
    beats(xeri, 3, 2, "fix")
    assert xeri("tournament show Cup")["winner"] == "P3"
    assert {row["name"]: row["won"] for row in xeri("standings")["rows"]} == {
        "P1": 0,
        "P2": 0,
        "P3": 2,
    }


def test_a_league_match_is_played_early_by_naming_both_sides(xeri):
    assert pairs(start(xeri, 4, "round-robin")) == [("P1", "P4"), ("P2", "P3")]
    assert beats(xeri, 1, 2)["round"] > 1
    assert xeri("undo")["status"] == "waiting"
    assert len(better_seeds_win(xeri)["matches"]) == 6


def test_a_knockout_match_cannot_be_drawn_but_a_league_match_can(xeri):
    start(xeri, 2, "single --max-rounds 1")
    assert xeri('round "P1: 11" "P2: 11"')["status"] == "playing"
    xeri.refuses("result --stopped", "impossible")
    xeri("tournament new League A B --format round-robin --max-rounds 1")
    xeri("tournament next League")
    xeri('round "A: 11" "B: 11"')
    assert [row["score"] for row in xeri("tournament standings League")["rows"]] == [0.5, 0.5]


def test_hand_pairings_byes_and_late_entries_in_a_swiss(xeri):
    xeri("tournament new Cup P1 P2 P3 P4 P5 --format swiss")
    xeri("tournament pair Cup P1 P2")
    xeri("tournament bye Cup P5 --points 0.5")
    assert sorted(now(xeri)) == [("P1", "P2"), ("P3", "P4")]
    beats(xeri, 1, 2)
    beats(xeri, 3, 4)
    xeri("tournament add Cup P6")
    assert "--allow-rematch" in xeri.refuses("tournament pair Cup P1 P2", "conflict")
    assert len(now(xeri)) == 3
    rows = {row["name"]: row for row in xeri("tournament standings Cup")["rows"]}
    assert (rows["P5"]["score"], rows["P6"]["score"]) == (0.5, 0)
    assert list(rows["P1"]["tiebreaks"]) == ["buchholz-cut1", "buchholz", "difference"]


def test_an_unplayed_draw_can_be_taken_back(xeri):
    start(xeri, 4, "single")
    assert "unpair" in xeri.refuses("tournament add Cup P5", "conflict")
    xeri('round "P1: 26" "P4: 9"')
    xeri.refuses("tournament unpair Cup", "conflict")
    xeri("undo")
    xeri("tournament unpair Cup")
    assert xeri("matches") == {"matches": []}
    xeri("tournament add Cup P5")
    assert ("P4", "P5") in now(xeri)


def test_a_substitute_takes_over_what_is_unfinished(xeri):
    xeri("tournament new Cup A+B C+D E+F --format single")
    xeri("tournament next Cup")
    xeri('result "C: 151" "E: 9"')
    xeri.refuses("tournament substitute Cup D A", "conflict")
    xeri("tournament substitute Cup D Zoe")
    assert pairs(xeri("tournament show Cup")) == [("C+D", "E+F"), ("A+B", "C+Zoe")]
    xeri('result "Zoe: 151" "A: 9"')
    assert xeri("tournament show Cup")["winner"] == "C+Zoe"


def test_a_melee_scores_each_partner(xeri):
    start(xeri, 5, "melee")
    while playing := now(xeri):
        xeri('result "{}: 151" "{}: 9"'.format(*playing[0]))
    rows = xeri("tournament standings Cup")["rows"]
    assert ([row["played"] for row in rows], sum(row["score"] for row in rows)) == ([4] * 5, 10)


def test_tables_play_last_card_and_go_on_when_someone_withdraws(xeri):
    [table] = pairs(start(xeri, 4, "tables --rounds 1 --rules lastcard-points"))
    xeri('round "P1: out" "P2: 10" "P3: 20" "P4: 5"')
    xeri("tournament withdraw Cup P4")
    xeri('round "P1: out" "P2: 10" "P3: 90"')
    assert len(table) == 4
    assert ranks(xeri) == {"P1": 1, "P2": 2, "P3": 3, "P4": 4}


def test_tables_default_to_last_card_and_two_can_play_it_in_a_knockout(xeri):
    assert start(xeri, 7, "tables")["rules"] == "lastcard"
    xeri("tournament new Duel A B --format single --rules lastcard --target 1")
    xeri("tournament next Duel")
    assert "B is the champion" in xeri.text('round "B: out"')


def test_seeding_by_lot_repeats_and_by_rating_follows_the_results(xeri):
    drawn = pairs(start(xeri, 8, "single --seeding random --seed 7"))
    xeri("tournament delete Cup")
    assert pairs(start(xeri, 8, "single --seed 7")) == drawn
    assert drawn[0] != ("P1", "P8")
    xeri("tournament delete Cup")
    beats(xeri, 4, 1, "result --new")
    assert pairs(start(xeri, 4, "single --seeding rating"))[0] == ("P4", "P1")


def test_a_deleted_tournament_leaves_the_standings_until_restored(xeri):
    start(xeri, 4, "single")
    beats(xeri, 1, 4)
    before = everything(xeri)
    xeri.refuses("match delete 1", "conflict")
    xeri("tournament delete Cup")
    assert (xeri("tournament list"), xeri("standings")) == ({"tournaments": []}, {"rows": []})
    xeri("tournament restore cup")
    assert everything(xeri) == before


def test_a_merge_carries_an_entrant_over(xeri):
    xeri('result --new "Nikos: 151" "Eleni: 9"')
    xeri("tournament new Cup Nikso Maria Kostas --format single")
    xeri.refuses("player merge Nikso Maria", "conflict")
    xeri("player merge Nikso Nikos")
    assert xeri("tournament next Cup")["entrants"] == ["Nikos", "Maria", "Kostas"]


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("tournament new X Nikos Eleni ΝΙΚΟΣ Νίκος --format single", "conflict", "tell them apart"),
        ("tournament new X A+B C+A --format single", "conflict", "A cannot take part twice"),
        ("tournament new X A --format single", "conflict", "at least 2"),
        ("tournament new X A B C D --format swiss --rounds 4", "conflict", "from 1 to 3"),
        ("tournament new X A B --format single --legs 2", "conflict", "does not take --legs"),
        ("tournament new X A B --format swis", "unreadable", "Did you mean swiss?"),
        ("tournament new X A B --format swiss --tiebreaks bucholz", "unreadable", "buchholz"),
        ("tournament new X A+B C+D E+F G+H --format melee", "conflict", "enter alone"),
        ("tournament new X A B C D --format tables --rules xeri", "conflict", "do not go together"),
        (f"tournament new X {' '.join(map(str, range(257)))} --format round-robin", "limit", "256"),
        ("tournament new cup A B --format single", "conflict", "already"),
        ("tournament next Cap", "not-found", "Did you mean Cup?"),
        ("tournament withdraw Cup Zed", "not-found", "Zed"),
        ("tournament pair Cup P1 P2", "conflict", "no pairings by hand"),
        ('result --match 3 "P1: 151" "P2: 9"', "conflict", "not ready"),
        (
            'result "P1: 151" "P2: 9"',
            "not-found",
            "1 (P1 – P4) at table 1 and 2 (P2 – P3) at table 2",
        ),
    ],
    ids=lambda value: value[:50],
)
def test_a_refusal_names_its_cause_and_changes_nothing(xeri, line, code, cause):
    start(xeri, 4, "single")
    before = everything(xeri), xeri("player list"), xeri("log")
    assert cause in xeri.refuses(line, code)
    assert (everything(xeri), xeri("player list"), xeri("log")) == before


def test_a_final_lengthened_while_it_waits_verifies_and_keeps_its_terms_when_replaced(xeri):
    start(xeri, 4, "single")
    xeri("match set 3 --target 201")
    assert xeri("verify")["ok"]
    beats(xeri, 1, 4)
    beats(xeri, 2, 3)
    xeri('result "P1: 201" "P2: 9"')
    xeri('fix "P4: 151" "P1: 9" --force')
    assert xeri("tournament next Cup")["matches"][0]["target"] == 201


def test_a_table_that_a_withdrawal_leaves_with_one_player_asks_for_the_walkover(xeri):
    start(xeri, 3, "tables")
    xeri("match leave 1 P1")
    assert "xeri result --absent P2" in xeri.run("tournament withdraw Cup P2").err
    assert xeri("result --absent P2")["winner"] == "P3"
    assert xeri("undo")["status"] == "ready"


def test_a_reopened_match_sends_its_players_later_ones_to_the_queue(xeri):
    start(xeri, 4, "swiss --rounds 2")
    beats(xeri, 1, 3)
    beats(xeri, 2, 4)
    now(xeri)
    xeri("undo")
    assert [each["table"] for each in xeri("tournament next Cup")["matches"]] == [2, None, None]


def test_a_mistaken_withdrawal_from_a_knockout_is_struck_out_by_add(xeri):
    start(xeri, 4, "single")
    beats(xeri, 1, 4)
    beats(xeri, 2, 3)
    before = everything(xeri)
    assert xeri("tournament withdraw Cup P1")["winner"] == "P2"
    assert "tournament add" in xeri.refuses("fix --match 3 --remove", "conflict")
    xeri.refuses("tournament substitute Cup P1 Zoe", "conflict")
    assert pairs(xeri("tournament add Cup P1")) == [("P1", "P2")]
    assert everything(xeri)[1:] == before[1:]


def test_a_match_reopened_after_a_substitution_is_the_substitutes(xeri):
    start(xeri, 4, "single")
    beats(xeri, 1, 4)
    xeri("tournament substitute Cup P1 Zoe")
    xeri("undo")
    assert xeri('result "Zoe: 151" "P4: 9"')["id"] == 1


def test_a_result_typed_twice_in_a_league_of_two_legs_is_warned_of(xeri):
    start(xeri, 4, "round-robin --legs 2")
    assert not xeri.run('result "P1: 151" "P4: 9"').err
    assert "played early" in xeri.run('result "P1: 151" "P4: 9"').err


def test_a_bare_fix_aims_at_what_was_typed_and_not_at_the_walkover_that_followed(xeri):
    start(xeri, 3, "single")
    xeri("tournament withdraw Cup P1")
    typed = beats(xeri, 2, 3)
    assert xeri("fix --remove")["id"] == typed["id"]


def test_nobody_is_entered_twice_by_way_of_a_merge_or_a_substitution(xeri):
    xeri("tournament new Cup Maria P2 P3 P4 Marai --format swiss --rounds 3")
    xeri("tournament withdraw Cup Marai")
    xeri("player merge Marai Maria")
    now(xeri)
    xeri("tournament withdraw Cup Maria")
    xeri.refuses("tournament substitute Cup P2 Maria", "conflict")
    assert xeri("tournament add Cup Maria")["entrants"] == ["Maria", "P2", "P3", "P4"]


def test_coming_back_after_the_last_pairing_leaves_earlier_walkovers_alone(xeri):
    start(xeri, 4, "swiss --rounds 2")
    xeri("tournament withdraw Cup P1")
    beats(xeri, 2, 4)
    assert "Still a walkover: match 1" in xeri.text("tournament add Cup P1")
    last_round = now(xeri)
    xeri("tournament withdraw Cup P1")
    assert "No longer a walkover" in xeri.text("tournament add Cup P1")
    assert now(xeri) == last_round
    assert xeri("show 1")["winner"] == "P3"


def test_whoever_missed_the_last_pairing_cannot_come_back(xeri):
    start(xeri, 4, "swiss --rounds 2")
    beats(xeri, 1, 3)
    xeri("tournament withdraw Cup P4")
    assert better_seeds_win(xeri)["finished"]
    assert "last round" in xeri.refuses("tournament add Cup P4", "conflict")


def test_a_withdrawal_that_was_reversed_forfeits_nothing_later(xeri):
    start(xeri, 4, "swiss --rounds 3")
    beats(xeri, 1, 3)
    xeri("tournament withdraw Cup P1")
    xeri("tournament add Cup P1")
    assert xeri("undo")["status"] == "ready"


def test_a_table_that_has_not_begun_seats_a_returning_player_again(xeri):
    table = pairs(start(xeri, 4, "tables --rounds 2"))
    xeri("tournament withdraw Cup P1")
    assert pairs(xeri("tournament add Cup P1")) == table


@pytest.mark.parametrize("format_name", ["swiss", "single"])
def test_either_partners_name_brings_a_partnership_back(xeri, format_name):
    xeri(f"tournament new Cup Maria+Nikos A+B C+D E+F --format {format_name}")
    entrants = xeri("tournament next Cup")["entrants"]
    assert "Decided by walkover: match 1" in xeri.text("tournament withdraw Cup Nikos")
    assert xeri("tournament add Cup Nikos")["entrants"] == entrants
    assert not any(row["withdrawn"] for row in xeri("tournament standings Cup")["rows"])


def test_removing_a_result_and_undoing_that_gives_a_substitute_nothing(xeri):
    start(xeri, 4, "swiss")
    beats(xeri, 1, 3)
    xeri("tournament substitute Cup P1 Zoe")
    before = everything(xeri)
    assert "stays with those who played it" in xeri.run("fix --remove --match 1").err
    xeri("undo")
    assert everything(xeri) == before
    assert pairs({"matches": [xeri("undo --match 1")]}) == [("Zoe", "P3")]


def test_a_league_match_that_has_begun_keeps_its_table_when_an_earlier_one_reopens(xeri):
    start(xeri, 4, "round-robin --tables 1")
    beats(xeri, 1, 4)
    beats(xeri, 2, 3)
    begun = xeri('round "P4: 28 cards, 13 points"')["id"]
    xeri("fix --remove --match 1")
    tables = {match["id"]: match["table"] for match in xeri("tournament next Cup")["matches"]}
    assert tables == {1: None, begun: 1}


def test_a_place_that_goes_by_seed_is_pointed_out(xeri):
    start(xeri, 6, "groups --groups 2 --advance 1")
    for winner, loser in [(1, 4), (4, 5), (5, 1), (2, 3), (2, 6), (3, 6)]:
        beats(xeri, winner, loser)
    assert "Nothing separates P1, P4 and P5" in xeri.run("tournament next Cup").err


def test_show_lists_what_waits_for_the_next_swiss_draw(xeri):
    xeri("tournament new Cup P1 P2 P3 P4 P5 --format swiss")
    xeri("tournament pair Cup P1 P2")
    xeri("tournament bye Cup P3")
    assert xeri.text("tournament show Cup").endswith(
        "P1 will play P2 in the next round.\nP3 will sit out the next round.\n"
    )


def test_a_substitute_who_comes_between_a_removal_and_its_undo_gets_nothing(xeri):
    start(xeri, 4, "round-robin")
    beats(xeri, 1, 4)
    xeri("fix --remove --match 1")
    xeri("tournament substitute Cup P1 Zoe")
    assert xeri("undo --match 1")["winner"] == "P1"


def test_a_match_that_undo_reopens_goes_to_the_substitute_despite_an_earlier_fix(xeri):
    start(xeri, 4, "round-robin --target 40")
    for line in ("round P1: 16 P4: 9", "fix P1: 26 P4: 9", "round P1: 26 P4: 9"):
        xeri(line)
    xeri("tournament substitute Cup P1 Zoe")
    assert pairs({"matches": [xeri("undo --match 1")]}) == [("Zoe", "P4")]


def test_a_lifted_walkover_is_played_by_the_substitute(xeri):
    start(xeri, 4, "round-robin")
    xeri("tournament withdraw Cup P1")
    xeri("tournament substitute Cup P4 Zoe")
    assert ("P1", "Zoe") in pairs(xeri("tournament add Cup P1"))
    assert xeri("verify")["ok"]


def test_the_log_has_every_option_of_a_new_tournament(xeri):
    options = "--format single --target 101 --tables 2 --minutes 20"
    xeri(f"tournament new Cup Ann Bob {options}")
    assert xeri("log")["changes"][-1]["typed"] == f"Cup | Ann | Bob {options}"
