from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from engine.tournament.errors import NoPairing, Rematch
from engine.tournament.outcomes import Played
from engine.tournament.schedule import Status
from engine.tournament.state import Tournament
from tests.engine.tournament.playing import (
    absent,
    beat,
    by_lot,
    pairs,
    play,
    play_out,
    play_round,
    rows,
    started,
    with_outcomes,
)


def meetings(swiss):
    return [frozenset(pair) for pair in pairs(swiss.fixtures)]


def by_hand(swiss, *boards):
    for board in boards:
        swiss = swiss.pair(*board)
    return play_round(swiss.draw())


def every_pairing(field):
    if not field:
        yield []
    for other in field[1:]:
        for rest in every_pairing([entrant for entrant in field[1:] if entrant != other]):
            yield [(field[0], other), *rest]


def test_the_top_half_meets_the_bottom_half_of_each_score_group():
    swiss = started("swiss", 8)
    assert pairs(swiss.ready) == [(1, 5), (2, 6), (3, 7), (4, 8)]
    assert pairs(play_round(swiss).draw().ready) == [(1, 3), (2, 4), (5, 7), (6, 8)]


@pytest.mark.parametrize(("size", "rounds"), [(2, 1), (3, 2), (8, 3), (9, 4), (21, 5)])
def test_the_rounds_default_to_the_logarithm(size, rounds):
    assert len(play_out(started("swiss", size)).facts.draws) == rounds


def test_the_last_round_of_four_is_forced():
    swiss = by_hand(Tournament.create("swiss", {"rounds": 3}, [1, 2, 3, 4]), (1, 2), (3, 4))
    assert pairs(play(swiss, "| 1>3 2>4 |").ready) == [(1, 4), (2, 3)]


def test_six_are_paired_for_five_rounds_whatever_the_results():
    def explore(swiss):
        # Rounds four and five can both be paired or neither, so three rounds of results suffice.
        if len(swiss.facts.draws) == 4:
            assert len(set(meetings(play_out(swiss)))) == 15
            return
        for places in product([(1, 2), (2, 1)], repeat=3):
            results = zip(swiss.ready, places, strict=True)
            explore(with_outcomes(swiss, {m.key: Played(m.slots, p) for m, p in results}).draw())

    explore(started("swiss", 6, rounds=5))


@pytest.mark.parametrize("size", [*range(3, 19), 22, 27, 40])
def test_a_swiss_can_run_until_everybody_has_met(size):
    swiss = play_out(started("swiss", size, rounds=size - 1), by_lot(Random(size)))
    assert len(set(meetings(swiss))) == size // 2 * (size - 1)
    byes = [rest.entrant for rest in swiss.schedule.rests]
    assert len(byes) == len(set(byes))


@pytest.mark.parametrize("seed", range(10))
def test_no_other_pairing_has_closer_scores(seed):
    swiss, outcome = started("swiss", 10), by_lot(Random(seed))
    while (swiss := play_round(swiss, outcome)).due:
        score, met = {e: row.score for e, row in rows(swiss).items()}, set(meetings(swiss))
        gaps = {
            frozenset(map(frozenset, boards)): sum((score[a] - score[b]) ** 2 for a, b in boards)
            for boards in every_pairing(list(score))
            if met.isdisjoint(map(frozenset, boards))
        }
        swiss = swiss.draw()
        assert gaps[frozenset(map(frozenset, pairs(swiss.ready)))] == min(gaps.values())


def test_a_large_field_keeps_to_its_score_groups():
    swiss, outcome = started("swiss", 301), by_lot(Random(0))
    while (swiss := play_round(swiss, outcome)).due:
        score = {entrant: row.score for entrant, row in rows(swiss).items()}
        swiss = swiss.draw()
        floats = [pair for pair in pairs(swiss.ready) if score[pair[0]] != score[pair[1]]]
        assert len(floats) <= len(set(score.values()))
    assert len(set(meetings(swiss))) == 150 * 9


def test_the_same_results_give_the_same_draws():
    runs = [play_out(started("swiss", 14, rounds=12), by_lot(Random(1))) for _ in range(3)]
    assert runs[0].facts == runs[1].facts == runs[2].facts


def test_hand_pairings_that_leave_no_way_are_reported_and_a_rematch_can_be_allowed():
    swiss = Tournament.create("swiss", {"rounds": 5}, range(1, 7))
    for boards in [(1, 4), (2, 5), (3, 6)], [(1, 5), (2, 6), (3, 4)], [(1, 6), (2, 4), (3, 5)]:
        swiss = by_hand(swiss, *boards)
    with pytest.raises(NoPairing) as refusal:
        swiss.draw()
    assert refusal.value.round == 4
    assert len(set(meetings(swiss.draw(allow_rematch=True)))) == 11


def test_withdrawals_that_leave_no_way_are_reported():
    swiss = play_round(started("swiss", 4)).withdraw(2).withdraw(4)
    with pytest.raises(NoPairing):
        swiss.draw()
    assert pairs(swiss.draw(allow_rematch=True).ready) == [(1, 3)]


def test_allowing_a_rematch_does_not_cause_one():
    swiss = play(started("swiss", 4), "1=3 2=4").draw(allow_rematch=True)
    assert len(set(meetings(swiss))) == 4


def test_a_rematch_by_hand_must_be_allowed():
    swiss = play_round(started("swiss", 4))
    with pytest.raises(Rematch):
        swiss.pair(3, 1)
    assert (3, 1) in pairs(swiss.pair(3, 1, allow_rematch=True).draw(allow_rematch=True).ready)


def test_the_bye_goes_to_the_lowest_who_has_had_none_and_scores_one():
    swiss = started("swiss", 5, rounds=3)
    assert (rows(swiss)[5].score, rows(swiss)[5].played) == (1, 0)
    byes = [rest.entrant for rest in play_out(swiss).schedule.rests]
    assert byes[:2] == [5, 4]
    assert len(set(byes)) == 3


def test_the_bye_passes_over_one_whose_rest_would_leave_a_rematch():
    swiss = play(started("swiss", 4), "1=3 2=4").withdraw(2).draw()
    assert swiss.facts.draws[1].resting == (3,)
    assert pairs(swiss.ready) == [(1, 4)]


def test_missed_rounds_score_nothing():
    swiss = play_round(started("swiss", 8, rounds=4)).withdraw(1)
    swiss = play_round(play_round(swiss.draw()).draw()).enter([1]).draw()
    assert [match.round for match in swiss.fixtures if (1,) in match.slots] == [1, 4]
    assert rows(swiss)[1].score == 1


def test_a_withdrawal_in_mid_round_is_a_walkover_that_outlasts_a_return():
    swiss = play(started("swiss", 6), "1>4 2>5").withdraw(3)
    assert swiss.by_key["R1.3"].outcome.winner == (6,)
    assert 3 not in swiss.draw().facts.draws[1].entrants
    back = swiss.enter([3]).draw()
    assert back.by_key["R1.3"].status is Status.FORFEITED
    assert len(back.ready) == 3


def test_a_late_entry_does_not_add_a_round():
    swiss = play_out(play_round(started("swiss", 8)).enter([9, 10]))
    assert len(swiss.facts.draws) == 3
    assert rows(swiss)[9].played == 2


def test_a_requested_bye_scores_what_was_asked():
    swiss = Tournament.create("swiss", entrants=range(1, 6)).request_bye(1, Fraction(1, 2)).draw()
    assert pairs(swiss.ready) == [(2, 4), (3, 5)]
    assert rows(swiss)[1].score == Fraction(1, 2)


def test_a_round_may_be_paired_wholly_by_hand():
    swiss = Tournament.create("swiss", {"rounds": 3}, range(1, 5))
    for first, second in list(combinations(range(1, 5), 2))[:3]:
        swiss = by_hand(swiss, (first, second), tuple({2, 3, 4} - {second}))
    assert swiss.champion == 1


def test_drawn_rounds_stand_after_a_correction():
    swiss = play(started("swiss", 4), "1>3 2>4 | 1>2 3>4")
    corrected = play(swiss, "3>1")
    assert corrected.stale == ()
    assert corrected.fixtures[1:] == swiss.fixtures[1:]
    assert corrected.champion == 3


def test_the_bye_passes_over_one_who_has_won_a_walkover():
    swiss = play(absent(started("swiss", 5), 1, 3), "4>2").withdraw(1).withdraw(2)
    assert swiss.request_bye(4).request_bye(5).draw().facts.draws[1].resting == (3,)
    swiss = play(absent(started("swiss", 4), 2, 4), "1>3").withdraw(2).withdraw(3).enter([5])
    assert swiss.draw().facts.draws[1].resting == (1,)


def test_the_bye_passes_over_a_late_entrant_only_until_they_have_played():
    swiss = play_round(started("swiss", 6)).enter([7]).draw()
    assert swiss.facts.draws[1].resting == (6,)
    assert play_round(swiss).draw().facts.draws[2].resting == (7,)


def test_a_ladder_pairs_neighbours_in_the_standings():
    swiss = started("swiss", 6, pairing="ladder", rank_by="points")
    assert pairs(swiss.ready) == [(1, 2), (3, 4), (5, 6)]
    swiss = beat(beat(beat(swiss, 1, 2, (90, 10)), 3, 4, (70, 30)), 6, 5, (80, 65))
    assert pairs(swiss.draw().ready) == [(1, 6), (3, 5), (4, 2)]


@pytest.mark.parametrize("seed", range(10))
def test_a_ladder_gives_each_from_the_top_the_nearest_opponent_that_leaves_no_rematch(seed):
    swiss, outcome = started("swiss", 10, pairing="ladder"), by_lot(Random(seed))
    while (swiss := play_round(swiss, outcome)).due:
        met = set(meetings(swiss))
        ways = every_pairing(list(rows(swiss)))
        best = next(boards for boards in ways if met.isdisjoint(map(frozenset, boards)))
        swiss = swiss.draw()
        assert pairs(swiss.ready) == best


@pytest.mark.parametrize("size", [5, 6, 9, 14])
def test_a_ladder_can_run_until_everybody_has_met(size):
    swiss = started("swiss", size, rounds=size - 1, pairing="ladder")
    assert len(set(meetings(play_out(swiss, by_lot(Random(size)))))) == size // 2 * (size - 1)
