import json
from pathlib import Path

import pytest


def test_score_answers_in_the_order_given_and_needs_no_database(xeri):
    sides = xeri('score "Nikos: 2 xeris" "Maria: 28 cards, 13 points"')["sides"]
    assert [(side["name"], side["total"]) for side in sides] == [("Nikos", 29), ("Maria", 16)]
    assert not Path(xeri.location).exists()


def test_the_other_side_is_named_only_by_the_dealer(xeri):
    entry = '"Maria: 28 cards, 13 points"'
    assert xeri(f"score {entry}")["sides"][1]["name"] is None
    assert xeri(f"score {entry} --dealer Nikos")["sides"][1]["name"] == "Nikos"


def test_a_third_side_is_refused(xeri):
    assert xeri.run('score "A: 10" "B: 10" "C: 5"').status == 1


@pytest.mark.parametrize("dealer", ["Maria", "Nikos"])
def test_a_proof_replays_through_the_referee_into_a_match(xeri, tmp_path, dealer):
    answer = xeri(
        f'score "Maria: 28 cards 13 points 2 xeris" "Nikos: jack xeri" --dealer {dealer} --proof'
    )
    proof, leader = answer["proof"], "Nikos" if dealer == "Maria" else "Maria"
    assert (proof["dealer"], len(proof["table"]), len(proof["plays"])) == (dealer, 4, 48)
    record = tmp_path / "round.txt"
    table, plays = " ".join(proof["table"]), " ".join(proof["plays"])
    record.write_text(f"players: {leader}, {dealer}\ntable: {table}\nplays: {plays}\n")
    followed = xeri(f"referee {record}")
    assert followed["finished"]
    assert sorted(followed["sides"], key=lambda side: side["name"]) == answer["sides"]
    xeri("new Maria Nikos")
    match = xeri(f"referee {record} --match 1")["match"]
    assert ([side["total"] for side in match["sides"]], match["dealer"]) == ([36, 29], leader)


def test_an_unfinished_round_is_not_recorded(xeri, tmp_path):
    record = tmp_path / "round.txt"
    record.write_text("players: Maria, Nikos\ntable: 3c 9h 5s Kd\nplays: 7h 7c\n")
    xeri("new Maria Nikos")
    assert xeri(f"referee {record}")["finished"] is False
    xeri.refuses(f"referee {record} --match 1", "conflict")


def test_a_file_gets_one_answer_a_line_refusals_too(xeri, tmp_path):
    rounds = tmp_path / "rounds.txt"
    rounds.write_text("A: 26 | B: 9\r\n\r\nA: 15 | B: 12\r\nA: 7 | B: 38\r\n", encoding="utf-16")
    answer = xeri.run(f"score --file {rounds} --json")
    first, second, third = map(json.loads, answer.out.splitlines())
    assert answer.status == 1
    assert (first["sides"][0]["total"], third["sides"][0]["total"]) == (26, 7)
    assert (second["error"]["code"], second["error"]["line"]) == ("impossible", 3)


def test_rules_lists_the_presets_and_explains_one(xeri):
    targets = {each["name"]: each["target"] for each in xeri("rules")["rules"]}
    assert {"xeri": 151, "diloti": 61, "kontsina": None, "lastcard": 3}.items() <= targets.items()
    assert "151" in xeri.text("rules xeri")


@pytest.mark.parametrize(
    ("content", "code"),
    [("players: " + "A" * 3000, "limit"), ("players: A, B\0\ntable: 3c 9h 5s Kd", "unreadable")],
    ids=["long", "nul"],
)
def test_a_record_that_is_too_long_or_no_text_is_refused(xeri, tmp_path, content, code):
    (record := tmp_path / "round.txt").write_text(content)
    assert xeri.refuses(f"referee {record}", code).isascii()
