from fractions import Fraction

from engine.tournament.outcomes import Walkover
from engine.tournament.state import Tournament
from tests.engine.tournament.playing import beat, between, play, ranks, rows, started

HALF = Fraction(1, 2)


def values(tournament, name):
    return {row.entrant: row.tiebreaks[name] for row in tournament.standings()}


def test_a_circle_of_wins_falls_to_the_difference():
    league = play(started("round-robin", 4), "1>4 2>4 3>4")
    league = beat(beat(beat(league, 1, 2, (151, 140)), 2, 3, (151, 50)), 3, 1, (151, 100))
    assert ranks(league) == {2: 1, 1: 2, 3: 3, 4: 4}
    assert values(league, "head-to-head") == {1: 1, 2: 1, 3: 1, 4: None}
    assert [row.decided_by for row in league.standings()] == [None, *["difference"] * 2, None]


def test_those_whom_nothing_separates_share_a_rank_and_there_is_no_champion():
    league = play(started("round-robin", 4), "1>4 2>4 3>4 1>2 2>3 3>1")
    assert [row.rank for row in league.standings()] == [1, 1, 1, 4]
    assert (league.finished, league.champion) == (True, None)


def test_head_to_head_is_applied_again_to_those_who_stay_tied():
    league = started("round-robin", 6, tiebreaks=["head-to-head"])
    league = play(league, "2>1 1>3 1>4 2>3 4>2 3>4 1>5 2>5 3>5 3>6 4>5 4>6 6>1 6>2 5>6")
    assert [values(league, "head-to-head")[entrant] for entrant in (1, 2, 3, 4)] == [2, 2, 1, 1]
    assert ranks(league) == {2: 1, 1: 2, 3: 3, 4: 4, 6: 5, 5: 6}


def test_head_to_head_is_skipped_unless_all_the_tied_have_met():
    league = play(started("round-robin", 4, tiebreaks=["head-to-head"]), "1>2 2>3 3>4")
    assert ranks(league) == {1: 1, 2: 1, 3: 1, 4: 4}
    assert set(values(league, "head-to-head").values()) == {None}


def test_every_value_is_shown_in_order():
    names = ["sonneborn-berger", "buchholz", "buchholz-cut1", "wins", "xeris", "points"]
    league = play(started("round-robin", 4, tiebreaks=names), "1=2 1>3 2>3 2>4 3>4")
    first = rows(beat(league, 4, 1, (151, 60), xeris=(1, 3)))[1]
    assert (first.score, first.won, first.drawn, first.lost) == (1 + HALF, 1, 1, 1)
    assert list(first.tiebreaks) == names
    assert list(first.tiebreaks.values()) == [Fraction(9, 4), 4 + HALF, 3 + HALF, 1, 3, 301]


def test_an_unplayed_swiss_round_is_against_a_dummy_with_ones_own_score():
    swiss = play(started("swiss", 3), "1>2 | 1>3")
    assert {e: row.score for e, row in rows(swiss).items()} == {1: 2, 2: 1, 3: 1}
    assert values(swiss, "buchholz") == {1: 2, 2: 3, 3: 3}


def test_a_walkover_lost_is_cut_even_if_it_is_not_the_lowest():
    swiss = play(started("swiss", 4), "1>3 2>4 | 3=4")
    swiss = swiss.record(between(swiss, 1, 2).key, Walkover(((1,), (2,)), (2,)))
    assert values(swiss, "buchholz")[1] == HALF + 1
    assert values(swiss, "buchholz-cut1")[1] == HALF
    assert values(swiss, "buchholz-cut1")[2] == 2


def test_absences_count_as_draws_for_opponents_only_if_no_round_follows():
    swiss = Tournament.create("swiss", {"rounds": 3}, range(1, 7)).draw()
    swiss = play(swiss, "1>4 2>5 3>6").withdraw(4).request_bye(1).pair(2, 6)
    swiss = play(swiss, "| 2>6 3>5")
    assert values(swiss, "buchholz")[1] == HALF + 1
    back = swiss.enter([4]).request_bye(1).request_bye(2).draw()
    assert values(back, "buchholz")[1] == 0 + 1 + 1


def test_a_full_point_bye_counts_at_face_value_for_opponents():
    swiss = play(started("swiss", 4), "1>3 2>4").request_bye(3, Fraction(1)).request_bye(4)
    swiss = play(swiss, "| 1>2")
    assert values(swiss, "buchholz")[1] == 1 + 1
    assert values(swiss, "buchholz")[2] == HALF + 2


def test_a_full_point_bye_is_not_the_round_that_is_cut():
    swiss = play(started("swiss", 4), "1>3 2>4").request_bye(1, Fraction(1)).request_bye(4)
    swiss = play(swiss, "| 2>3")
    assert values(swiss, "buchholz")[1] == values(swiss, "buchholz-cut1")[1] == 2


def test_head_to_head_averages_repeated_meetings():
    swiss = Tournament.create("swiss", {"rounds": 2, "tiebreaks": ["head-to-head"]}, range(1, 5))
    swiss = play(swiss, "| 1>3 2>4").pair(1, 3, allow_rematch=True).pair(2, 4, allow_rematch=True)
    league = started("round-robin", 2, legs=4)
    assert values(play(league, "1>2 2>1 1=2 1=2"), "head-to-head") == {1: HALF, 2: HALF}
    assert values(play(swiss, "| 3>1 2>4"), "head-to-head") == {1: HALF, 3: HALF, 2: None, 4: None}


def test_one_who_cannot_be_caught_head_to_head_goes_first_though_not_all_have_met():
    league = play(started("round-robin", 6, tiebreaks=["head-to-head"]), "3>1 3>2 1>4 1>5 2>4 2>6")
    assert [ranks(league)[entrant] for entrant in (3, 1, 2)] == [1, 2, 2]
    assert [values(league, "head-to-head")[entrant] for entrant in (3, 1, 2)] == [2, None, None]


def test_a_lead_that_a_missing_match_could_level_decides_nothing():
    league = play(started("round-robin", 6, tiebreaks=["head-to-head"]), "3>1 1>4 2>5")
    assert [ranks(league)[entrant] for entrant in (3, 1, 2)] == [1, 1, 1]
