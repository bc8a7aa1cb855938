import pytest

from scorekeeper.resources import DATA


def totals(match):
    return {side["name"]: side["total"] for side in match["sides"]}


def test_rounds_won_to_three_and_the_winner_starts(xeri):
    assert xeri("new Anna Ben Cy --rules lastcard")["starter"] == "Anna"
    assert xeri('round "Cy: out"')["starter"] == "Cy"
    assert "Cy starts round 2." in xeri.text("show")
    xeri('round "Cy: out"')
    assert xeri('round "Cy: out"')["winner"] == "Cy"
    assert xeri("standings") == {"rows": []}
    assert xeri("standings --rules lastcard")["rows"][0]["name"] == "Cy"


def test_people_join_on_the_worst_total_and_leave(xeri):
    xeri("new Anna Ben Cy --rules lastcard-points")
    xeri('round "Anna: out" "Ben: Kh 3s" "Cy: 27"')
    assert totals(xeri("match join 1 Dora"))["Dora"] == 27
    xeri("match leave 1 Anna")
    xeri.refuses('round "Anna: 5" "Ben: out" "Cy: 9" "Dora: 4"', "not-found")
    match = xeri('round "Ben: out" "Cy: 80" "Dora: 4"')
    assert (match["winner"], totals(match)) == (
        "Ben",
        {"Anna": 0, "Ben": 13, "Cy": 107, "Dora": 31},
    )
    rows = xeri("standings --rules lastcard")["rows"]
    assert [row["name"] for row in rows] == ["Ben", "Dora", "Cy", "Anna"]


def test_an_earlier_round_is_fixed_among_those_who_played_it(xeri):
    xeri("new Anna Ben --rules lastcard-points")
    xeri('round "Anna: out" "Ben: 20"')
    before = xeri("match join 1 Cy")
    assert totals(xeri('fix "Anna: out" "Ben: 30"')) == {"Anna": 0, "Ben": 30, "Cy": 30}
    assert totals(xeri('fix "Anna: out" "Ben: 100"')) == {"Anna": 0, "Ben": 100}
    xeri("undo")
    assert xeri("undo") == before


@pytest.mark.parametrize(
    ("entries", "code", "named"),
    [
        ('"Anna: out" "Ben: out" "Cy: 5"', "impossible", "Ben"),
        ('"Anna: 3" "Ben: 4" "Cy: 5"', "impossible", "out"),
        ('"Anna: out" "Ben: Kh" "Cy: Kh"', "impossible", "K♥"),
        ('"Anna: out" "Ben: Kh"', "ambiguous", "Cy"),
    ],
)
def test_a_bad_round_is_refused_by_name(xeri, entries, code, named):
    before = xeri("new Anna Ben Cy --rules lastcard-points")
    assert named in xeri.refuses(f"round {entries}", code)
    assert xeri("show") == before


def test_nobody_joins_a_xeri_match_or_a_table_twice(xeri):
    xeri("new Maria Nikos")
    xeri.refuses("match join 1 Eleni", "conflict")
    xeri("new Anna Ben --rules lastcard")
    xeri.refuses("match join 2 anna", "conflict")
    xeri.refuses("match leave 2 Anna", "conflict")


def test_the_referee_follows_the_sample_record(xeri):
    facts = xeri(f"referee {DATA / 'examples/lastcard-round.txt'} --rules lastcard")
    assert list(facts) == [
        "finished",
        "winner",
        "next",
        "top",
        "suit",
        "owes",
        "clockwise",
        "hands",
    ]


def test_a_refereed_round_is_recorded_under_the_matchs_rules(xeri, tmp_path):
    record = tmp_path / "round.txt"
    record.write_text("players: Anna, Ben\ntop: 3h\nholds Anna: 5h 6h\nAnna: 5h 6h, last card\n")
    xeri("new Anna Ben --rules lastcard")
    assert totals(xeri(f"referee {record} --match 1")["match"]) == {"Anna": 1, "Ben": 0}
    xeri.refuses(f"referee {record} --match 1 --rules xeri", "conflict")


def test_a_play_out_of_turn_names_its_line(xeri, tmp_path):
    record = tmp_path / "round.txt"
    record.write_text("players: Anna, Ben  # clockwise\n\ntop: 7h\nBen: 5h\n")
    answer = xeri.run(f"referee {record} --rules lastcard --json")
    assert '"code": "illegal"' in answer.out
    assert '"line": 4' in answer.out


def test_undo_takes_back_a_mistaken_leave_or_join(xeri):
    xeri("new Anna Ben Cy --rules lastcard")
    before = xeri('round "Anna: out"')
    for line in ("match leave 1 Anna", "match join 1 Dora"):
        xeri(line)
        assert xeri("undo") == before
    assert totals(xeri("match join 1 Dora")) == {"Anna": 1, "Ben": 0, "Cy": 0, "Dora": 0}
    assert xeri("verify")["ok"]


@pytest.mark.parametrize(
    ("change", "hands"), [("leave 1 Cy", ""), ("join 1 Dora", "Cy: 5 Dora: 5")]
)
def test_rounds_fall_with_the_join_or_leave_that_they_rest_on(xeri, change, hands):
    xeri("new Anna Ben Cy --rules lastcard-points")
    xeri("round Anna: out Ben: 10 Cy: 20")
    xeri(f"match {change}")
    xeri("match set 1 --target 200")
    xeri(f"round Anna: out Ben: 10 {hands}")
    assert "round 2" in xeri.refuses("fix --round 1 Anna: out Ben: 110 Cy: 20", "conflict")


def test_a_record_for_a_match_must_seat_everyone_in_it(xeri, tmp_path):
    (record := tmp_path / "round.txt").write_text("players: Cy, Anna\ntop: 7h\nholds Cy: 1\n5h")
    xeri("new Anna Ben Cy --rules lastcard")
    message = xeri.refuses(f"referee {record} --match 1", "conflict")
    assert message.startswith("Line 1: The match is among Anna, Ben and Cy")


def test_the_referee_asks_for_the_hands_in_words_that_it_takes(xeri, tmp_path):
    played = "players: Anna, Ben, Cy\ntop: 7h\nholds Anna: 1\nholds Cy: 2\n5h\n"
    (record := tmp_path / "round.txt").write_text(played)
    xeri("new Anna Ben Cy --rules lastcard-points")
    assert "holds Ben: 13 points" in xeri.refuses(f"referee {record} --match 1", "ambiguous")
    record.write_text(played + "holds Ben: 41 points\nholds Cy: Kh 3s")
    match = xeri(f"referee {record} --match 1")["match"]
    assert totals(match) == {"Anna": 0, "Ben": 41, "Cy": 13}


def test_one_who_left_never_met_one_who_joined_later(xeri):
    xeri("new Anna Ben Ed --rules lastcard-points")
    xeri('round "Anna: out" "Ben: 12" "Ed: 27"')
    xeri("match leave 1 Ed")
    xeri("match join 1 Fay")
    xeri("result --stopped")
    for name, others in (("Ed", "Anna Ben"), ("Fay", "Anna Ben"), ("Anna", "Ben Ed Fay")):
        opponents = xeri(f"player show {name} --rules lastcard-points")["opponents"]
        assert [each["name"] for each in opponents] == others.split()
