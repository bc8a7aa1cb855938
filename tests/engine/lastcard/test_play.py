"""What only a real deal shows. The rules of play are held by the referee's tests."""

from random import Random

import pytest

from engine.cards import CARD_BY_CODE, PACK
from engine.lastcard.bots import Bot
from engine.lastcard.fouls import NotEnoughCards, PowerCardStarts
from engine.lastcard.moves import Draw, Play
from engine.lastcard.play import allows, make_move
from engine.lastcard.position import Position, deal
from engine.lastcard.rules import Effect, Power
from tests.games.lastcard.tables import game


def cards(codes):
    return tuple(CARD_BY_CODE[code] for code in codes.split())


def real(hands, pickup, discards, **house):
    piles = tuple(map(cards, hands))
    return Position(game(**house).rules, piles, cards(pickup), cards(discards), sees_pickup=True)


def test_a_deal_is_seven_each_and_a_starter():
    position = deal(game().rules, 7, Random(1))
    assert [len(hand) for hand in position.hands] == [7] * 7
    assert (len(position.pickup), len(position.discards)) == (2, 1)
    with pytest.raises(NotEnoughCards):
        deal(game().rules, 8, Random(1))


def test_redraw_starter_shuffles_until_the_starter_is_plain():
    def starters(rules):
        return {rules.effect(deal(rules, 4, Random(seed)).top) for seed in range(40)}

    rules = game(redraw_starter=True).rules
    assert starters(rules) == {Effect.NONE} != starters(game().rules)
    with pytest.raises(PowerCardStarts):
        deal(rules._replace(powers=dict.fromkeys(PACK, Power(Effect.SKIP))), 4, Random(1))


def test_a_debt_takes_the_rest_of_the_pile_and_then_the_discards_turned_over():
    position = real(["2H 9C 9D", "5C"], pickup="KS", discards="3D 3H 7H")
    position = make_move(position, 0, Play(cards("2H"))).position
    position = make_move(position, 1, Draw()).position
    assert position.hands[1] == cards("5C KS 3D")
    assert (position.pickup, position.discards) == (cards("3H 7H"), cards("2H"))


def test_only_the_card_really_drawn_is_played_at_once():
    position = real(["5H 9C", "5C"], pickup="3H 6H", discards="7H", play_after_draw=True)
    verdicts = [allows(position, 0, Draw(Play(cards(code)))) for code in ("3H", "6H", "5H")]
    assert verdicts == [True, False, False]


def test_a_play_has_a_card():
    assert not allows(real(["5H 9C", "5C"], pickup="3H", discards="7H"), 0, Play(()))


def test_a_play_between_empty_draws_keeps_the_round_going():
    position = real(["9C 9D", "5H 6C 9S"], pickup="", discards="7H")
    for seat, move in [(0, Draw()), (1, Play(cards("5H"))), (0, Draw()), (1, Draw())]:
        position = make_move(position, seat, move).position
        assert not position.finished
    assert make_move(position, 0, Draw()).position.winners == {1}


def test_the_same_seed_plays_the_same_round():
    def moves(seed):
        chance = Random(seed)
        return [move for _, move, _ in Bot(chance).play_out(deal(game().rules, 4, chance))]

    assert moves(1) == moves(1) != moves(2)
