"""A round as players count it: tallies, cards without suits, sums, and clubs."""

import pytest

from scorekeeper.errors import Ambiguous, Impossible, Unreadable
from tests.games.sums.rule_variants import KONTSINA_AS_FIRST_STORED
from tests.games.xeri.rule_variants import claim, score, totals_of, with_keys

REST = "2 aces, 7 faces, 2 tens, good ten, good two"


@pytest.mark.parametrize(
    "text",
    [
        f"the cards, {REST}, 1 xeri",
        f"has the cards, {REST}, xeri",
        f"we have the cards and a xeri, {REST}",
        f"more cards {REST} xeri",
        f"τα χαρτιά, {REST}, ξερή",
        "the cards, two aces, seven pictures, two tens, the good ten, the good two, a xeri",
        "the cards, 2 aces, 7 face cards, 2 tens, 10d, 2c, xeri",
        "the cards, aces 2, kings 3, queens 4, tens 2, good ten, good two, xeri",
        "the cards, 2 aces + 7 faces + 2 tens + good ten + good two + xeri",
        "the cards, 3 aces, 7 faces, 4 jacks, Kh, good ten, good two, xeri",
        "the cards, an ace, 1 king, 3 queens, 3 jacks, 4 tens, xeri",
        "πήρε τα χαρτιά, 2 άσσους, 7 φιγούρες, 2 δεκάρια, το καλό δέκα, δύο το καλό, μία ξερή",
        "ta xartia 2 assoi 7 figoures 2 dekaria kalo deka kalo dyo kseri",
        "the cards, A A K K Q Q J J J 10 10, good ten, good two, xeri",
        "the cards, good ten, good two, AA KKQQJJJ 10 10 xeri",
        "the cards, A Ah K K Q Q J J J 10 10 10d 2c, xeri",
        "A A most cards, 7 faces, 2 tens, good ten, good two, xeri",
        "the cards, 4 aces, 7 faces, 10 10, xeri",
        f"28 cards, {REST}, 13 points, 1 xeri, 13+3+10",
        "the cards, 10+3 points, xeri",
        "πήραμε τα φύλλα, 2 άσους, 7 φιγούρες, 2 δεκάρια, το δέκα το καλό, το δύο το καλό, ξερή",
        "τα πολλά, όλους τους άσους, 7 φιγούρες, 2 δεκάρια, ξερή",
        "took the cards, all 4 aces, all the jacks, all kings, 1 ten, xeri",
    ],
)
def test_each_way_of_counting_scores_26_and_9(text):
    assert totals_of(text) == [26, 9]


@pytest.mark.parametrize(
    ("texts", "rules", "totals"),
    [
        ([f"fewer cards, {REST}"], "xeri", [13, 12]),
        ([REST, "fewer cards"], "xeri", [16, 9]),
        ([f"τα χαρτιά κομμένα, {REST}"], "xeri", [13, 9]),
        (["fewer cards, no aces"], "xeri", [0, 25]),
        (["fewer cards, 1 ace, good ten"], "xeri", [3, 22]),
        (["A 5 5 K J 7"], "xeri", [3, 22]),
        (["13+3+10", "9"], "xeri", [26, 9]),
        (["13 + 3 + 10 = 26", "total 4+5"], "xeri", [26, 9]),
        (["the cards, 2 aces, 7 faces, 2 jacks, 2 tens, good ten"], "xeri-16", [10, 6]),
        (["the cards, good ten, 8 clubs"], "kontsina", [4, 1]),
        (["the cards, good ten, clubs 8"], "kontsina", [4, 1]),
        (["the cards, good ten, clubs 2"], "kontsina", [3, 2]),
        (["fewer cards, good two, 11 clubs"], "kontsina", [2, 3]),
        (["τα χαρτιά, καλό δέκα, 8 σπαθιά", "5 σπαθιά"], "kontsina", [4, 1]),
        (["good ten, 10 clubs"], "kontsina", [1, 4]),  # These two cards are the whole pile.
        (["diamonds 10, clubs 8, hearts 8"], "kontsina", [1, 4]),
    ],
)
def test_entries_score(texts, rules, totals):
    assert totals_of(*texts, rules=rules) == totals


def test_a_tally_stores_the_facts_that_it_tells():
    facts = score(f"the cards, {REST}, 1 xeri").sides[0].facts
    assert facts == {"cards": None, "points": 13, "xeris": 1, "jack_xeris": 0, "most_cards": 3}


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        (["the cards, 5 aces"], "cannot have 5 aces: the pack has 4"),
        (["the cards, A A A A A"], "cannot have 5 aces"),
        (["the cards, 13 faces"], "cannot have 13 faces: the pack has 12"),
        (["the cards, 0 tens, good ten"], "counts 0 tens, which does not agree"),
        (["the cards, 3 faces, 4 kings"], "counts 3 faces, which does not agree"),
        (["the cards, 2 aces", "1 ace"], "counts 2 aces, so Nikos must have 2 aces"),
        (["the cards, 2 aces, 14 points"], "the listed cards hold 2"),
        (["5 cards, 7 faces"], "counts 5 cards but lists 7"),
        (["34 cards, 2 aces"], "33 is the most"),
        (["the cards, 2 aces, 1 jack, jack xeri"], "takes two Jacks"),
        (["the cards, 1 face, jack xeri"], "takes two Jacks"),
        (["the cards, 11 faces", "jack xeri"], "takes two Jacks"),
        (["fewer cards, 2 aces", "fewer cards"], "counts of cards disagree"),
        (["13+3+10 = 25", "9"], "both total 26 and total 25"),
        (["A K 7"], "neither to spare"),
    ],
)
def test_the_check_uses_all_that_a_tally_tells(texts, reason):
    with pytest.raises(Impossible, match=reason):
        score(*texts)


@pytest.mark.parametrize(
    "texts",
    [
        ["the cards, good ten, clubs 14"],
        ["the cards, good ten, clubs 6, most clubs"],
        ["the cards, good ten, clubs 8", "clubs 8"],
    ],
)
def test_counts_of_clubs_must_agree(texts):
    with pytest.raises(Impossible, match="counts of clubs"):
        score(*texts, rules="kontsina")


@pytest.mark.parametrize(
    ("text", "rules", "words"),
    [
        (REST, "xeri", "how many cards"),
        ("the cards, 7 faces", "xeri-16", "Kings, Queens and Jacks apart"),
        ("the cards, A K 2", "xeri", "what its 2 is"),
        ("the cards, 3 A, 4 K", "xeri", "what its 3 is"),
        ("the cards, A K J xeri", "xeri", "comma before the xeris"),
        ("the cards, K A xeri", "xeri", "comma before the xeris"),
        ("the cards, 2 aces 2 jacks xeri", "xeri", "comma before the xeris"),
        ("the cards, 2 aces, A", "xeri", "both 2 aces and A"),
        ("good ten, clubs 8", "kontsina", "how many cards"),
    ],
)
def test_what_could_be_read_two_ways_is_ambiguous(text, rules, words):
    with pytest.raises(Ambiguous, match=words):
        score(text, rules=rules)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("2 acse", "Did you mean aces"),
        ("7 φιγουρεζ", "Did you mean φιγούρες"),
        ("2 axes, 1 race", "Write it like"),
        ("28 carrots", "Write it like"),
        ("good", "Write it like"),
    ],
)
def test_only_a_close_word_is_suggested(text, advice):
    with pytest.raises(Unreadable, match=advice):
        score(text)


def test_a_stored_round_can_still_read_clubs_8_as_a_card():
    earlier = with_keys(**KONTSINA_AS_FIRST_STORED).earlier_version()
    assert [side.total for side in earlier.score(claim("good ten, clubs 8")).sides] == [1, 4]


def test_an_unchecked_tally_is_added_up_as_it_stands():
    assert totals_of("fewer cards, 2 aces, 1 jack, jack xeri", unchecked=True) == [23, 22]
