"""Records of Diloti and Kontsina, the rulings on wrong moves, and questions about a table."""

from pathlib import Path

import pytest

from scorekeeper.errors import Illegal, Refusal, Unreadable
from scorekeeper.games.sums.record import record_of
from tests.games.sums.rule_variants import (
    HOUSE_RULES,
    game_called,
    played_round,
    refereed,
    with_keys,
)

EXAMPLES = Path(__file__).parents[3] / "data" / "examples"
DILOTI = game_called("diloti")
TWO, FOUR = "players: Ann, Bob/", "players: Ann, Bob, Cy, Dee/"
NINE = "table: 7d Jc 8h 2s/2d declares 9 with 7d/"
FIVE = "table: 3d Jc 8h 2s/2d declares 5 with 3d/"


@pytest.mark.parametrize(
    ("record", "rule", "allowed_by"),
    [
        (TWO + "table: Kc Kd Kh 2s", "Deal again", "three_faces_stay"),
        (TWO + "table: 7d Jc 8h 2s/Jh", "must capture its own rank", None),
        (TWO + "table: Jd Jc 8h 2s/Jh takes Jd Jc", "exactly one card", None),
        (TWO + "table: 7d Jc 8h 2s/9s takes 8h 2s", "do not fall into sums", None),
        (TWO + "table: 7d Jc 8h 2s/7s takes 7d Jc", "no value in a sum", None),
        (TWO + "table: 7d Jc 8h 2s/7s takes 7h", "not on the table", None),
        (TWO + "table: 7d Jc 8h 2s/4s takes 2s 2s", "named twice", None),
        (TWO + "table: 7d Jc 8h 2s/7d", "already out", None),
        (TWO + "table: 7d Jc 8h 2s/Bob: 3h", "turn of Ann", None),
        (TWO + "table: 7d Jc 8h 2s/4d declares 11 with 7d", "from 1 to 10", None),
        (TWO + "table: 7d Jc 8h 2s/2d declares 9 with 7d Jc", "never joins", None),
        (TWO + "table: 7d Jc 8h 2s/2d declares 9 with 8h", "do not make 9", None),
        (TWO + NINE + "7s takes 7d", "taken apart", None),
        (TWO + NINE + "3h/4h", "may not lay", None),
        (TWO + NINE + "3h/2h declares 10 with 8h", "may not begin another", None),
        (TWO + NINE + "3h/Ah declares 9 with 8h", "may not begin another", None),
        (TWO + NINE + "3h/Ah declares 10 with 7d 2d", "only an opponent", "raise_own"),
        (FOUR + NINE + "3h/Ah declares 10 with 7d 2d", "only an opponent", "raise_own"),
        (TWO + FIVE + "7s takes 3d 2d 2s", "only a card of that value", "declarations_in_sums"),
        (TWO + FIVE + "As declares 8 with 3d 2d 2s", "no loose card", "declarations_in_sums"),
        (
            TWO + "table: 4d Jc 8h 2s/4s declares 4 with 4d/As declares 5 with 4s 4d",
            "never raised",
            None,
        ),
    ],
)
def test_a_wrong_move_is_refused_with_its_line_and_rule(record, rule, allowed_by):
    with pytest.raises(Illegal, match=rule) as caught:
        refereed(DILOTI, record)
    assert caught.value.details == {"line": record.count("/") + 1}
    if allowed_by:
        assert refereed(with_keys("diloti", **{allowed_by: True}), record).report().summary


@pytest.mark.parametrize(
    ("rules", "record", "rule"),
    [
        ("must capture", "table: 2h 4h 6h Kc/6s", "because it can take"),
        ("must capture", "table: 2h 4h 6h Kc/6s takes 6h", "must take 2♥ 4♥ too"),
        ("three faces", "table: Kc Kd Kh 2s/Ks takes Kc", "all three"),
        ("three faces", "table: Kc Kd Kh Ks", "Deal again"),
        ("kontsina", "table: 2h 4h 6h Kc/6s takes 2h 4h 6h", "or one sum"),
        ("kontsina", "table: 2h 4h 6h Kc/2s declares 8 with 6h", "no declarations"),
    ],
)
def test_other_rules_forbid_other_moves(rules, record, rule):
    with pytest.raises(Illegal, match=rule):
        refereed(game_called(rules), TWO + record)


def test_an_owners_partner_is_not_bound_and_the_report_shows_the_declaration():
    report = refereed(DILOTI, FOUR + NINE + "3h/Cy: 4h").report()
    assert report.facts["declarations"] == [
        {"value": 9, "group": False, "owner": "Ann", "cards": ["7D", "2D"]}
    ]
    assert "a plain 9 owned by Ann (7♦ 2♦)" in report.summary[0]


def test_a_move_may_be_written_in_greek():
    record = "παίκτες: Άννα, Νίκος/τραπέζι: 7d Jc 8h 2s/2d δηλώνει 9 με 7d/Νίκος: 9s παίρνει 2d 7d"
    assert [side["cards"] for side in refereed(DILOTI, record).report().facts["sides"]] == [0, 3]


UNHELD = TWO + "# A comment/" + NINE + "9s takes 2d 7d/3h/3s/4h/4s/5h/5s/6h/6s/"


def test_a_declaration_without_its_card_is_named_once_the_hand_is_played():
    assert refereed(DILOTI, UNHELD + "9h").lines[-1] == "9h"
    with pytest.raises(Illegal, match="Line 4: Ann declared 9 with 2♦") as caught:
        refereed(DILOTI, UNHELD + "10h")
    assert caught.value.details == {"line": 4}


def test_a_lines_own_fault_is_named_before_an_earlier_one():
    with pytest.raises(Illegal, match="Line 14: J♥ cannot be laid"):
        refereed(DILOTI, UNHELD + "Jh")


def test_an_owner_must_keep_the_last_card_of_the_value():
    with pytest.raises(Illegal, match=r"Line 5: Ann played 9♥ .* no card of that value was kept"):
        refereed(DILOTI, TWO + "table: 7d 9c 9d 2s/2d declares 9 with 7d/9s/9h takes 9c")


@pytest.mark.parametrize(("rules", "xeris"), [("diloti", 0), ("ends", 1)])
def test_the_first_card_makes_a_xeri_only_by_a_house_rule(rules, xeris):
    report = refereed(game_called(rules), TWO + "table: As 2s 3s 4s/10h takes As 2s 3s 4s").report()
    assert report.facts["sides"][0]["xeris"] == xeris


@pytest.mark.parametrize("line", ["3h 4h", "9s takes", "2d declares with 7d", "Zoe: 3h", "x?"])
def test_an_unreadable_line_changes_nothing(line):
    session = refereed(DILOTI, TWO + "table: 7d Jc 8h 2s")
    with pytest.raises(Unreadable):
        session.read(line)
    assert session.report().facts["next"] == "Ann"


@pytest.mark.parametrize(
    ("rules", "question", "options"),
    [
        ("diloti", "6 on 2 4 6?", ["Take 2 4 6, clearing", "Take 2 4.", "Take 6."]),
        ("diloti", "10 on A 2 3 6 7?", ["Take A 2 7.", "Take A 3 6.", "Take 3 7.", "Declare"]),
        ("diloti", "4 on 4?", ["Take 4,", "Declare 4 with 4", "Declare 8 with 4", "Be laid"]),
        ("diloti", "A on their 8, 9?", ["Declare 9 with 9 and the declaration of 8"]),
        ("diloti", "2 on own 7, their 5?", ["Declare 7 with the declaration of 7 and the"]),
        ("diloti", "10 on their group 9, A?", ["Be laid"]),
        ("kontsina", "6 σε 2 4 6;", ["Take 2 4.", "Take 6.", "Be laid"]),
        ("kontsina", "Kh on Kd?", ["Take K♦", "Be laid"]),
    ],
)
def test_a_question_lists_what_the_card_may_do(rules, question, options):
    session = refereed(game_called(rules), [])
    listed = [line.strip() for line in session.read(question)[1:]]
    assert [line[: len(start)] for line, start in zip(listed, options, strict=False)] == options
    assert session.report().facts["answers"] == [{"question": question, "may": listed}]
    assert session.lines == []


def test_a_question_without_a_table_is_about_the_round():
    assert refereed(DILOTI, TWO + NINE).read("9s?")[1] == "  Take the declaration of 9."


@pytest.mark.parametrize("question", ["5 on 5 5 5 5?", "5h on 5h?", "6?", "6 on their 11?"])
def test_a_question_about_no_real_table_is_refused(question):
    with pytest.raises(Refusal):
        refereed(DILOTI, []).read(question)


@pytest.mark.parametrize("name", ["diloti", "kontsina", *HOUSE_RULES])
def test_a_played_round_is_refereed_to_its_result(name):
    game = game_called(name)
    for seed, players in enumerate([("Ann", "Bob"), ("Ann", "Table", "Cy", "No #1")]):
        played = played_round(game, seed, len(players))
        sides = refereed(game, record_of(played.round, players)).report().facts["sides"]
        assert [side["total"] for side in sides] == [take.total for take in played.result()]


@pytest.mark.parametrize("rules", ["diloti", "kontsina"])
def test_the_example_record_is_recorded_in_a_match(xeri, rules):
    xeri(f"new Maria Nikos --rules {rules} --target 61")
    report = xeri(f"referee {EXAMPLES / f'{rules}-round.txt'} --match 1")
    totals = [[side["total"] for side in each["sides"]] for each in (report, report["match"])]
    assert totals[0] == totals[1] != [0, 0]
