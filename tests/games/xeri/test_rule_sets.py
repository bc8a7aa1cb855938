"""Presets, house rules, and what the game tells the rest of the program under them."""

import pytest

from engine.cards import CARD_BY_CODE
from scorekeeper.errors import Ambiguous, Impossible, NotFound, Unreadable
from scorekeeper.games.interface import PastRound, RoundEntries, Turn
from scorekeeper.games.rule_sets import load_rules
from scorekeeper.games.xeri import samples
from scorekeeper.i18n import LANGUAGES, using_language
from scorekeeper.notation.entries import by_side, read_entries
from tests.games.xeri.rule_variants import (
    EVERY_RULE_SET,
    NAMES,
    claim,
    game_called,
    score,
    totals_of,
    with_keys,
)


@pytest.fixture
def house(tmp_path):
    def load(text):
        path = tmp_path / "house.toml"
        path.write_text(f'extends = "xeri"\n{text}\n', encoding="utf-8")
        return load_rules(str(path))

    return load


@pytest.mark.parametrize(
    ("name", "family", "target", "round_points"),
    [
        ("xeri", "xeri", 151, 25),
        ("xeri-16", "xeri", 151, 16),
        ("pisti", "pisti", 151, 16),
        ("diloti", "diloti", 61, 11),
        ("kontsina", "kontsina", None, 5),
    ],
)
def test_presets(name, family, target, round_points):
    rules = load_rules(name)
    assert (rules.family, rules.game.terms.target) == (family, target)
    assert rules.game.rules.round_points == round_points


def test_a_card_overrides_its_rank_in_any_spelling(house):
    rules = house('target = 101\n[points]\n"2c" = 0\n"2♠" = 1\n10 = 0\nk = 4')
    worth = rules.game.rules.pack.worth
    found = [worth.get(CARD_BY_CODE[code]) for code in ("2C", "2S", "10D", "10H", "KH")]
    assert found == [0, 1, 2, 0, 4]
    assert (rules.family, rules.game.terms.target) == ("xeri", 101)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("last_card_xery = false", ["last_card_xery", "Did you mean last_card_xeri?"]),
        ("taget = 101", ["taget", "Did you mean target?"]),
        ('last_card_xeri = "flase"', ["last_card_xeri", "Did you mean false?"]),
        ("hand_size = 5", ["hand_size", "4 or 6"]),
        ('xeri = "ten"', ["xeri", "whole number"]),
        ("target = -1", ["target", "whole number"]),
        ("most_clubs = 1", ["most_clubs", "capture_by_sums"]),
        ("points = 3", ["points", "[points]"]),
        ("[points]\n10DD = 2", ["points.10DD", "Did you mean 10D?"]),
        ('[points]\n"2C 2S" = 2', ["points.2C 2S"]),
        ("[points]\nA = 1.5", ["points.A", "whole number"]),
        ("[points]\nA = 101", ["points.A", "from 0 to 100"]),
    ],
)
def test_a_mistyped_key_or_value_is_named_with_the_nearest_right_one(house, text, words):
    with pytest.raises(Unreadable) as caught:
        house(text)
    assert all(word in caught.value.message for word in words), caught.value.message


@pytest.mark.parametrize(
    ("texts", "keys"),
    [
        (["21 xeris", "5 cards, 1 point, 1 xeri"], {"last_card_xeri": False}),
        (["Jh Jd 5s 6s 7s, 1 xeri"], {"jack_on_any_xeri": True}),
    ],
)
def test_a_house_rule_changes_what_is_possible(texts, keys):
    def accepts(game):
        try:
            return bool(game.score(claim(*texts, dealer=1)))
        except Impossible:
            return False

    assert accepts(with_keys(**keys)) != accepts(game_called("xeri"))


def test_a_shown_bottom_card_rules_out_a_last_hand_of_jacks_unless_a_partner_helps():
    texts = {0: "18 xeris", 1: "Jc Jd Jh Js 3c 4c 5c 6c 7c, 3 xeris"}
    game = game_called("bottom shown")
    assert with_keys(hand_size=4, jack_on_any_xeri=True).score(RoundEntries(NAMES, texts, 1))
    assert len(game.prove(RoundEntries(["A+B", "C+D"], texts, 1)).facts["plays"]) == 48
    with pytest.raises(Impossible):
        game.score(RoundEntries(NAMES, texts, 1))


def test_a_diloti_xeri_needs_two_cards_and_no_jack():
    assert totals_of("2 cards, 1 point, 1 xeri", rules="diloti") == [11, 10]
    with pytest.raises(Impossible, match="at least 4 cards"):
        score("2 cards, 1 point, 2 xeris", rules="diloti")
    with pytest.raises(Impossible, match="no Jack xeri"):
        score("28 cards, 4 points, jack xeri", rules="diloti")


def test_kontsina_needs_to_know_who_has_most_clubs():
    maria, nikos = score("28 cards, 1 point", "most clubs", rules="kontsina").sides
    assert (maria.total, nikos.total, nikos.facts["most_clubs"]) == (3, 2, 1)
    with pytest.raises(Ambiguous, match="most clubs"):
        score("28 cards, 1 point", rules="kontsina")
    with pytest.raises(Impossible):
        score("6 cards, 1 point, most clubs", rules="kontsina")
    with pytest.raises(Impossible, match="no xeris"):
        score("28 cards, 1 point, most clubs, xeri", rules="kontsina")


def test_a_game_of_sums_with_jack_xeris_has_no_referee_proof_or_sample():
    game = with_keys(capture_by_sums=True)
    assert [side.total for side in game.score(claim("2 cards, 2 points, jack xeri")).sides] == [
        22,
        23,
    ]
    assert game.sample_rounds(2) == ()
    assert "Only the counts and sums" in dict(game.explain())["Checked"]
    for ask in (game.referee, lambda: game.prove(claim("0 cards"))):
        with pytest.raises(NotFound, match="by sums"):
            ask()


@pytest.mark.parametrize("name", EVERY_RULE_SET)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_examples_are_accepted_and_agree(name, language):
    game, totals = game_called(name), set()
    with using_language(language):
        for example in game.examples(NAMES):
            texts = by_side(read_entries([example]), [(name,) for name in NAMES])
            totals.add(tuple(side.total for side in game.score(RoundEntries(NAMES, texts)).sides))
    assert len(totals) == 1


def test_the_explanation_follows_the_rules():
    xeri, pisti = (" ".join(dict(game_called(n).explain()).values()) for n in ("xeri", "pisti"))
    assert all(words in xeri for words in ("2 points each: 10♦", "holds 22", "151", "or a pair"))
    assert all(words in pisti for words in ("3 points each: 10♦", "4 cards", "makes no xeri"))
    assert "makes no xeri" not in xeri


def test_columns_show_the_breakdown():
    sides = score("28 cards, 13 points, 1 xeri, 1 jack xeri").sides
    columns = game_called("xeri").columns()
    assert {column.heading: [column.value(side.facts) for side in sides] for column in columns} == {
        "Cards": [28, 24],
        "Card points": [13, 9],
        "Most cards": [3, None],
        "Xeris": [30, None],
    }


@pytest.mark.parametrize(
    ("last", "first_dealer", "turn"),
    [
        (None, None, Turn()),
        (None, 1, Turn(dealer=1, starter=0)),
        (PastRound({}, 1), 1, Turn(dealer=0, starter=1)),
        (PastRound({}, 0), None, Turn(dealer=1, starter=0)),
        (PastRound({}, None), None, Turn()),
    ],
)
def test_the_deal_alternates_and_the_other_side_leads(last, first_dealer, turn):
    assert game_called("xeri").next_turn([0, 1], last, first_dealer) == turn


def test_there_are_two_sides():
    with pytest.raises(Impossible, match="two sides, not 3"):
        game_called("xeri").check_sides([("Maria",), ("Nikos",), ("Eleni",)])


def test_the_shipped_samples_are_what_the_bots_play():
    assert samples.SHIPPED.read_text(encoding="utf-8") == samples.shipped_text()


def test_only_rules_that_change_a_round_need_a_sample_of_their_own():
    assert len(with_keys(target=101).sample_rounds(2)) == 2000
    assert len(game_called("pisti").sample_rounds(2)) == 2000
    sample = with_keys(xeri=0, jack_xeri=0).sample_rounds(2)
    assert {sum(totals) for totals in sample} == {22, 25}
