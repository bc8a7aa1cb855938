from collections import Counter
from itertools import combinations, product

import pytest

from tests.engine.tournament.playing import play_out, play_round, rows, started


def partnerships(melee):
    return Counter(frozenset(side) for match in melee.fixtures for side in match.slots)


@pytest.mark.parametrize("size", [*(n for n in range(4, 33) if n % 4 < 2), 37])
def test_a_whist_design_partners_everyone_once_and_opposes_everyone_twice(size):
    melee = play_out(started("melee", size))
    everyone = [frozenset(pair) for pair in combinations(range(1, size + 1), 2)]
    opposed = Counter(frozenset(pair) for match in melee.fixtures for pair in product(*match.slots))
    assert partnerships(melee) == dict.fromkeys(everyone, 1)
    assert opposed == dict.fromkeys(everyone, 2)


@pytest.mark.parametrize("size", [*(n for n in range(6, 24) if n % 4 > 1), 33, 36])
def test_other_sizes_repeat_no_partner_and_rest_evenly_all_along(size):
    melee = play_out(started("melee", size))
    assert set(partnerships(melee).values()) == {1}
    rests = dict.fromkeys(range(1, size + 1), 0)
    for draw in melee.facts.draws:
        for person in draw.resting:
            rests[person] += 1
        assert max(rests.values()) - min(rests.values()) <= 1
    assert set(rests.values()) == {size % 4}


@pytest.mark.parametrize("size", [4, 6, 7, 10])
def test_partners_repeat_evenly_once_they_must(size):
    counts = partnerships(play_out(started("melee", size, rounds=2 * size - 2)))
    assert len(counts) == size * (size - 1) // 2
    assert max(counts.values()) == 2


def test_both_partners_score_and_a_rest_gives_nothing():
    melee = play_round(started("melee", 5))
    assert sorted(row.score for row in melee.standings()) == [0, 0, 0, 1, 1]


def test_a_latecomer_plays_at_once_and_partners_stay_fresh():
    melee = play_round(started("melee", 8, rounds=5)).enter([9])
    melee = play_out(melee)
    assert rows(melee)[9].played == 4
    assert set(partnerships(melee).values()) == {1}


def test_it_ends_when_too_few_are_left_and_goes_on_if_one_comes():
    melee = started("melee", 4).withdraw(1)
    assert melee.finished
    assert len(melee.enter([5]).draw().ready) == 1
