"""A player leaves in the middle of a refereed round."""

import pytest

from scorekeeper.errors import Illegal
from tests.games.lastcard.tables import facts, follow

OUT_AFTER_B_LEAVES = "holds A: 1 | B: leaves | A: 9h"


@pytest.mark.parametrize("line", ["B: leaves", "B leaves", "B: φεύγει", "B έφυγε"])
def test_the_turn_passes_over_whoever_has_left(line):
    found = facts("9c", f"{line} | A: 9h")
    assert (found["next"], found["left"], found["B"]) == ("C", ["B"], 0)


def test_a_debt_leaves_with_its_debtor_and_with_nobody_else():
    found = facts("9c", "A: 2c | leaves")
    assert (found["next"], found["owes"]) == ("C", 0)
    found = facts("9c", "A: 2c | C leaves")
    assert (found["next"], found["owes"]) == ("B", 2)


def test_a_skip_and_a_reverse_count_only_those_who_stay():
    assert facts("9c", "B leaves | A: 8c")["next"] == "D"
    assert facts("9c", "B leaves | C leaves | A: Kc")["clockwise"]


def test_the_leavers_cards_can_be_drawn_and_played_by_others():
    assert facts("9c", "holds B: 9h 5s | B leaves | A: draw | C: 9h")["top"] == "9H"


@pytest.mark.parametrize(
    ("lines", "words"),
    [("B leaves | B: draw", "B has left"), ("A leaves | B leaves | C leaves", "needs two players")],
)
def test_a_wrong_move_around_leaving_is_refused(lines, words):
    with pytest.raises(Illegal, match=words):
        follow("9c", lines)


def test_the_round_is_scored_among_those_who_stay():
    report = follow("9c", OUT_AFTER_B_LEAVES).report()
    assert (report.entries, report.left) == (["A: out", "C: 7 cards", "D: 7 cards"], ["B"])
    assert report.facts["winner"] == "A"


def test_whoever_leaves_a_refereed_round_leaves_the_match_in_the_same_change(xeri, club, tmp_path):
    club.matches.new("A", "B", "C", rules="lastcard-points")
    record = tmp_path / "round.txt"
    lines = ["players: A, B, C", "top: 9c", "holds A: 1", "holds C: Kh 3s", "B leaves", "A: 9h"]
    record.write_text("\n".join(lines), encoding="utf-8")
    xeri(f"referee {record} --match 1")
    match = club.matches.get(1)
    assert [(side.total, side.playing) for side in match.sides] == [
        (0, True),
        (0, False),
        (13, True),
    ]
    assert 0.5 < match.chances()["A"] < 0.7
    xeri("undo")
    match = club.matches.get(1)
    assert all(side.playing for side in match.sides)
    assert not match.rounds
