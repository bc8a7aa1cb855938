"""What entries mean once they are read, and how a refusal explains itself."""

import pytest

from engine.cards import PACK
from scorekeeper.errors import Ambiguous, Impossible
from tests.games.xeri.rule_variants import score, totals_of

SCORING = "Ah Ad As Kh Kd Qh Qd Jh Jd 10d 10h 2c"
OTHER_SCORING = "Ac Kc Ks Qc Qs Jc Js 10c 10s"
LOW_CARDS = " ".join(card.code for card in PACK[:26])
HIGH_CARDS = " ".join(card.code for card in PACK[26:])


@pytest.mark.parametrize(
    ("texts", "totals"),
    [
        (["28 cards, 13 points, 1 xeri"], [26, 9]),
        (["28 cards, 13 points", "2 xeris, jack xeri"], [16, 49]),
        (["28 cards", "9 points"], [16, 9]),
        (["13 points", "most cards"], [13, 12]),
        (["split, 13 points"], [13, 9]),
        ([f"{SCORING}, 28 cards"], [16, 9]),
        ([SCORING, "24 cards"], [16, 9]),
        ([f"{SCORING}, split", OTHER_SCORING], [13, 9]),
        (["Ah Ad 5s"], [2, 23]),
        (["3 cards, Ah Ad Ks"], [3, 22]),
        (["0 cards"], [0, 25]),
        (["16 points, xeri", "9 points"], [26, 9]),
        (["16 points, 24 cards", "9 points"], [16, 9]),
        (["26", "9"], [26, 9]),
        (["11", "11"], [11, 11]),
        (["28 cards, 13 points, total 36"], [36, 9]),
        (["28 cards, 13 points", "total 19"], [16, 19]),
        (["28 cards, 1 xeri, total 26"], [26, 9]),
    ],
)
def test_entries_score(texts, totals):
    assert totals_of(*texts) == totals


@pytest.mark.parametrize(
    ("texts", "facts", "xeris"),
    [
        (["28 cards, 13 points, 1 xeri, 1 jack xeri"], (28, 13, 1, 1, 3), 2),
        (["most cards, 13 points"], (None, 13, 0, 0, 3), 0),
        (["26", "9"], (None, None, 1, 0, None), 1),
        (["36", "9"], (None, None, None, None, None), 0),
        (["21", "1"], (26, 21, 0, 0, 0), 0),
        (["16 points", "9 points"], (None, None, 0, 0, None), 0),
        (["16 points, 28 cards", "9 points"], (28, 13, 0, 0, 3), 0),
        (["28 cards, 13 points, total 36"], (28, 13, None, None, 3), 0),
    ],
)
def test_a_fact_is_known_when_every_possible_round_shares_it(texts, facts, xeris):
    side = score(*texts).sides[0]
    keys = ("cards", "points", "xeris", "jack_xeris", "most_cards")
    assert (side.facts, side.xeris) == (dict(zip(keys, facts, strict=True)), xeris)


@pytest.mark.parametrize(
    ("texts", "missing"),
    [
        (["13 points"], "how many cards"),
        (["13 points", "9 points"], "how many cards"),
        ([SCORING], "how many cards"),
        ([SCORING, OTHER_SCORING], "how many cards"),
        (["28 cards"], "the points"),
        (["most cards", "1 xeri"], "the points"),
        (["26"], "total for Nikos"),
        (["", "0"], "total for Maria"),
        (["28 cards, total 26"], "total for Nikos"),
    ],
)
def test_more_than_one_score_is_ambiguous_and_asks_for_the_missing_piece(texts, missing):
    with pytest.raises(Ambiguous, match=missing):
        score(*texts)


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        (["Ah 5s Ah"], "Maria lists A♥ twice"),
        (["Ah Ad 5s", "Ah, 49 cards"], "both list A♥"),
        ([LOW_CARDS, HIGH_CARDS.removesuffix(" KS")], "nor Nikos lists K♠"),
        (["53 cards, 22 points"], "the pack has 52"),
        (["30 cards, 23 points"], "the whole pack holds 22"),
        (["4 cards, Ah Ad 5s"], "counts 4 cards but lists 3"),
        (["3 points, Ah Ad 5s"], "the listed cards hold 2"),
        (["27 cards, 13 points", "26 cards"], "27 and 26 make 53"),
        (["28 cards, 13 points", "10 points"], "13 and 10 make 23"),
        (["most cards, 13 points", "most cards"], "27 or more for one side"),
        (["split, 13 points, most cards"], "a split means 26 each"),
        (["split, 16 points", "9 points"], "they should make 22"),
        (["28 cards, 13 points, 1 xeri, total 27"], "is 27, but the rest adds up to 26"),
        (["15", "12"], "15 and 12 make 27"),
        (["split, 11 points, 2 jack xeris", "jack xeri"], "Four Jacks are too few"),
        (["13 xeris", "12 xeris"], "too few cards for 25 xeris"),
        (["40 cards, Ah"], "32 is the most"),
        (["5 cards, 12 points"], "from 0 to 6"),
        (["2 cards, 1 point"], "three cards or more"),
        (["4 cards, 2 points, 1 xeri"], "Maria needs at least 5 cards"),
        (["Jh 5s 5d 6c 7c, jack xeri"], "takes two Jacks"),
        (["Jh 5s 5d 6c 7c 8c 9c, 2 xeris"], "pairs for only 1"),
        (["5s 6c 7c"], "neither to spare"),
        (["Jh Jd Js, 3 cards"], "no order of play"),
        (["28 cards, 13 points, most clubs"], "nothing for most clubs"),
        (["1", "294"], "cannot be shared out"),
    ],
)
def test_an_impossible_round_is_explained_and_quoted(texts, reason):
    with pytest.raises(Impossible, match=reason) as caught:
        score(*texts)
    assert f'"Maria: {texts[0]}'[:60] in caught.value.message


@pytest.mark.parametrize(
    ("texts", "suggestion"),
    [
        (["28 cards, 13 points", "25 cards"], "27 and 25 would fit, and so would 28 and 24."),
        (["38 cards, 13 points", "24 cards"], "28 and 24 would fit, and so would 38 and 14."),
        (["15", "12"], "13 and 12 would fit, and so would 15 and 10."),
        (["4 cards, 2 points, 1 xeri"], "with 5 cards for Maria or 0 xeris for Maria."),
        (["28 cards, 16 points, total 16"], "with total 19 for Maria or 13 points for Maria."),
        (["9 cards, Ah Ad 5s"], "with 3 cards for Maria."),
    ],
)
def test_a_refusal_offers_the_likeliest_corrections(texts, suggestion):
    with pytest.raises(Impossible, match=suggestion):
        score(*texts)


def test_who_dealt_can_decide():
    texts = ("2 xeris", "4 cards, 3 points")
    assert totals_of(*texts) == totals_of(*texts, dealer=0) == [42, 3]
    with pytest.raises(Impossible, match="when Nikos deals, only when Maria does"):
        score(*texts, dealer=1)


@pytest.mark.parametrize(
    ("texts", "warning"),
    [
        (["30 cards, 13 points, 7 xeris"], "So many xeris for Maria"),
        (["9", "96"], "So many xeris for Nikos"),
        (["0 cards"], "No cards at all for Maria"),
        (["16 cards, 16 points"], "So many points in so few cards for Maria"),
    ],
)
def test_a_very_unlikely_round_is_accepted_with_a_warning(texts, warning):
    (given,) = score(*texts).warnings
    assert given.startswith(warning)


@pytest.mark.parametrize(
    ("texts", "totals"),
    [
        (["15", "12"], [15, 12]),
        (["4 cards, 2 points, 1 xeri"], [12, 23]),
        (["28 cards, 13 points", "25 cards, 10 points, 1 xeri"], [16, 20]),
        (["28 cards, 13 points, total 20"], [20, 9]),
        (["13 points", "10 points"], [13, 10]),
        (["split, 16 points", "9 points"], [16, 9]),
        (["Jh Jd Js, 3 cards"], [3, 22]),
    ],
)
def test_unchecked_takes_each_total_as_it_stands(texts, totals):
    assert totals_of(*texts, unchecked=True) == totals


@pytest.mark.parametrize("text", ["26", "13 points", "28 cards, 30 points"])
def test_unchecked_does_not_invent_a_total(text):
    with pytest.raises(Ambiguous, match="Nikos"):
        score(text, unchecked=True)
