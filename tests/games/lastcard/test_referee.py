import pytest

from scorekeeper.errors import Ambiguous, Illegal, Impossible, NotFound, Unreadable
from scorekeeper.resources import DATA
from tests.games.lastcard.tables import facts, follow, game, totals


def check(found, **expected):
    assert {key: found[key] for key in expected} == expected


WORKED_LEGAL = [
    ("7h", "A: 7c", {"next": "B", "suit": "C"}),
    ("7h", "A: 5h", {"next": "B", "top": "5H"}),
    ("Ac", "A: 5c", {"next": "B"}),
    ("2s", "A: 6s", {"owes": 0, "A": 6, "B": 7}),
    ("2s", "A: 2d", {"next": "B", "owes": 2}),
    ("7h", "A: 5h 5c 5s", {"top": "5S", "A": 4}),
    ("3h", "A: 5h 6h 7h", {"top": "7H", "A": 4}),
    ("3h", "A: 7h 6h 5h", {"top": "5H", "A": 4}),
    ("7h", "A: As, diamonds | B: draw", {"next": "C", "top": "AS", "suit": "D"}),
    ("7h", "A: As, diamonds | B: draw | C: 9d", {"next": "D"}),
    ("7h", "A: As, diamonds | B: draw | C: Ac, clubs", {"suit": "C"}),
    ("7h", "A: Ah 2h 3h", {"next": "B", "suit": "H", "owes": 0}),
    ("7h", "A: 2h | B: 2c 2s | C: draw | D: 2d", {"C": 13, "next": "A", "owes": 2}),
    ("7h", "A: 4h | A: 6h", {"next": "B", "A": 5}),
    ("7h", "A: 4h | A: draw", {"next": "B", "A": 7}),
    ("5h", "A: 8h", {"next": "C"}),
    ("5h", "A: 8h 8c", {"next": "C"}),
    ("5h", "A: 8h 7h", {"next": "B"}),
    ("5h", "A: Kh", {"next": "D", "clockwise": False}),
    ("5h", "A: Kh Kc", {"next": "D", "clockwise": False}),
    ("3h", "holds A: 5h 6h | A: 5h", {"A": 3, "next": "B"}),
    ("3h", "holds A: 5h 6h | A: 5h 6h, last card", {"winner": "A", "finished": True}),
    ("3h", "holds A: 5h 6h | A: 5h 6h", {"A": 2, "finished": False}),
    *(
        ("7h", f"holds A: 1 | A: {card}", {"winner": "A", "next": None, "owes": 0, "B": 7})
        for card in ("2h", "4h", "As")
    ),
]
WORKED_ILLEGAL = [
    ("7h", "A: 5c", "5♣ does not go on 7♥: a play must start with a heart, a 7 or an Ace"),
    ("Ac", "A: 5h", "a club or an Ace"),
    ("7h", "A: 5c 5h", "5♣ does not go on 7♥"),
    ("3h", "A: 5h 7h", "must be consecutive"),
    ("3h", "A: 5h 6h 6c", "joins a set to a sequence"),
    ("7h", "A: As, diamonds | B: draw | C: 9s", "which named diamonds"),
    ("7h", "A: 4h | A: 6c", "must start with a heart other than A♥"),
    ("7h", "A: 4h | A: Ah", "must start with a heart other than A♥"),
]


@pytest.mark.parametrize(("top", "lines", "expected"), WORKED_LEGAL)
def test_worked_cases_that_are_legal(top, lines, expected):
    check(facts(top, lines), **expected)


@pytest.mark.parametrize(
    ("top", "lines", "rule"),
    [
        *WORKED_ILLEGAL,
        ("7h", "B: 5h", "not the turn of B. A to play"),
        ("7h", "A: 4h | A: 4c", "to go again"),
        ("7h", "A: 5h 9c", "a set is of one rank"),
        ("7h", "A: Kh Ah 2h", "high or low"),
        ("7h", "A: 2h Ah Kh", "high or low"),
        ("7h", "A: 2h | B: 5h", "while owing 2 cards"),
        ("7h", "A: 2h | B: Ac, clubs", "while owing 2 cards"),
        ("7h", "A: 2h | B: 2c 3c", "nothing else"),
        ("7h", "A: 2h | B: draw 1", "must draw 2 cards, not 1"),
        ("7h", "A: 5h, clubs", "does not let A name a suit"),
        ("7h", "A: pass", "no passing"),
        ("7h", "A: 4h | A: pass", "no passing"),
        ("7h", "A: draw, 3h", "Drawing ends the turn"),
        ("7h", "A: 7h", "among the discards"),
        ("7h", "A: 5h | B: 6h | C: 5h", "among the discards"),
        ("7h", "A: 5h 5h", "more often than the packs hold it"),
        ("7h", "holds B: 5h 9c | A: 5h", "it is with B"),
        ("7h", "holds A: 5h 6h | A: 9h", "A does not hold 9♥"),
        ("7h", "holds A: 2 | A: 5h 5c 5d", "A holds 2 cards, not 3"),
        ("7h", "holds A: 1 | A: 5h | B: 6h", "The round is over"),
    ],
)
def test_a_wrong_play_is_explained_by_its_rule_and_changes_nothing(top, lines, rule):
    before, _, wrong = lines.rpartition("|")
    referee = follow(top, before)
    report = referee.report()
    with pytest.raises(Illegal, match=rule):
        referee.read(wrong.strip())
    assert referee.report() == report


def test_the_report_has_the_promised_keys():
    assert follow("7h", "Anna: As, diamonds", players="Anna, Ben").report().facts == {
        "finished": False,
        "winner": None,
        "next": "Ben",
        "top": "AS",
        "suit": "D",
        "owes": 0,
        "clockwise": True,
        "hands": {"Anna": 6, "Ben": 7},
    }


def test_each_play_is_answered_with_the_turn_the_demand_and_the_debt():
    referee = follow("7h")
    assert referee.read("A: 8h") == [
        "A plays 8♥. B misses a turn.",
        "C to play on 8♥: a heart, an 8 or an Ace.",
    ]
    assert referee.read("C: 2h")[-1] == "D owes 2 cards: draw them, or answer with a 2."


def test_an_ace_without_a_suit_asks_for_it_and_changes_nothing():
    referee = follow("7h")
    with pytest.raises(Ambiguous, match="Which suit does A name with A♠"):
        referee.read("A: As")
    assert referee.report().facts["top"] == "7H"
    referee.read("A: As, diamonds")
    check(referee.report().facts, top="AS", suit="D", next="B")


def test_a_named_suit_ends_when_the_ace_is_covered():
    check(facts("7h", "A: As, diamonds | B: 9d 9c"), suit="C")


def test_a_named_suit_does_not_outlive_its_round():
    rules = game()
    first, second = rules.referee(), rules.referee()
    for line in ("players: A, B", "top: 7h", "holds A: 1", "A: As, diamonds"):
        first.read(line)
    check(first.report().facts, finished=True, suit=None)
    for line in ("players: A, B", "top: As"):
        second.read(line)
    with pytest.raises(Illegal):
        second.read("A: 5d")
    assert second.report().facts["suit"] == "S"


@pytest.mark.parametrize("cards", ["Qh Kh Ah, clubs", "Ah Kh Qh", "3h 2h Ah, clubs", "As 2s 3s"])
def test_the_ace_is_high_or_low(cards):
    check(facts("7h", f"A: {cards}"), A=4, next="B")


def test_only_the_unbroken_group_on_top_counts():
    check(facts("7h", "A: 3h 2h"), owes=2)
    check(facts("7h", "A: 2h 3h 3c 2c 2d", chain=True), owes=4)


def test_with_two_players_an_8_gives_a_fresh_turn_and_a_king_does_nothing():
    check(facts("5h", "A: 8h | A: 8c | A: Ad, clubs", players="A, B"), next="B")
    check(facts("5h", "A: Kh", players="A, B"), next="B", clockwise=True)


def test_skips_and_debts_follow_the_direction_of_play():
    check(facts("5h", "A: Kh | D: 8h | B: 2h"), next="A", owes=2)


def test_the_top_card_acts_after_a_missed_call():
    check(facts("7h", "holds A: 2 | A: 2h 2c"), A=2, next="B", owes=4)
    check(facts("7h", "holds A: 2 | A: 4h"), A=3, next="A")
    with pytest.raises(Ambiguous):
        follow("7h", "holds A: 2 | A: Ah As")


def test_a_call_lapses_when_its_player_draws():
    lines = "holds A: 2 | A: 5h, last card | B: draw | A: draw | B: draw | A: 6h"
    check(facts("7h", lines, players="A, B"), A=3)


def test_an_early_call_does_not_count():
    referee = follow("7h", "holds A: 3", players="A, B")
    assert "does not count" in referee.read("A: 5h, last card")[0]
    referee.read("B: draw")
    assert "did not call" in referee.read("A: 6h")[0]


ONE_TO_DRAW = "holds A: 25 | holds B: 25"


def test_drawing_the_last_card_of_the_pickup_pile_ends_the_turn():
    check(facts("7h", f"{ONE_TO_DRAW} | A: draw", players="A, B"), A=26, next="B", finished=False)


@pytest.mark.parametrize("keys", [{}, {"play_after_draw": True}])
@pytest.mark.parametrize("lines", ["A: draw | A: draw", "A: 2h | B: draw | B: draw"])
def test_nobody_draws_twice_in_a_turn(lines, keys):
    with pytest.raises(Illegal, match="not the turn"):
        follow("7h", lines, **keys)


def test_a_discard_comes_back_only_after_a_turn_over():
    referee = follow("7h", f"{ONE_TO_DRAW} | A: 5h | B: draw", players="A, B")
    with pytest.raises(Illegal, match="among the discards"):
        referee.read("A: 7h")
    assert "turned over" in referee.read("A: draw")[0]
    referee.read("B: 6h")
    referee.read("A: 7h")
    with pytest.raises(Illegal, match="among the discards"):
        referee.read("B: 5h")


def test_what_cannot_be_drawn_is_forgiven():
    lines = "holds A: 26 | holds B: 25 | A: 2h 2c | B: draw"
    check(facts("7h", lines, players="A, B"), B=27, owes=0, next="A", finished=False)


def test_a_blocked_round_with_two_lowest_hands_has_two_winners():
    referee = follow("7h", "holds A: 5h | holds B: 2c 3c | holds C: 48", players="A, B, C")
    for _ in "ABC":
        assert not referee.report().facts["finished"]
        referee.read("draw")
    check(referee.report().facts, finished=True, winner=None, winners=None)
    assert referee.report().entries[2] == "C: blocked, 48 cards"
    rest = [card.code for card in game().rules.cards if card.code not in ("7H", "5H", "2C", "3C")]
    referee.read("holds C: " + " ".join(rest))
    report = referee.report()
    check(report.facts, winner=None, winners=["A", "B"])
    assert totals(game(), "|".join(report.entries), "ABC") == [1, 1, 0]


def test_house_rule_redraw_starter():
    with pytest.raises(Illegal, match="cannot start"):
        follow("2s", redraw_starter=True)
    check(facts("Js", redraw_starter=True), top="JS")


def test_house_rule_must_play_binds_only_known_hands():
    with pytest.raises(Illegal, match="A holds 5♥, and whoever can play must"):
        follow("7h", "holds A: 9c 5h | A: draw", must_play=True)
    with pytest.raises(Illegal, match="B holds 2♣"):
        follow("7h", "holds B: 2c 9d | A: 2h | B: draw", must_play=True)
    check(facts("7h", "holds A: 9c 5c | A: draw | B: draw", must_play=True), next="C")


def test_house_rule_play_after_draw():
    check(facts("7h", "A: draw, 3h", play_after_draw=True), A=7, top="3H", next="B")
    check(facts("7h", "holds A: 1 | A: draw, 3h", play_after_draw=True), A=3)
    check(facts("7h", "A: draw, 4h | A: draw", play_after_draw=True), A=8, next="B")


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("A: draw, 3c", "does not go on"),
        ("A: draw, 5h 6h", "only the card just drawn"),
        ("holds A: 3h 9c | A: draw, 3h", "only the card just drawn"),
        ("A: 2h | B: draw, 3h", "penalty"),
        ("A: Qh | A: draw, 3h", "penalty"),
    ],
)
def test_play_after_draw_has_limits(lines, rule):
    with pytest.raises(Illegal, match=rule):
        follow("7h", lines, preset="blackjack", play_after_draw=True)


def test_house_rule_four_no_pickup():
    check(facts("7h", "A: 4h | A: pass", four_no_pickup=True), A=6, next="B")
    with pytest.raises(Illegal, match="Write pass"):
        follow("7h", "A: 4h | A: draw", four_no_pickup=True)


def test_house_rule_kings_cumulative():
    check(facts("5h", "A: Kh Kc", kings_cumulative=True), next="B", clockwise=True)
    check(facts("5h", "A: Kh Kc Kd", kings_cumulative=True), next="D")


def test_house_rule_chain():
    check(facts("3h", "A: 5h 6h 6c", chain=True), top="6C")
    check(facts("3h", "A: 5h 6h 6c 7c", chain=True), A=3)
    with pytest.raises(Illegal, match="high or low"):
        follow("3h", "A: Kh Ah 2h 2c", chain=True)


def test_two_packs_hold_each_card_twice():
    check(facts("7h", "A: 7h | B: 5h 5h", packs=2), next="C")
    with pytest.raises(Illegal, match="among the discards"):
        follow("7h", "A: 7h | B: 7h", packs=2)
    with pytest.raises(Illegal, match="only up or only down"):
        follow("7h", "A: 5h 6h 5h", packs=2)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("A: Jc", {"next": "B", "owes": 5}),
        ("A: Jc | B: Js | C: draw", {"C": 17, "owes": 0}),
        ("A: Jc | B: Jh", {"next": "C", "owes": 0}),
        ("A: Jc | B: Js Jd", {"owes": 0}),
        ("A: Jc | B: Jd Js", {"owes": 5}),
        ("A: Qc", {"next": "A"}),
        ("A: Qc | A: 5d", {"next": "B", "top": "5D"}),
        ("A: Qc | A: draw", {"next": "B", "A": 7}),
        ("holds A: 1 | A: Qc", {"winner": "A"}),
    ],
)
def test_blackjack_powers(lines, expected):
    check(facts("7c", lines, preset="blackjack"), **expected)


@pytest.mark.parametrize("lines", ["A: Jc | B: 2c", "A: 2c | B: Jc", "A: 2c 2h | B: Jh"])
def test_jacks_and_2s_do_not_mix(lines):
    with pytest.raises(Illegal, match="while owing"):
        follow("7c", lines, preset="blackjack")


def test_powers_are_data():
    powers = {"7": "skip", "9H": "draw 3", "J": "wild"}
    check(facts("5h", "A: 2h | B: 7h | D: 9h", powers=powers), next="A", owes=3)
    check(facts("5h", "A: Jc, spades", powers=powers), suit="S")


def test_a_record_in_greek():
    referee = game(four_no_pickup=True).referee()
    for line in (
        "Παίκτες: Μαρία, Νίκος",
        "πάνω: 7 κούπα",
        "κρατάει Μαρία: 3 φύλλα",
        "ΜΑΡΙΑ: 4 κούπα",
        "Μαρία: πάσο",
        "Νίκος: τραβάω",
        "Μαρία: άσσος μπαστούνι, καρό, τελευταίο φύλλο",
    ):
        referee.read(line)
    check(referee.report().facts, suit="D", hands={"Μαρία": 1, "Νίκος": 8})


def test_players_may_share_a_name_with_the_words_of_the_record():
    check(facts("7h", "Top: 5h | Holds Top: 6h", players="Top, Holds Top"), top="6H")


def test_a_large_hand_may_come_before_the_small_one_that_makes_room():
    check(facts("7h", "holds A: 49 | holds B: 2", players="A, B"), A=49, B=2)
    with pytest.raises(Impossible, match="takes 57 cards"):
        follow("7h", "holds A: 49", players="A, B").report()


@pytest.mark.parametrize(
    ("lines", "refusal", "words"),
    [
        ("top: 7h", Unreadable, "Name the players"),
        ("players: A B", Unreadable, "commas"),
        ("players: Anna, ANNA", Impossible, "twice"),
        ("players: A+B, C+D", Impossible, "partnership"),
        ("players: A, B, C, D, E, F, G, H", Impossible, "packs = 2"),
        ("players: A, B|A: 5h", Unreadable, "top: 7h"),
        ("players: A, B|top: 7h 8h", Unreadable, "not one card"),
        ("players: A, B|top: 7h|top: 8h", Unreadable, "second time"),
        ("players: A, B|top: 7h|holds A: 0", Impossible, "no cards"),
        ("players: A, B|top: 7h|holds A: 60", Impossible, "played with 52"),
        ("players: A, B|top: 7h|holds A: 7h", Impossible, "among the discards"),
        ("players: A, B|top: 7h|holds A: 5h|holds B: 5h", Impossible, "with A"),
        ("players: A, B|top: 7h|A: 5h|holds A: 3", Impossible, "holds 6 cards, not 3"),
        ("players: A, B|top: 7h|Zoe: 5h", NotFound, "not at this table"),
        ("players: A, B|top: 7h|A: drow", Unreadable, "Did you mean draw"),
        ("players: A, B|top: 7h|A:", Unreadable, "a move after it"),
        ("players: A, B|top: 7h|A: last card", Unreadable, "names no card"),
    ],
)
def test_a_faulty_record_is_refused(lines, refusal, words):
    *good, bad = lines.split("|")
    referee = game().referee()
    for line in good:
        referee.read(line)
    with pytest.raises(refusal, match=words):
        referee.read(bad)


def test_there_is_no_report_before_the_scene_is_set():
    with pytest.raises(Unreadable, match="has not begun"):
        game().referee().report()


def test_a_finished_round_gives_entries_as_far_as_they_are_known():
    referee = follow("7h", "holds A: 1 | holds B: Kh 3s", players="A, B, C")
    assert not referee.report().entries
    referee.read("A: 5h")
    assert referee.report().entries == ["A: out", "B: KH 3S", "C: 7 cards"]
    entries = "|".join(referee.report().entries)
    assert totals(game(), entries, "ABC") == [1, 0, 0]
    with pytest.raises(Ambiguous, match="hand of C is missing"):
        totals(game("lastcard-points"), entries, "ABC")


def test_the_sample_record_can_be_scored_by_points():
    rules = game("lastcard-points")
    referee = rules.referee()
    for line in (DATA / "examples" / "lastcard-round.txt").read_text("utf-8").splitlines():
        if text := line.partition("#")[0].strip():
            referee.read(text)
    assert totals(rules, "|".join(referee.report().entries)) == [46, 0, 53]
