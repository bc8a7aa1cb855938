from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from engine.tournament.outcomes import Played
from engine.tournament.schedule import Status
from tests.engine.tournament.playing import (
    pairs,
    play_out,
    play_round,
    ranks,
    rows,
    started,
    with_outcomes,
)


def placed(*places):
    return Played(tuple((seed,) for seed in range(1, len(places) + 1)), places)


@pytest.mark.parametrize("table_size", [2, 3, 4, 6])
@pytest.mark.parametrize("size", range(3, 41))
def test_tables_differ_in_size_by_one_at_most(size, table_size):
    for draw in play_out(started("tables", size, table_size=table_size, rounds=2)).facts.draws:
        sizes = [len(table) for table in draw.matches]
        assert sorted(draw.entrants) == list(range(1, size + 1))
        assert 2 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, max(table_size, 3))


@pytest.mark.parametrize(
    ("size", "table_size", "rounds"),
    [(16, 4, 3), (16, 4, 5), (9, 3, 4), (20, 4, 5), (24, 4, 4), (32, 4, 6), (40, 4, 6)],
)
def test_nobody_meets_twice_where_there_is_room(size, table_size, rounds):
    evening = play_out(started("tables", size, table_size=table_size, rounds=rounds))
    met = Counter(
        pair for table in pairs(evening.fixtures) for pair in combinations(sorted(table), 2)
    )
    assert set(met.values()) == {1}


def test_a_player_scores_the_share_of_opponents_beaten():
    evening = started("tables", 4).record("R1.1", placed(1, 2, 2, 4))
    assert [row.score for row in evening.standings()] == [1, Fraction(1, 2), Fraction(1, 2), 0]
    assert rows(evening.record("R1.1", placed(1, 2, 3, 4)))[2].score == Fraction(2, 3)


def test_a_table_plays_on_without_one_who_left():
    evening = started("tables", 4).withdraw(4)
    assert pairs(evening.ready) == [(1, 2, 3)]
    assert evening.holds("R1.1", [(1,), (2,), (3,), (4,)])
    evening = evening.record("R1.1", placed(1, 2, 3))
    assert rows(evening)[2].score == Fraction(1, 2)
    assert evening.enter([4]).stale == ()


def test_the_last_one_at_a_table_has_a_walkover():
    evening = started("tables", 6, table_size=3).withdraw(1).withdraw(3)
    assert evening.by_key["R1.1"].status is Status.FORFEITED
    assert rows(evening)[5].score == 1


def test_the_final_seats_the_best_and_its_places_decide():
    evening = play_round(started("tables", 4, rounds=1, final=3)).draw()
    assert pairs(evening.ready) == [(1, 2, 3)]
    assert ranks(evening.record("F2.1", placed(2, 2, 1))) == {3: 1, 1: 2, 2: 3, 4: 4}


def test_a_correction_reseats_the_final():
    evening = play_out(started("tables", 4, rounds=1, final=2))
    assert evening.record("R1.1", placed(2, 1, 3, 4)).stale == ()
    corrected = evening.record("R1.1", placed(1, 3, 2, 4))
    assert (corrected.stale, pairs(corrected.ready)) == (("F2.1",), [(1, 3)])
    assert with_outcomes(evening, {"R1.1": None}).by_key["F2.1"].status is Status.WAITING
