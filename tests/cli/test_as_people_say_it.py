"""What a newcomer types first, before reading any help."""

import pytest

PAIRS = ["Maria+Nikos", "Eleni+Kostas"]


def names(match):
    return [side["name"] for side in match["sides"]]


def totals(match):
    return [side["total"] for side in match["sides"]]


@pytest.mark.parametrize(
    ("typed", "sides"),
    [
        ("Maria+Nikos vs Eleni+Kostas", PAIRS),
        ("Maria and Nikos vs Eleni and Kostas", PAIRS),
        ("'Maria and Nikos against Eleni & Kostas'", PAIRS),
        ("Maria + Nikos Eleni + Kostas", PAIRS),
        ("Maria και Nikos εναντίον Eleni με Kostas", PAIRS),
        ("Maria and Nikos", ["Maria", "Nikos"]),
        ("'Maria K' - Nikos", ["Maria K", "Nikos"]),
        ("Ann V Kai Bob --rules lastcard", ["Ann", "V", "Kai", "Bob"]),
    ],
)
def test_sides_may_be_given_in_words(xeri, typed, sides):
    assert names(xeri(f"new {typed}")) == sides


def test_two_words_beside_vs_are_not_guessed_at(xeri):
    assert '"Maria K" could be one name or two' in xeri.refuses("new Maria K vs Nikos", "ambiguous")


@pytest.mark.parametrize(
    "typed", ["Eleni 20 Maria 15", "'Eleni 20, Maria 15'", "'Eleni+Kostas 20' 'Maria+Nikos 15'"]
)
def test_totals_need_no_colons(xeri, typed):
    xeri(f"new {' '.join(PAIRS)}")
    assert totals(xeri(f"round {typed}")) == [15, 20]


def test_a_slip_may_name_the_sides(xeri):
    xeri("tournament new Cup 'Οι Άσοι: Ann+Bob' 'Kings: Cy+Dee' --format single")
    xeri("tournament next Cup")
    assert totals(xeri("result 'Τραπέζι 1, Kings 80, Οι Άσοι 155'")) == [155, 80]
    assert totals(xeri("fix 'Table 1: Kings 155 - Ann 80'")) == [80, 155]


@pytest.mark.parametrize(
    ("said", "total"), [("we've got the cards", 14), ("we’ve the cards", 14), ("cards tied", 11)]
)
def test_a_count_may_be_written_as_it_is_said(xeri, said, total):
    xeri("new Maria Nikos")
    assert totals(xeri(f'round "Maria: {said}, two aces, seven pictures, good ten"'))[0] == total


def test_a_rematch_under_other_rules_takes_their_target(xeri):
    xeri("result --new Maria: 160 Nikos: 90")
    xeri("house Family target=101")
    match = xeri("rematch --rules Family")
    assert (names(match), match["rules"], match["target"]) == (["Maria", "Nikos"], "Family", 101)


@pytest.mark.parametrize(
    ("question", "plain"),
    [
        ("can a 9 take 4 and 5?", "9 on 4 5?"),
        ("Can a 9 take a 4 and a 5?", "9 on 4 5?"),
        ("can a 5 capture A and 4?", "5 on A 4?"),
        ("can an ace take an ace?", "A on A?"),
        ("a on a 4?", "A on A 4?"),
        ("5 on a 4?", "5 on A 4?"),
        ("το 9 παίρνει 4 και 5;", "9 on 4 5?"),
        ("μπορεί το 9 να πάρει το 4 και το 5;", "9 on 4 5?"),
    ],
)
def test_the_referee_answers_a_question_on_the_command_line(xeri, question, plain):
    answer = xeri.text(f"referee --rules diloti '{question}'")
    assert "Take" in answer
    assert answer == xeri.text(f"referee --rules diloti '{plain}'")


def test_in_a_round_a_sentence_is_about_the_real_table(xeri, tmp_path):
    record = tmp_path / "round.txt"
    record.write_text("players: Ann, Bob\ntable: 7d Jc 8h 2s\ncan 9s take 7d and 2s?")
    answer = xeri.text(f"referee --rules diloti {record}")
    assert "Take" in answer
    assert "clearing" not in answer


def test_the_tournament_under_way_needs_no_name(xeri):
    xeri.refuses("tournament next", "not-found")
    xeri("tournament new Cup Ann Bob --format single")
    xeri("tournament new Plate Cy Dee --format single")
    assert '"Cup" or "Plate"' in xeri.refuses("tournament next", "ambiguous")
    xeri("tournament next Plate")
    xeri("result 160 90")
    assert xeri("tournament next")["name"] == "Cup"
    xeri("round 26 9")
    assert xeri("tournament stop")["finished"]
    assert xeri("tournament show")["name"] == "Plate"
    assert xeri("tournament standings") == xeri("tournament standings Plate")


@pytest.mark.parametrize("again", ["Late", "Gus+Hal", "'Late: Gus & Hal'"])
def test_a_late_pair_can_still_be_paired_after_it_was_entered(xeri, again):
    xeri("tournament new Cup A+B C+D E+F --format swiss --rounds 2")
    xeri("tournament next")
    assert "xeri tournament add Cup Late --now" in xeri.text("tournament add Cup 'Late: Gus+Hal'")
    assert "Late is already entered" in xeri.refuses(f"tournament add Cup {again}", "conflict")
    xeri.refuses(f"tournament add Cup {again} {again} --now", "conflict")
    matches = xeri(f"tournament add Cup {again} --now")["matches"]
    assert names(matches[-1]) == ["E+F", "Gus+Hal"]
    assert "already entered" in xeri.refuses(f"tournament add Cup {again} --now", "conflict")
    xeri("verify")


def test_a_withdrawal_says_how_to_take_it_back(xeri):
    xeri("tournament new Cup Ann Bob Cy Dee --format swiss")
    before = xeri("tournament next")["matches"]
    said = xeri.text("tournament withdraw Cup Bob")
    xeri(said.partition("If that was a mistake: xeri ")[2].splitlines()[0])
    assert xeri("tournament next")["matches"] == before


@pytest.mark.parametrize("rules", ["xeri", "lastcard"])
def test_a_referee_who_takes_no_questions_says_so(xeri, rules):
    asked = f"referee --rules {rules} 'can a 9 take 4 and 5?'"
    assert "only under the rules diloti and kontsina" in xeri.refuses(asked, "unreadable")


def test_a_slip_out_of_turn_gets_advice_that_fits_a_tournament(xeri):
    xeri("tournament new Cup Ann Bob --format single")
    assert "once they are drawn" in xeri.refuses("result table 1 160 90", "not-found")
    xeri("tournament next")
    xeri("result table 1 160 90")
    message = xeri.refuses("result table 1 160 90", "conflict")
    assert "xeri fix --match 1" in message
    assert "xeri new" not in message
