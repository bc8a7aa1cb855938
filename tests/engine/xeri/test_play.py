from random import Random

import pytest

from engine.cards import PACK, Rank
from engine.xeri.bots import careless, eager, play_round, simulate_scores
from engine.xeri.play import DealtRound, Effect, Foul, IllegalCard, Round, deal
from tests.engine.xeri.small_packs import XERI, cards, small_rules

TABLE = "3C 9H 5S KD"


def after(plays, table=TABLE, rules=XERI, seats=2, bottom=None):
    game = Round(rules, seats, cards(table), bottom and cards(bottom)[0])
    for card in cards(plays):
        game.play(card)
    return game


def foul_of(*arguments, **options):
    with pytest.raises(IllegalCard) as caught:
        after(*arguments, **options)
    return caught.value.foul


@pytest.mark.parametrize(
    ("plays", "effect", "captured"),
    [
        ("KH", Effect.CAPTURE, 5),
        ("JH", Effect.CAPTURE, 5),
        ("5H", Effect.STAYS, 0),
        ("KH JC", Effect.STAYS, 0),
        ("KH 7C 7D", Effect.XERI, 2),
        ("KH JC JD", Effect.JACK_XERI, 2),
        ("KH 7C JD", Effect.CAPTURE, 2),
        ("KH 2C 7C 7D", Effect.CAPTURE, 3),
        ("KH JC 7C", Effect.STAYS, 0),
    ],
)
def test_a_match_or_a_jack_captures_and_a_lone_match_is_a_xeri(plays, effect, captured):
    assert after(plays).plays[-1][2:] == (effect, captured)


def test_a_jack_on_any_lone_card_is_a_plain_xeri_by_house_rule():
    game = after("KH 7C JD JC JH", rules=XERI._replace(jack_on_any_xeri=True))
    assert game.result()[0][2:4] == (1, 1)


def test_the_cards_of_a_xeri_keep_their_points():
    assert after("KH 10D 10C").result()[0] == (7, 5, 1, 0, 0, 0, 15)


@pytest.mark.parametrize(
    ("table", "foul"),
    [
        ("3C 9H 5S JD", Foul.JACK_ON_TOP),
        ("3C 9H KS KD", Foul.PAIR_ON_TOP),
        ("3C 9H 3C KD", Foul.ALREADY_OUT),
    ],
)
def test_an_opening_pile_can_force_a_new_deal(table, foul):
    assert foul_of("", table) is foul


def test_jacks_and_pairs_deeper_in_the_opening_pile_stay():
    assert after("KH", "JC JH KS 5D").table == cards("JC JH KS 5D KH")


def test_a_pair_may_open_where_the_rules_say_so():
    game = after("KH", "3C 9H KS KD", XERI._replace(redeal_on_pair=False))
    assert len(game.piles[0]) == 5


def test_partners_share_a_pile():
    game = after("KH 7C 7D", seats=4)
    assert [play.seat for play in game.plays] == [0, 1, 2]
    assert (len(game.piles[0]), game.piles[1]) == (7, [])


def test_the_last_side_to_capture_takes_what_is_left():
    game = after("JS 10C 10D 2D 10H 2H 10S 2S", "JC JD JH 2C", small_rules(12))
    assert (len(game.piles[0]), game.leftover, game.table) == (12, 5, [])


@pytest.mark.parametrize(("counts", "xeris"), [(True, 2), (False, 1)])
def test_the_very_last_card_makes_a_xeri_unless_the_rules_deny_it(counts, xeris):
    rules = small_rules(12, last_card_xeri=counts)
    game = after("10C 10S JC JD 2D 2H 10D 10H", "JS 2S JH 2C", rules)
    assert game.result()[1][2:4] == (xeris, 1)


def test_nobody_has_most_cards_on_a_split():
    assert [XERI.side_result(count, 11, 0, 0).total for count in (25, 26, 27)] == [11, 11, 14]


@pytest.mark.parametrize("card", ["KD", "7C"])
def test_a_card_comes_out_once_and_a_foul_changes_nothing(card):
    game = after("7C")
    assert game.fault(*cards(card)).foul is Foul.ALREADY_OUT
    with pytest.raises(IllegalCard):
        game.play(*cards(card))
    assert (game.order, game.seat, len(game.table)) == (cards("7C"), 1, 5)


def test_nothing_is_played_after_the_last_card():
    assert play_round(XERI, Random(1)).fault(PACK[0]).foul is Foul.ROUND_OVER


def test_a_player_plays_from_their_own_hand():
    game = deal(XERI, 2, Random(1))
    assert game.fault(game.hands[1][0]).foul is Foul.NOT_IN_HAND
    assert game.fault(game.hands[0][0]) is None


def test_the_bottom_card_is_the_dealers_in_the_last_deal():
    rules = small_rules(16, show_bottom_card=True, hand_size=4)
    options = {"table": "JC JD JH 2C", "rules": rules, "bottom": "5H"}
    assert foul_of("2D 5H", **options) is Foul.BOTTOM_IS_DEALERS
    assert foul_of("2D 2H 2S 5C 5H", **options) is Foul.BOTTOM_IS_DEALERS
    assert after("2D 2H 2S 5C 5D 5H", **options).plays[-1].seat == 1


def test_a_shown_bottom_card_is_no_jack_and_is_not_on_the_table():
    rules = XERI._replace(show_bottom_card=True)
    assert foul_of("", rules=rules, bottom="JH") is Foul.JACK_AT_BOTTOM
    assert foul_of("", rules=rules, bottom="KD") is Foul.ALREADY_OUT


def test_a_dealer_who_holds_the_shown_card_cannot_end_on_four_jacks():
    rules = small_rules(12, show_bottom_card=True, hand_size=4)
    plays = "2H JC 2S JD 10H JH 10S JS"
    assert foul_of(plays, "2C 10C 2D 10D", rules) is Foul.LAST_HAND_ALL_JACKS


@pytest.mark.parametrize(("seats", "hand_size"), [(2, 6), (2, 4), (4, 6), (4, 4)])
def test_hands_are_dealt_again_when_empty_and_the_dealer_gets_the_bottom_card(seats, hand_size):
    rules, random = XERI._replace(hand_size=hand_size, show_bottom_card=True), Random(seats)
    game = DealtRound(rules, seats, [*PACK[1:], PACK[0]])
    while not game.finished:
        if len(game.plays) % (seats * hand_size) == 0:
            assert [len(hand) for hand in game.hands] == [hand_size] * seats
        game.play(careless(game, random))
    assert next(play.seat for play in game.plays if play.card == PACK[0]) == seats - 1


@pytest.mark.parametrize("seats", [2, 4])
def test_a_round_shares_out_52_cards_and_25_points_or_22_on_a_split(seats):
    random = Random(seats)
    for _ in range(300):
        game = play_round(XERI, random, seats, (eager, careless))
        assert game.opening[-1].rank not in (Rank.JACK, game.opening[-2].rank)
        assert sorted(game.piles[0] + game.piles[1]) == sorted(PACK)
        plain = sum(take.total - 10 * take.xeris - 20 * take.jack_xeris for take in game.result())
        assert plain == (22 if len(game.piles[0]) == 26 else 25)


def test_simulated_scores_repeat_and_favour_neither_side():
    scores = simulate_scores(XERI, 40)
    assert scores == simulate_scores(XERI, 40)
    assert scores == sorted(score[::-1] for score in scores)
