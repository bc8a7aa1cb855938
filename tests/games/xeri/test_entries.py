import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.capture.claims import SideClaim
from scorekeeper.errors import Ambiguous, Impossible, OverLimit, Refusal, Unreadable
from scorekeeper.games.capture.entries import read_entry
from tests.engine.xeri.small_packs import cards
from tests.games.xeri.rule_variants import totals_of

USUAL = SideClaim(cards=28, points=13, xeris=1)


def listing(text, **items):
    return SideClaim(listed=tuple(cards(text)), **items)


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("28 cards, 13 points, 1 xeri", USUAL),
        ("XERI 13 Points 28 CARDS", USUAL),
        ("28cards 13pts 1xeri", USUAL),
        ("28 cards with 13 points and a xeri.", USUAL),
        ("xeris 1 cards 28 points 13", USUAL),
        ("28 χαρτιά, 13 πόντοι, 1 ξερή", USUAL),
        ("28 ΦΥΛΛΑ 13 ΠΟΝΤΟΥΣ ΚΑΙ ΜΙΑ ΞΕΡΗ", USUAL),
        ("28 xartia 13 pontoi kseri", USUAL),
        ("0 cards, 0 points, no xeris", SideClaim(0, 0, 0)),
        ("most cards", SideClaim(most_cards=True)),
        ("τα περισσότερα χαρτιά", SideClaim(most_cards=True)),
        ("split", SideClaim(split=True)),
        ("κομμένα", SideClaim(split=True)),
        ("most clubs 2 points", SideClaim(points=2, most_clubs=True)),
        ("2 xeris 1 jack xeri", SideClaim(xeris=2, jack_xeris=1)),
        ("jack xeri", SideClaim(jack_xeris=1)),
        ("two jack-xeris", SideClaim(jack_xeris=2)),
        ("2 ξερές, ξερή με βαλέ", SideClaim(xeris=2, jack_xeris=1)),
        ("2 kseres me vale", SideClaim(jack_xeris=2)),
        ("jack of hearts, xeri", listing("JH", xeris=1)),
        ("jack of hearts xeri", listing("JH", xeris=1)),
        ("xeri jack of hearts", listing("JH", xeris=1)),
        ("Ah 10d K♠ d7 Tc", listing("AH 10D KS 7D 10C")),
        ("ten of diamonds, good two, ντάμα κούπα", listing("10D 2C QH")),
        ("2 spathi 2 xeris", listing("2C", xeris=2)),
        ("10 ♦ 10 cards", listing("10D", cards=10)),
        ("26", SideClaim(total=26)),
        ("total 26", SideClaim(total=26)),
        ("σύνολο 26 πόντοι", SideClaim(total=26)),
        ("26 total 28 cards", SideClaim(cards=28, total=26)),
        ("xeri 26", SideClaim(xeris=1, total=26)),
        ("cards 28, points 13, xeri 1", USUAL),
        ("ξερή 2", SideClaim(xeris=2)),
        ("xeri 2 spathi", listing("2C", xeris=1)),
        ("μπάζα 20 κάρτες", SideClaim(cards=20)),
        ("28 cards, 28 cards", SideClaim(cards=28)),
    ],
)
def test_items_come_in_any_order_and_either_language(text, entry):
    assert read_entry(text) == entry


@pytest.mark.parametrize(
    ("text", "refusal", "words"),
    [
        ("28 crads", Unreadable, "Did you mean cards?"),
        ("13 pionts", Unreadable, "Did you mean points?"),
        ("1 xeri, xeri", Ambiguous, '"2 xeris"'),
        ("1 jack xeri, 1 jack xeri", Ambiguous, '"2 jack xeris"'),
        ("-3 points", Unreadable, '"-3"'),
        ("2.5 points", Unreadable, '"2.5"'),
        ("11h", Unreadable, '"11h"'),
        ("2 c", Unreadable, '"c"'),
        ("28 cards, points", Unreadable, "needs its number"),
        ("xeris 28 cards", Unreadable, "needs its number"),
        (", and", Unreadable, "does not say what was taken"),
        ("28 13", Ambiguous, "what its numbers count"),
        ("2σ", Ambiguous, "♣ or ♠"),
        ("xeri, xeri", Ambiguous, '"2 xeris"'),
        ("28 cards, 27 cards", Impossible, "both 28 cards and 27 cards"),
        ("total 26, 27", Impossible, "both total 26 and total 27"),
        ("28 cards, 27 cards, huh", Unreadable, '"huh"'),
        ("9" * 30 + " cards", OverLimit, "larger than"),
    ],
)
def test_a_refusal_has_the_right_code_and_says_why(text, refusal, words):
    with pytest.raises(refusal) as caught:
        read_entry(text)
    assert words in caught.value.message


VOCABULARY = "0 1 2 3 13 26 28 52 99 cards points xeri xeris jack total most split clubs , Ah 2c Js"
JUMBLE = st.lists(st.sampled_from(VOCABULARY.split()) | st.text(max_size=3), max_size=7).map(
    " ".join
)


@given(JUMBLE, JUMBLE, st.sampled_from(["xeri", "kontsina"]), st.booleans())
def test_any_text_gets_a_score_or_a_refusal(ours, theirs, rules, unchecked):
    try:
        answer = totals_of(ours, theirs, rules=rules, unchecked=unchecked)
    except Refusal as refusal:
        answer = refusal.message
    assert answer
