from collections import Counter
from random import Random

import pytest

from engine.tournament.outcomes import DoubleWalkover, Played, Walkover
from engine.tournament.schedule import BYE, LoserOf, Section, Status, WinnerOf
from tests.engine.tournament.playing import (
    beat,
    by_lot,
    pairs,
    play,
    play_out,
    play_round,
    ranks,
    started,
    with_outcomes,
)


def statuses(tournament, series):
    return [match.status for match in tournament.fixtures if match.series == series]


def test_eight_meet_in_the_standard_order():
    assert pairs(started("single", 8).ready) == [(1, 8), (4, 5), (2, 7), (3, 6)]


def test_byes_go_to_the_top_seeds_and_are_not_matches():
    cup = started("single", 6)
    assert pairs(cup.ready) == [(4, 5), (3, 6)]
    assert [node.winner for node in cup.schedule.pairings if BYE in node.slots] == [(1,), (2,)]
    assert len(cup.fixtures) == 5


def test_a_bye_in_a_series_leaves_nothing_to_enter():
    cup = started("single", 3, best_of=3)
    assert pairs(cup.ready) == [(2, 3)]
    assert cup.by_key["F2.1"].slots == ((1,), WinnerOf("W1.2"))


def test_a_knockout_ranks_by_how_far_each_got():
    cup = play_out(started("single", 8))
    assert [row.rank for row in cup.standings()] == [1, 2, 3, 3, 5, 5, 5, 5]


def test_third_place_is_played_before_the_final_and_parts_the_semi_finalists():
    cup = play(started("single", 4, third_place=True), "1>4 2>3")
    assert [match.section for match in cup.ready] == [Section.THIRD_PLACE, Section.FINAL]
    assert not play(cup, "1>2").finished
    assert ranks(play(cup, "1>2 4>3")) == {1: 1, 2: 2, 4: 3, 3: 4}


def test_third_place_among_three_needs_no_match():
    cup = play(started("single", 3, third_place=True), "2>3 1>2")
    assert cup.finished
    assert ranks(cup) == {1: 1, 2: 2, 3: 3}


def test_a_double_walkover_gives_the_next_opponent_a_bye():
    cup = play(started("single", 4).record("W1.1", DoubleWalkover(((1,), (4,)))), "2>3")
    assert cup.champion == 2
    assert ranks(cup) == {2: 1, 1: 2, 3: 2, 4: 2}


def test_a_final_that_both_miss_has_no_champion():
    cup = started("single", 2).record("F1.1", DoubleWalkover(((1,), (2,))))
    assert cup.finished
    assert cup.champion is None


def test_a_new_winner_is_rerouted():
    cup = play(started("single", 4), "1>4 2>3 4>1")
    assert pairs(cup.ready) == [(4, 2)]
    assert cup.stale == ()
    assert not cup.holds("F2.1", [(1,), (2,)])
    assert cup.holds("F2.1", [(2,), (4,)])


def test_a_correction_names_the_played_final_and_undoing_it_brings_the_final_back():
    corrected = play(started("single", 4), "1>4 2>3 1>2 4>1")
    assert corrected.stale == ("F2.1",)
    assert corrected.champion is None
    assert play(corrected, "1>4").champion == 1


def test_a_correction_falls_through_every_later_round():
    assert play(play_out(started("single", 8)), "8>1").stale == ("W2.1", "F3.1")


def test_a_correction_that_keeps_the_winner_changes_nothing_else():
    cup = play(beat(started("single", 4), 1, 4, (151, 120)), "2>3 1>2")
    corrected = beat(cup, 1, 4, (151, 102))
    assert corrected.stale == ()
    assert corrected.fixtures[1:] == cup.fixtures[1:]
    assert ranks(corrected) == ranks(cup)


def test_a_series_opens_one_game_at_a_time_and_drops_spare_ones():
    cup = started("single", 2, best_of=3)
    assert statuses(cup, "F1.1") == [Status.READY, Status.WAITING, Status.IF_NEEDED]
    assert statuses(play(cup, "1>2"), "F1.1") == [Status.DONE, Status.READY, Status.IF_NEEDED]
    assert statuses(play(cup, "1>2 1>2"), "F1.1") == [Status.DONE, Status.DONE, Status.SPARE]
    assert play(cup, "1>2 2>1 2>1").champion == 2


def test_a_correction_can_make_a_played_game_spare():
    cup = play(started("single", 2, best_of=3), "1>2 2>1 2>1")
    corrected = cup.record("F1.1/2", Played(((1,), (2,)), (1, 2)))
    assert (corrected.stale, corrected.champion) == (("F1.1/3",), 1)


def test_taking_back_a_game_keeps_the_later_ones_and_reopens_the_series():
    cup = with_outcomes(play(started("single", 2, best_of=3), "1>2 2>1 2>1"), {"F1.1": None})
    assert statuses(cup, "F1.1") == [Status.READY, Status.DONE, Status.DONE]
    assert not cup.finished


def test_a_walkover_decides_one_game_and_a_withdrawal_the_series():
    cup = started("single", 2, best_of=3).record("F1.1", Walkover(((1,), (2,)), (2,)))
    assert not cup.finished
    assert cup.withdraw(2).champion == 1


def test_a_withdrawal_waits_for_an_opponent_who_is_not_known_yet():
    cup = started("single", 3).withdraw(1)
    assert cup.by_key["F2.1"].status is Status.WAITING
    cup = play(cup, "3>2")
    assert cup.by_key["F2.1"].status is Status.FORFEITED
    assert cup.champion == 3


def test_a_later_withdrawal_does_not_rewrite_an_earlier_walkover():
    cup = play(started("single", 8).withdraw(8), "4>5 1>4").withdraw(1)
    assert cup.by_key["W1.1"].outcome.winner == (1,)
    assert cup.stale == ()


def test_a_loser_passes_a_bye_in_the_losers_bracket():
    cup = play(started("double", 5), "4>5")
    assert cup.by_key["L2.1"].slots == (LoserOf("W2.2"), (5,))
    assert len(play_out(cup).facts.outcomes) == 8


def test_a_slot_fed_by_a_bye_and_an_undecided_match_is_waiting():
    assert started("double", 5).by_key["L2.1"].slots == (LoserOf("W2.2"), LoserOf("W1.2"))


def test_drops_cross_over():
    cup = play(started("double", 8), "1>8 4>5 2>7 3>6 5>8 1>4 2>3 6>7")
    assert pairs(cup.ready) == [(3, 5), (4, 6), (1, 2)]


@pytest.mark.parametrize("size", [8, 16, 32, 64])
def test_the_first_two_losers_rounds_hold_no_rematch(size):
    cup = play_out(started("double", size), by_lot(Random(size)))
    early = [m for m in cup.fixtures if m.round <= 2 and m.section is not Section.FINAL]
    assert max(Counter(frozenset(match.slots) for match in early).values()) == 1


def test_there_is_no_second_final_if_the_unbeaten_side_wins():
    cup = play(started("double", 2), "1>2")
    assert cup.by_key["F3.1"].status is Status.IF_NEEDED
    cup = play(cup, "1>2")
    assert (cup.finished, cup.ready, cup.champion) == (True, [], 1)
    assert cup.by_key["F3.1"].status is Status.SPARE


def test_there_is_a_second_final_if_the_unbeaten_side_loses():
    cup = play(started("double", 2), "1>2 2>1")
    assert [match.key for match in cup.ready] == ["F3.1"]
    cup = play(cup, "2>1")
    assert cup.champion == 2
    assert cup.record("F2.1", Played(((1,), (2,)), (1, 2))).stale == ("F3.1",)


def test_a_double_elimination_ranks_by_the_losers_round():
    cup = play_out(started("double", 8))
    assert [row.rank for row in cup.standings()] == [1, 2, 3, 4, 5, 5, 7, 7]


def test_the_largest_field_is_drawn_and_played():
    cup = play_round(started("double", 16_384))
    assert len(cup.ready) == 8_192
