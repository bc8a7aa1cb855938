from itertools import product
from random import Random

import pytest

from engine.lastcard.penalties import Penalty, can_make

PACK_VALUES = [50, 10, 10, 10, *range(2, 11)] * 4


def by_trying_every_deal(penalties, values):
    for owners in product(range(len(penalties) + 1), repeat=len(values)):
        hands = [
            [value for value, owner in zip(values, owners, strict=True) if owner == seat]
            for seat in range(len(penalties))
        ]
        if all(
            sum(hand) == points and size in (None, len(hand))
            for hand, (points, size) in zip(hands, penalties, strict=True)
        ):
            return True
    return False


def test_the_search_agrees_with_trying_every_deal():
    chance, verdicts = Random(1), []
    for _ in range(300):
        values = chance.choices([2, 3, 4, 5, 7, 10], k=6)
        penalties = [
            Penalty(chance.randint(2, 14), chance.choice([None, None, None, 1, 2, 3]))
            for _ in range(chance.randint(1, 3))
        ]
        verdicts.append(can_make(penalties, values))
        assert verdicts[-1] is by_trying_every_deal(penalties, values), (penalties, values)
    assert 50 < sum(verdicts) < 250


@pytest.mark.parametrize(("packs", "players"), [(1, 3), (1, 7), (2, 12)])
def test_hands_really_dealt_can_be_made(packs, players):
    chance, values = Random(players), PACK_VALUES * packs
    for _ in range(100):
        dealt = chance.sample(values, chance.randint(players, len(values)))
        penalties = [Penalty(sum(dealt[seat::players])) for seat in range(players)]
        assert can_make(penalties, values) is True


@pytest.mark.parametrize("points", [[535], [3] * 5, [49] * 7, [51] * 7, [268, 267]])
def test_what_one_pack_cannot_make_two_can(points):
    penalties = [Penalty(each) for each in points]
    assert can_make(penalties, PACK_VALUES) is False
    assert can_make(penalties, PACK_VALUES * 2) is True
