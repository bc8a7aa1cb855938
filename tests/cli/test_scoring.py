import json

import pytest


def totals(match):
    return [side["total"] for side in match["sides"]]


def record(xeri, *rounds, flags=""):
    for first, second in rounds:
        match = xeri(f'round "Maria: {first}" "Nikos: {second}" {flags}')
    return match


@pytest.fixture(autouse=True)
def _maria_and_nikos(xeri):
    xeri("new Maria Nikos")


def test_one_entry_scores_both_sides(xeri):
    match = xeri('round "Maria: 28 cards, 13 points, 1 xeri"')
    expected = {
        "id": 1,
        "rules": "xeri",
        "target": 151,
        "status": "playing",
        "winner": None,
        "dealer": None,
    }
    assert expected.items() <= match.items()
    assert match["sides"] == [{"name": "Maria", "total": 26}, {"name": "Nikos", "total": 9}]
    nikos = {"name": "Nikos", "cards": 24, "points": 9, "xeris": 0, "jack_xeris": 0, "total": 9}
    assert nikos.items() <= match["rounds"][0]["sides"][1].items()


def test_entries_need_no_quotes(xeri):
    assert totals(xeri("round m: 28 cards, 13 points n: 2 xeris")) == [16, 29]


def test_140_to_100_and_a_round_of_11_to_14_ends_151_to_114(xeri):
    record(xeri, (140, 100), flags="--unchecked")
    match = record(xeri, (11, 14))
    assert (match["status"], match["winner"], totals(match)) == ("finished", "Maria", [151, 114])


def test_at_155_all_the_match_plays_on(xeri):
    record(xeri, (144, 141), flags="--unchecked")
    match = record(xeri, (11, 14))
    assert (match["status"], match["winner"], totals(match)) == ("playing", None, [155, 155])
    assert "The scores are level, so the match goes on." in xeri.text("show")


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ('round "Maria: Ah Ah 5c"', "impossible", "A♥"),
        ('round "Maria: 27 cards, 13 points" "Nikos: 26 cards"', "impossible", "53"),
        ('round "Maria: 15" "Nikos: 12"', "impossible", "--unchecked"),
        ('round "Mraia: 28 cards, 13 points"', "not-found", "Did you mean Maria?"),
        ('round "Maria: 13 points"', "ambiguous", "cards"),
        ('round "Maria: 28 crads"', "unreadable", "crads"),
        ('round "Maria: 26" "maria: 9"', "ambiguous", "two entries"),
        ('round "Maria: 26" "Nikos: 9" --number 2', "conflict", "round 1, not 2"),
        ('round "Maria: 26" "Nikos: 9" --match 99999999999999999999', "not-found", "no match"),
        ('result "Maria: 150" "Nikos: 9"', "impossible", "--stopped"),
        ('result "Maria: 155" "Nikos: 155"', "impossible", "Level"),
        ('result "Maria: 155"', "ambiguous", "Nikos"),
        ('result --new "Anna: 15" "Ben: 9"', "impossible", "--stopped"),
        ('adjust "Maria: ten"', "unreadable", "ten"),
        ('adjust "Maria: 99999999999"', "limit", "99999999999"),
        ("new Anna ANNA", "conflict", "tell them apart"),
        ("new Anna Ben --dealer Cy", "not-found", "Cy"),
        ("fix --remove", "not-found", "no recorded round"),
        ("undo", "not-found", "nothing to undo"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(xeri, line, code, cause):
    before = xeri("show"), xeri("log"), xeri("player list")
    assert cause in xeri.refuses(line, code)
    assert (xeri("show"), xeri("log"), xeri("player list")) == before


@pytest.mark.parametrize("flags", ["", "--match 1"])
def test_a_round_after_the_end_is_refused(xeri, flags):
    xeri('result "Maria: 154" "Nikos: 120"')
    assert "Match 1 is over" in xeri.refuses(f'round "Maria: 26" "Nikos: 9" {flags}', "conflict")


def test_a_retry_with_its_number_counts_once(xeri):
    record(xeri, (26, 9), flags="--number 1")
    xeri.refuses('round "Maria: 26" "Nikos: 9" --number 1', "conflict")
    assert totals(xeri("show")) == [26, 9]


def test_a_later_process_takes_up_an_open_match(xeri):
    record(xeri, (26, 9))
    later = xeri.process('round "Maria: 7" "Nikos: 38" --json')
    assert totals(json.loads(later.stdout)) == [33, 47]


def test_names_pick_the_match_and_several_are_ambiguous(xeri):
    assert "Match 1 (Maria – Nikos) is still open" in xeri.run("new Maria Eleni").err
    assert "--match" in xeri.refuses('round "Maria: 28 cards, 13 points"', "ambiguous")
    assert xeri('round "Eleni: 28 cards, 13 points"')["id"] == 2
    assert record(xeri, (26, 9))["id"] == 1


def test_a_players_whole_name_is_never_a_prefix_of_another(xeri):
    xeri('result "Maria: 154" "Nikos: 120"')
    xeri("new Mariana Eleni")
    xeri.refuses('round "Maria: 28 cards, 13 points"', "conflict")


def test_the_deal_alternates_once_it_is_known(xeri):
    assert record(xeri, (26, 9))["dealer"] is None
    assert record(xeri, (26, 9), flags="--dealer nik")["dealer"] == "Maria"
    assert record(xeri, (26, 9))["dealer"] == "Nikos"
    assert "turn of Nikos" in xeri.run('round "M: 26" "N: 9" --dealer Maria').err


def test_fixing_round_1_changes_the_winner_and_undo_brings_it_back(xeri):
    record(xeri, (25, 0), *[(66, 69), (69, 66)])
    finished, standings = xeri("show"), xeri("standings")
    assert finished["winner"] == standings["rows"][0]["name"] == "Maria"
    assert xeri('fix --round 1 "Maria: 0" "Nikos: 25"')["winner"] == "Nikos"
    assert [(row["name"], row["won"]) for row in xeri("standings")["rows"]] == [
        ("Nikos", 1),
        ("Maria", 0),
    ]
    assert xeri("undo") == finished
    assert xeri("standings") == standings


def test_a_fix_that_ends_the_match_early_names_what_falls(xeri):
    before = record(xeri, (126, 9), (7, 38), (11, 14))
    fix = 'fix --round 2 "Maria: 38" "Nikos: 7"'
    assert "round 3" in xeri.refuses(fix, "conflict")
    assert totals(xeri(f"{fix} --force")) == [164, 16]
    assert xeri("undo") == before


def test_removing_a_round_renumbers_the_rest_and_can_reopen_the_match(xeri):
    record(xeri, (26, 9), (7, 38), (126, 9))
    match = xeri("fix --round 1 --remove")
    assert [each["number"] for each in match["rounds"]] == [1, 2]
    assert (match["status"], xeri("standings")) == ("playing", {"rows": []})


def test_undo_walks_back_through_every_kind_of_change(xeri):
    lines = [
        'round "M: 26" "N: 9"',
        'adjust "N: -10"',
        'fix "M: 16" "N: 9"',
        "result --stopped",
        "fix --remove",
    ]
    states = [xeri("show"), *map(xeri, lines)]
    assert [xeri("undo") for _line in lines] == states[-2::-1]
    assert [change["undone"] for change in xeri("log")["changes"][1:6]] == [True] * 5


def test_fix_reaches_the_finished_match_when_a_rematch_has_no_rounds(xeri):
    xeri('result "Maria: 154" "Nikos: 120"')
    xeri("new Maria Nikos")
    fixed = xeri('fix "Maria: 120" "Nikos: 154"')
    assert (fixed["id"], fixed["winner"]) == (1, "Nikos")


def test_an_adjustment_has_a_line_of_its_own(xeri):
    match = xeri('adjust "Nikos: -10" --note "[b]misdeal"')
    assert (totals(match), match["rounds"]) == ([0, -10], [])
    assert "[b]misdeal" in xeri.text("show")


def test_an_unchecked_round_is_marked(xeri):
    assert record(xeri, (15, 12), flags="--unchecked")["rounds"][0]["unchecked"] is True
    assert "* unchecked" in xeri.text("show")


def test_stopping_level_is_a_draw(xeri):
    record(xeri, (11, 11))
    assert xeri("result --stopped")["winner"] is None
    assert [(row["rank"], row["drawn"]) for row in xeri("standings")["rows"]] == [(1, 1), (1, 1)]


def test_walkovers(xeri):
    assert xeri("result --absent Maria")["winner"] == "Nikos"
    xeri("new Maria Nikos")
    assert xeri("result --absent Maria --absent Nikos")["winner"] is None
    assert [(row["won"], row["lost"]) for row in xeri("standings")["rows"]] == [(1, 1), (0, 2)]


def test_a_match_can_be_shortened_and_a_slip_in_that_mended(xeri):
    record(xeri, (26, 9))
    assert xeri("match set 1 --target 10")["winner"] == "Maria"
    assert xeri("match set 1 --target 101")["status"] == "playing"
    assert xeri("match set 1 --target 0 --max-rounds 2")["target"] is None
    assert record(xeri, (7, 38))["winner"] == "Nikos"
    xeri.refuses("match set 1 --max-rounds 3", "conflict")


def test_a_deleted_match_leaves_every_list_until_restored(xeri):
    match, standings = xeri('result "Maria: 154" "Nikos: 120"'), xeri("standings")
    xeri("match delete 1")
    assert (xeri("matches"), xeri("standings")) == ({"matches": []}, {"rows": []})
    assert "match restore 1" in xeri.refuses("show 1", "not-found")
    xeri.refuses("undo", "not-found")
    assert (xeri("match restore 1"), xeri("standings")) == (match, standings)


def test_a_match_keeps_its_rules_when_the_file_goes(xeri, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('extends = "xeri"\nxeri = 5')
    xeri(f"new Anna Ben --rules {house}")
    house.unlink()
    assert totals(xeri('round "Anna: 28 cards, 13 points, 1 xeri"')) == [21, 9]


def test_undoing_a_result_that_opened_its_match_says_that_the_match_remains(xeri):
    xeri('result --new "Anna: 154" "Ben: 120"')
    assert "xeri match delete 2" in xeri.text("undo")


def test_more_entries_than_any_table_has_are_refused_at_once(xeri):
    xeri.refuses("round" + ' "Maria: 1"' * 1200, "limit")


def test_rules_without_a_target_ask_for_one(xeri):
    assert "--target" in xeri.run("new Anna Ben --rules kontsina").err
    assert not xeri.run("new Cy Dora --rules kontsina --max-rounds 4").err


def test_a_prefix_that_fits_two_of_the_days_players_fixes_neither_match(xeri):
    xeri("match set 1 --target 20")
    record(xeri, (26, 9))
    assert totals(xeri('fix "m: 36" "n: 9"')) == [36, 9]
    xeri("new Manolis Eleni")
    xeri('round "Manolis: 6" "Eleni: 29"')
    assert "Maria – Nikos" in xeri.refuses('fix "m: 28 cards, 13 points"', "ambiguous")
    assert xeri('fix "mar: 28 cards, 13 points"')["id"] == 1


def test_a_target_that_ends_the_match_says_how_to_play_on_and_undo_says_it_stands(xeri):
    record(xeri, (26, 9), (26, 9))
    assert "xeri match set 1 --target 151 --max-rounds 0" in xeri.text("match set 1 --target 50")
    assert '"set --target 50" came later and still stands' in xeri.run("undo").err


def test_a_final_score_far_past_the_target_gets_a_warning(xeri):
    assert "1540 is far past the target" in xeri.run('result "Maria: 1540" "Nikos: 120"').err
    assert not xeri.run('fix "Maria: 154" "Nikos: 120"').err


def test_two_adjustments_at_once_are_refused_for_that_reason(xeri):
    assert "one side at a time" in xeri.refuses('adjust "Maria: -10" "Nikos: 5"', "unreadable")
