import pytest

from engine.lastcard import penalties
from scorekeeper.errors import Ambiguous, Impossible, Unreadable
from tests.games.lastcard.tables import game, score, totals

ROUNDS, POINTS = game("lastcard"), game("lastcard-points")


@pytest.mark.parametrize(
    ("entries", "by_rounds", "by_points"),
    [
        ("Anna: out | Ben: Kh 3s | Cy: 27", [1, 0, 0], [0, 13, 27]),
        ("Anna: As | Ben: OUT | Cy: 27 points", [0, 1, 0], [50, 0, 27]),
        ("Anna: out | Ben: Kh 3s, 13 | Cy: 3 cards, total 27", [1, 0, 0], [0, 13, 27]),
        ("Anna: βγήκε | Ben: ρήγας κούπα, 3 σπαθί | Cy: 27 πόντοι", [1, 0, 0], [0, 13, 27]),
        ("Anna: blocked, 9h | Ben: 4 | Cy: 27", [0, 1, 0], [9, 4, 27]),
        ("Anna: μπλόκο 5h | Ben: blocked 2c 3c | Cy: 27", [1, 1, 0], [5, 5, 27]),
        ("Anna: out | Ben: K 3 | Cy: A", [1, 0, 0], [0, 13, 50]),
        ("Anna: out | Ben: 10 3 | Cy: 3", [1, 0, 0], [0, 13, 3]),
        ("Anna: out | Ben: K 3, 13 | Cy: Kh 10", [1, 0, 0], [0, 13, 10]),
        ("Anna: out | Ben: 2 kings, 3s | Cy: 10+10+7", [1, 0, 0], [0, 23, 27]),
        ("Anna: out | Ben: 530 | Cy: 2", [1, 0, 0], [0, 530, 2]),
    ],
)
def test_a_round_is_scored_both_ways(entries, by_rounds, by_points):
    assert totals(ROUNDS, entries) == by_rounds
    assert totals(POINTS, entries) == by_points


def test_who_is_out_is_enough_for_rounds_won():
    assert totals(ROUNDS, "Ben: out") == [0, 1, 0]


def test_the_facts_hold_what_is_known():
    known = [side.facts for side in score(ROUNDS, "Anna: out | Ben: Kh 3s").sides]
    assert known == [
        {"won": True, "blocked": False, "hand": [], "cards": 0, "points": 0},
        {"won": False, "blocked": False, "hand": ["KH", "3S"], "cards": 2, "points": 13},
        {"won": False, "blocked": False, "hand": None, "cards": None, "points": None},
    ]


@pytest.mark.parametrize("rules", [ROUNDS, POINTS])
@pytest.mark.parametrize(
    ("entries", "refusal", "words"),
    [
        ("Anna: out | Ben: out | Cy: 5", Impossible, "Anna and Ben are out"),
        ("Anna: 5 | Ben: Kh | Cy: 9", Impossible, "Nobody is out"),
        ("Anna: out | Ben: Kh | Cy: Kh 2c", Impossible, "K♥ is given 2 times, for Ben and Cy"),
        ("Anna: out | Ben: Kh Kh | Cy: 5", Impossible, "K♥ is given 2 times, for Ben,"),
        ("Anna: out | Ben: 1 | Cy: 5", Impossible, 'No hand adds up to "Ben: 1"'),
        ("Anna: out | Ben: 537 | Cy: 5", Impossible, "worth 536"),
        ("Anna: out | Ben: 300 | Cy: 235", Impossible, '"Ben: 300" and "Cy: 235" all at once'),
        ("Anna: out | Ben: 3h 3c 3d 3s | Cy: 3", Impossible, 'leave cannot make "Cy: 3"'),
        ("Anna: out | Ben: 2 cards, 21 | Cy: 5", Impossible, "No hand adds up"),
        ("Anna: out | Ben: 30 cards | Cy: 30 cards", Impossible, "takes 60 cards"),
        ("Anna: out | Ben: Kh 3s, 14 | Cy: 5", Impossible, "come to 13"),
        ("Anna: out | Ben: Kh 3s, 3 cards | Cy: 5", Impossible, "lists 2 cards"),
        ("Anna: out | Ben: 0 cards | Cy: 5", Impossible, "empty hand"),
        ("Anna: out, Kh | Ben: 4 | Cy: 5", Impossible, "no cards left"),
        ("Anna: out, 12 | Ben: 4 | Cy: 5", Impossible, "no cards left"),
        ("Anna: out | Ben: blocked 4 | Cy: 5", Impossible, "Nobody is out in a blocked round"),
        ("Anna: blocked 0 | Ben: 4 | Cy: 5", Impossible, "empty hand"),
        ("Anna: blocked | Ben: 4 | Cy: 5", Ambiguous, "hand of Anna is missing"),
        ("Anna: out | Ben: 12 3 | Cy: 5", Ambiguous, "two numbers"),
        ("Anna: out | Ben: K K K | Cy: Kh K", Impossible, "5 cards of rank K"),
        ("Anna: out | Ben: K 3, 14 | Cy: 5", Impossible, "in K 3 come to 13"),
        ("Anna: out | Ben: A A A A | Cy: 1 card, 50", Impossible, "other hands leave"),
        ("Anna: uot", Unreadable, "Did you mean out"),
        ("Anna: ,", Unreadable, "cannot be read"),
        ("Anna: out | Ben: -5", Unreadable, '"-5"'),
    ],
)
def test_a_slip_is_refused_by_name(rules, entries, refusal, words):
    with pytest.raises(refusal, match=words):
        score(rules, entries)


@pytest.mark.parametrize("unchecked", [False, True])
def test_points_scoring_needs_every_hand(unchecked):
    with pytest.raises(Ambiguous, match="hand of Cy is missing"):
        score(POINTS, "Anna: out | Ben: 5", unchecked=unchecked)


def test_only_the_hands_that_clash_are_blamed():
    entries = "A: out | B: 2 | C: 2 | D: 40 | E: 2 | F: 2 | G: 2"
    with pytest.raises(Impossible) as refusal:
        score(POINTS, entries, "ABCDEFG")
    assert refusal.value.message.count(": 2") == 5
    assert "D: 40" not in refusal.value.message
    assert totals(game("lastcard-points", packs=2), entries, "ABCDEFG") == [0, 2, 2, 40, 2, 2, 2]


def test_two_packs_hold_a_card_twice_and_no_more():
    rules = game("lastcard-points", packs=2)
    assert totals(rules, "Anna: out | Ben: Kh | Cy: Kh") == [0, 10, 10]
    with pytest.raises(Impossible, match="the packs hold 2"):
        score(rules, "Anna: out | Ben: Kh Kh | Cy: Kh")


def test_a_check_that_runs_too_long_says_so(monkeypatch):
    entries = "Anna: out | Ben: 13 | Cy: 27"
    assert not score(POINTS, entries).warnings
    monkeypatch.setattr(penalties, "_MOST_STEPS", 1)
    assert "too many ways" in score(POINTS, entries).warnings[0]


def test_a_sheets_lone_0_among_penalties_is_out():
    scored = score(POINTS, "Anna: 12 | Ben: 0 | Cy: 27")
    assert scored == score(POINTS, "Anna: 12 | Ben: out | Cy: 27")


def test_a_sheets_lone_1_among_0s_won_the_round():
    assert score(ROUNDS, "Anna: 0 | Ben: 1 | Cy: 0") == score(ROUNDS, "Ben: out")
    assert score(ROUNDS, "Anna: 0 | Ben: out | Cy: 0") == score(ROUNDS, "Ben: 1")


@pytest.mark.parametrize(
    ("rules", "entries", "words"),
    [
        (POINTS, "Anna: 0 | Ben: 0 | Cy: 27", "Anna and Ben are out"),
        (POINTS, "Anna: out | Ben: 0 | Cy: 27", "empty hand"),
        (ROUNDS, "Anna: 1 | Ben: 1 | Cy: 0", "Anna and Ben are out"),
        (ROUNDS, "Anna: 0 | Ben: 0 | Cy: 0", "Nobody is out"),
        (ROUNDS, "Anna: 0 | Ben: 13 | Cy: 27", "use lastcard-points"),
        (ROUNDS, "Anna: 1 | Ben: 2 | Cy: 0", "a score is 1 or 0"),
    ],
)
def test_other_bare_rows_are_not_guessed_at(rules, entries, words):
    with pytest.raises(Impossible, match=words):
        score(rules, entries)


@pytest.mark.parametrize(
    ("rules", "entries", "expected", "winners"),
    [
        (POINTS, "Anna: out | Ben: 1 | Cy: Kh Kh", [0, 1, 20], [0]),
        (POINTS, "Anna: 9 | Ben: 600 | Cy: 4", [9, 600, 4], [2]),
        (ROUNDS, "Anna: 1 | Ben: 1 | Cy: 0", [1, 1, 0], [0, 1]),
        (ROUNDS, "Anna: 0 | Ben: 2", [0, 2, 0], [1]),
        (ROUNDS, "Anna: 0", [0, 0, 0], []),
        (ROUNDS, "Anna: out | Ben: 1", [1, 0, 0], [0]),
    ],
)
def test_unchecked_totals_stand(rules, entries, expected, winners):
    sides = score(rules, entries, unchecked=True).sides
    assert [side.total for side in sides] == expected
    assert [seat for seat, side in enumerate(sides) if side.facts["won"]] == winners


def test_cards_without_suits_are_stored_by_their_count_and_points():
    facts = score(POINTS, "Anna: out | Ben: K 3 | Cy: 5").sides[1].facts
    assert (facts["hand"], facts["cards"], facts["points"]) == (None, 2, 13)


def test_a_suit_that_changes_the_points_is_asked_for():
    points = {card.code: worth for card, worth in POINTS.rules.points.items()} | {"QS": 40}
    with pytest.raises(Ambiguous, match="suit of the Q"):
        score(game("lastcard-points", points=points), "Anna: out | Ben: Q 3 | Cy: 5")


@pytest.mark.parametrize("hands", ["Ben: 536", "Ben: 534", "Ben: 51 cards, 534"])
def test_the_hands_leave_two_cards_for_the_discards(hands):
    rules, entries = game("lastcard-points"), f"Anna: out | {hands}"
    with pytest.raises(Impossible, match="discards"):
        score(rules, entries, ("Anna", "Ben"))
    assert score(rules.earlier_version(), entries, ("Anna", "Ben")).sides[1].total > 533


def test_a_hand_of_over_half_a_pack_draws_a_warning():
    (warning,) = score(game("lastcard-points"), "Anna: out | Ben: 532", ("Anna", "Ben")).warnings
    assert "very unlikely" in warning


def test_a_stored_round_that_left_no_discards_still_verifies(club, monkeypatch):
    club.matches.new("Anna", "Ben", rules="lastcard-points")
    with monkeypatch.context() as as_released:
        as_released.setattr(club.matches.get(1).game, "_counts_discards", False)
        club.scoring.round("Anna: out", "Ben: 536")
    assert club.backups.verify().differences == ()
