import pytest

from engine.tournament import errors
from engine.tournament.checks import check_stored
from engine.tournament.facts import Facts, LateEntry, SettledTie, Swap
from engine.tournament.outcomes import Played
from engine.tournament.schedule import Section, Status
from engine.tournament.standings import BY_HAND
from engine.tournament.state import Tournament
from tests.engine.tournament.playing import (
    beat,
    between,
    first_stage_played,
    pairs,
    play,
    play_out,
    play_round,
    ranks,
    rows,
    started,
)


def circle_of_three(**options):
    return play(started("round-robin", 4, **options), "1>4 2>4 3>4 1>2 2>3 3>1")


def test_setting_the_rounds_to_those_played_ends_a_swiss_and_more_rounds_reopen_it():
    swiss = play_round(started("swiss", 8)).request_bye(1)
    ended = swiss.change({"rounds": 1})
    assert (ended.finished, ended.facts.requested_byes) == (True, ())
    assert swiss.draw().change({"rounds": 1}).facts == ended.facts
    assert ended.change({"rounds": 2}).due


def test_a_cut_can_be_added_resized_and_removed_until_its_matches_begin():
    swiss = play_out(started("swiss", 8))
    cup = swiss.change({"cut": 4, "third_place": True}).draw()
    assert (len(cup.ready), len(cup.change({"cut": 8}).ready)) == (2, 4)
    assert cup.change({"cut": 0}).facts == swiss.facts
    assert cup.change({"rounds": 4}).draw().ready[0].key == "R4.1"


def test_the_final_can_be_lengthened_after_the_semi_finals():
    cup = play(started("single", 4), "1>4 2>3").change({"final_best_of": 3, "third_place": True})
    assert [match.key for match in cup.fixtures[2:]] == ["T2.1", "F2.1", "F2.1/2", "F2.1/3"]


def test_a_swap_in_a_knockout_follows_the_slots_through_a_correction():
    cup = play_round(started("single", 8)).swap(4, 3)
    assert pairs(cup.ready) == [(1, 3), (2, 4)]
    assert pairs(play(cup, "5>4").ready) == [(1, 3), (2, 5)]


def test_a_bye_can_be_swapped_in_a_knockout_and_in_a_swiss():
    assert pairs(started("single", 3).swap(1, 3).ready) == [(2, 1)]
    swiss = started("swiss", 3).swap(1, 3)
    assert (pairs(swiss.ready), swiss.facts.draws[0].resting) == ([(3, 2)], (1,))


def test_a_swap_moves_entrants_between_groups_and_partners_in_a_melee():
    tables = play(started("groups", 8), "4>5").swap(1, 2).group_standings()
    assert {row.entrant for row in tables[1]} == {2, 4, 5, 8}
    assert started("melee", 4).swap(2, 3).ready[0].slots == ((1, 3), (2, 4))


def test_taking_back_a_draw_takes_back_its_swaps_and_late_places():
    assert started("single", 8).swap(1, 2).undraw().draw().facts == started("single", 8).facts
    assert started("groups", 8).enter([9]).undraw().draw().facts == started("groups", 9).facts


def test_a_settled_tie_gives_a_champion_and_can_be_settled_again():
    league = circle_of_three().settle([3, 1])
    assert (ranks(league), league.champion) == ({3: 1, 1: 2, 2: 3, 4: 4}, 3)
    assert [row.decided_by for row in league.standings()] == [None, BY_HAND, BY_HAND, None]
    assert list(ranks(league.settle([2, 1, 3]))) == [2, 1, 3, 4]


def test_a_settled_tie_decides_who_goes_on_but_not_a_later_tie():
    cup = circle_of_three(cut=4).settle([3, 2, 1]).draw()
    assert pairs(cup.ready) == [(3, 4), (2, 1)]
    cup = play(cup, "4>3 1>2 1>4")
    assert ranks(cup) == {1: 1, 4: 2, 3: 3, 2: 3}
    assert ranks(cup.settle([2, 3])) == {1: 1, 4: 2, 2: 3, 3: 4}


def test_a_settled_tie_gives_way_when_a_correction_separates_them():
    assert play(circle_of_three().settle([3, 2, 1]), "1>3").champion == 1


def test_a_late_entrant_takes_the_lowest_seeds_bye_that_is_still_free():
    cup = started("single", 5)
    assert (3, 6) in pairs(cup.enter([6]).ready)
    busy = cup.enter([6], begun=[between(cup, 2, 3).key])
    assert pairs(busy.ready) == [(1, 6), (4, 5), (2, 3)]


def test_a_late_entrant_fills_the_rests_of_an_odd_league_and_moves_no_match():
    league = play_round(started("round-robin", 5))
    late = league.enter([6])
    assert all(late.by_key[match.key] == match for match in league.fixtures)
    assert [match.round for match in late.fixtures if 6 in match.entrants] == [2, 3, 4, 5, 6]
    assert (len(late.ready), late.sitting_out) == (3, [])


def test_late_entrants_join_the_smallest_groups_and_add_no_group():
    tables = started("groups", 10).withdraw(2).withdraw(3).enter([11, 12, 13]).group_standings()
    assert [sorted(row.entrant for row in table) for table in tables.values()] == [
        [1, 4, 5, 8, 9, 13],
        [2, 3, 6, 7, 10, 11, 12],
    ]


def test_a_late_entrant_can_be_paired_at_once_with_whoever_has_the_bye():
    swiss = started("swiss", 5, rounds=1).enter([6], now=True)
    assert (pairs(swiss.ready)[-1], rows(swiss)[5].score) == ((5, 6), 0)


def test_two_who_come_at_once_meet_each_other_and_add_no_round():
    swiss = started("swiss", 8).enter([9, 10], now=True)
    assert (pairs(swiss.ready)[-1], swiss.options["rounds"]) == ((9, 10), 3)


def test_one_who_comes_back_at_once_gets_their_own_match_back():
    swiss = started("swiss", 4)
    assert swiss.withdraw(1).enter([1], now=True).facts == swiss.facts


@pytest.mark.parametrize("format_name", ["single", "double", "round-robin", "swiss", "tables"])
def test_one_who_comes_back_wins_if_their_opponent_has_left_meanwhile(format_name):
    tournament = started(format_name, 4, **{"table_size": 2} if format_name == "tables" else {})
    match = tournament.ready[0]
    ann, dee = match.entrants
    after = tournament.withdraw(ann).withdraw(dee).enter([ann]).by_key[match.key]
    assert (after.status, after.outcome.winner) == (Status.FORFEITED, (ann,))


def test_striking_a_leavers_results_stops_one_match_from_deciding_the_title():
    league = beat(started("round-robin", 4), 1, 4, (160, 10)).withdraw(4)
    league = beat(beat(beat(league, 1, 2, (151, 140)), 2, 3, (151, 100)), 3, 1, (151, 140))
    assert league.champion == 1
    struck = league.withdraw(4, strike=True)
    assert [(row.entrant, row.played) for row in struck.standings()] == [
        *[(2, 2), (1, 2), (3, 2), (4, 0)]
    ]
    assert rows(struck.enter([4]))[1].points_for == rows(league)[1].points_for


def test_striking_leaves_the_others_at_a_table_and_a_partner_their_results():
    evening = play_round(started("tables", 3)).withdraw(1, strike=True)
    assert {row.entrant: row.score for row in evening.standings()} == {2: 1, 3: 0, 1: 0}
    melee = play_round(started("melee", 4)).withdraw(1, strike=True)
    assert {row.entrant: row.won for row in melee.standings()} == {2: 1, 3: 0, 4: 0, 1: 0}


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda: started("swiss", 8, best_of=3), errors.OptionNeedsCut),
        (lambda: started("swiss", 8, cut=9), errors.OptionOutOfRange),
        (lambda: started("swiss", 8, cut=1), errors.OptionOutOfRange),
        (lambda: started("swiss", 8, rank_by="luck"), errors.UnknownChoice),
        (lambda: started("double", 8, consolation=True), errors.OptionNotTaken),
        (lambda: started("groups", 16_384, groups=64), errors.TooManyMatches),
        (lambda: started("swiss", 16_384, rounds=256), errors.TooManyMatches),
        (
            lambda: Tournament.create("groups", {"groups": 64}).enter(range(16_384)),
            errors.TooManyMatches,
        ),
        (lambda: started("swiss", 4_096).change({"rounds": 200}), errors.TooManyMatches),
        (lambda: play_out(started("swiss", 8)).change({"rounds": 2}), errors.AlreadyPlayed),
        (lambda: play(started("single", 4), "1>4").change({"best_of": 3}), errors.AlreadyPlayed),
        (
            lambda: started("groups", 8).change({"groups": 1}, begun=["G2.1.1"]),
            errors.AlreadyPlayed,
        ),
        (lambda: started("single", 4).undraw(begun=["W1.1"]), errors.AlreadyPlayed),
        (lambda: started("single", 4).swap(1, 4), errors.SameMatch),
        (lambda: started("single", 5).swap(2, 3), errors.SameMatch),
        (lambda: started("single", 4).swap(1, 2, begun=["W1.1"]), errors.NoMatchToSwap),
        (lambda: play(started("single", 4), "1>4").swap(1, 2), errors.DifferentRounds),
        (lambda: play(started("groups", 8), "1>8").swap(1, 2), errors.HasPlayedInLeague),
        (lambda: play(started("swiss", 4), "1>3 2>4 |").swap(2, 3), errors.Rematch),
        (lambda: circle_of_three().settle([1, 4]), errors.NotTied),
        (lambda: circle_of_three().settle([1, 1]), errors.NotTied),
        (lambda: started("single", 4).settle([1, 2]), errors.NotTied),
        (lambda: play(circle_of_three(cut=2), "| 1>2").settle([3, 1]), errors.AlreadyPlayed),
        (lambda: play(started("single", 3), "2>3").enter([4], begun=["F2.1"]), errors.NoByeToTake),
        (lambda: started("swiss", 4).enter([5], now=True), errors.NoByeToTake),
        (lambda: started("melee", 5).enter([6], now=True), errors.NotPairedByHand),
        (lambda: circle_of_three().enter([5]), errors.AlreadyFinished),
        (lambda: circle_of_three(cut=2).draw().enter([5]), errors.EntriesClosed),
        (lambda: started("single", 4).withdraw(1, strike=True), errors.CannotStrike),
        (lambda: circle_of_three(cut=2).draw().withdraw(4, strike=True), errors.CannotStrike),
        (
            lambda: play(started("single", 4, third_place=True), "1>4 2>3 1>2").withdraw(1),
            errors.AlreadyChampion,
        ),
        (
            lambda: first_stage_played(started("swiss", 4, cut=2)).request_bye(1),
            errors.NoRoundsLeft,
        ),
    ],
)
def test_a_change_that_does_not_fit_is_refused(change, error):
    with pytest.raises(error):
        change()


def test_the_largest_round_robin_is_within_the_limit_and_a_stored_tournament_need_not_be():
    largest = Tournament.create("round-robin", {"legs": 8, "cut": 256}, range(256))
    assert largest.forecast().most_matches == 261_120 + 255
    older = Facts("groups", {"groups": 64}, tuple(range(16_384)))
    check_stored(older)
    with pytest.raises(errors.TooManyMatches):
        Tournament(older).draw()


@pytest.mark.parametrize(
    "damage",
    [
        {"late_entries": (LateEntry(8, 3, 1),)},
        {"late_entries": (LateEntry(1, 1, 1),)},
        {"late_entries": (LateEntry(8, 1, 10**9),)},
        {"settled_ties": (SettledTie(1, (1, 9)),)},
        {"settled_ties": (SettledTie(3, (1, 2)),)},
        {"swaps": (Swap(Section.WINNERS, 4, -1, 0),)},
    ],
)
def test_stored_facts_that_cannot_have_come_about_are_refused(damage):
    with pytest.raises(errors.InconsistentFacts):
        check_stored(started("groups", 8).facts._replace(**damage))


def test_ranking_by_points_puts_a_narrow_loser_above_a_low_winner():
    swiss = started("swiss", 4, rank_by="points")
    swiss = beat(beat(swiss, 1, 3, (100, 90)), 2, 4, (60, 20))
    assert [(row.entrant, row.score) for row in swiss.standings()] == [
        (1, 1),
        (3, 0),
        (2, 1),
        (4, 0),
    ]


def test_staying_away_does_not_win_on_penalty_points():
    evening = started("tables", 3, rounds=1, rank_by="points")
    evening = evening.record("R1.1", Played(((2,), (3,)), (1, 2), (-10, -60)))
    assert ranks(evening) == {2: 1, 1: 2, 3: 2}
