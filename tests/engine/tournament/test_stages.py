from collections import Counter

import pytest

from engine.tournament.match_counts import Forecast, UnequalGames
from engine.tournament.outcomes import DoubleWalkover, Played, Walkover
from engine.tournament.schedule import LoserOf, Section, Status
from engine.tournament.state import Tournament
from tests.engine.tournament.playing import (
    absent,
    first_stage_played,
    pairs,
    play,
    play_out,
    play_round,
    ranks,
    rows,
    started,
    with_outcomes,
)


def league(size, **options):
    return first_stage_played(started("round-robin", size, **options))


def section(tournament, name):
    return [match for match in tournament.fixtures if match.section == name]


def with_prospect(tournament, prospect):
    return {entrant for entrant, each in tournament.prospects().items() if each == prospect}


def test_a_cut_of_any_size_is_seeded_by_standing_and_waits_for_its_draw():
    before = league(8, cut=6)
    assert (before.due, before.stage, before.stages, before.champion) == (True, 1, 2, None)
    cup = before.draw()
    assert pairs(cup.ready) == [(4, 5), (3, 6)]
    assert [(m.key, m.stage, m.rounds_to_final) for m in cup.fixtures[28:]] == [
        *[("W8.2", 2, 2), ("W8.4", 2, 2), ("W9.1", 2, 1), ("W9.2", 2, 1), ("F10.1", 2, 0)]
    ]


def test_final_places_run_through_the_knockout_the_consolation_and_the_first_stage():
    cup = league(8, cut=4, consolation=True).withdraw(6).draw()
    assert pairs(cup.ready) == [(1, 4), (2, 3), (7, 8)]
    cup = play(cup, "4>1 2>3 8>7 4>2 8>5")
    assert ranks(cup) == {4: 1, 2: 2, 1: 3, 3: 3, 8: 5, 5: 6, 7: 7, 6: 8}
    assert cup.champion == 4
    assert [row.entrant for row in cup.first_stage_standings()] == list(range(1, 9))
    assert {(m.stage, m.key) for m in section(cup, "consolation")} == {(2, "C8.2"), (2, "C9.1")}


def test_a_longer_final_and_third_place_are_for_the_main_knockout_alone():
    cup = league(8, cut=4, consolation=True, third_place=True, final_best_of=3).draw()
    sections = Counter(match.section for match in cup.fixtures if match.stage == 2)
    assert sections == {"winners": 2, "third-place": 1, "final": 3, "consolation": 3}


def test_a_final_may_be_shorter_than_the_other_series_and_both_finals_of_a_double_are_long():
    assert len(section(started("single", 4, best_of=3, final_best_of=1), "final")) == 1
    assert len(section(started("double", 4, final_best_of=3), "final")) == 6


def test_the_consolation_after_groups_keeps_group_mates_apart():
    cup = first_stage_played(started("groups", 8, consolation=True)).draw()
    assert pairs(cup.ready) == [(1, 3), (2, 4), (5, 7), (6, 8)]


def test_a_correction_in_the_first_stage_moves_the_cut():
    cup = play(league(4, cut=2).draw(), "1>2")
    corrected = play(cup, "3>2")
    assert (corrected.stale, pairs(corrected.ready)) == (("F4.1",), [(1, 3)])


def test_one_who_left_a_swiss_round_and_came_back_plays_in_the_knockout():
    swiss = started("swiss", 4, rounds=2, cut=4).withdraw(1).enter([1])
    assert len(first_stage_played(swiss).draw().ready) == 2


def test_one_who_missed_every_match_does_not_go_on():
    cup = started("round-robin", 3, cut=3)
    cup = play(absent(absent(cup, 1, 2), 1, 3), "2>3")
    assert cup.absentees == {1}
    assert [m.slots for m in cup.draw().fixtures[3:]] == [((2,), (3,))]


def test_an_absentee_goes_on_once_a_correction_shows_that_they_played():
    cup = started("round-robin", 3, cut=3)
    cup = play(absent(absent(cup, 1, 2), 1, 3), "2>3 |")
    assert pairs(play(cup, "2>1").ready) == [(3, 1)]


def test_an_absentee_whose_match_is_reopened_is_no_longer_passed_over():
    cup = play(absent(absent(started("round-robin", 3, cut=3), 1, 2), 1, 3), "2>3 |")
    outcomes = dict(list(cup.facts.outcomes.items())[1:])
    assert (cup.absentees, Tournament(cup.facts._replace(outcomes=outcomes)).absentees) == (
        {1},
        set(),
    )


def test_a_draw_that_names_no_absentees_stands_as_it_was_made():
    cup = play(absent(absent(started("groups", 3, advance=3), 1, 2), 1, 3), "2>3 |")
    older = Tournament(cup.facts.with_newest_draw(cup.facts.draws[-1]._replace(absentees=())))
    assert (pairs(cup.ready), pairs(older.ready)) == ([(2, 3)], [(3, 1)])


def test_one_who_had_only_a_bye_has_missed_nothing():
    swiss = play_round(started("swiss", 3, rounds=1, cut=2))
    assert pairs(swiss.draw().ready) in ([(1, 3)], [(3, 1)])


def test_an_absentee_gets_no_seat_at_the_last_table():
    evening = started("tables", 4, rounds=1, final=4)
    evening = evening.record("R1.1", Played(((1,), (2,), (4,)), (1, 2, 3))).draw()
    assert [(m.key, m.stage, m.entrants) for m in evening.ready] == [("F2.1", 2, [1, 2, 4])]


def test_the_consolation_of_a_single_starts_beside_the_second_round():
    cup = play_round(started("single", 8, consolation=True))
    assert pairs(cup.ready) == [(1, 4), (2, 3), (5, 8), (6, 7)]
    assert {match.stage for match in cup.fixtures} == {1}
    cup = play(cup, "1>4 2>3 8>5 6>7 1>2 8>6")
    assert ranks(cup) == {1: 1, 2: 2, 3: 3, 4: 3, 8: 5, 6: 6, 5: 7, 7: 7}


def test_one_who_loses_after_a_bye_joins_the_consolation_and_keeps_the_better_place():
    cup = play_out(play(started("single", 6, consolation=True), "4>5 3>6 4>1 2>3"))
    assert {e for match in section(cup, "consolation") for e in match.entrants} == {1, 5, 6}
    assert ranks(cup) == {2: 1, 4: 2, 1: 3, 3: 3, 5: 5, 6: 6}


def test_a_walkover_is_not_a_first_match():
    cup = play(absent(started("single", 8, consolation=True), 8, 1), "4>5 2>7 3>6")
    assert cup.by_key["C2.1"].slots == ((5,), LoserOf("W2.1"))
    assert play(cup, "4>1").by_key["C2.1"].slots == ((5,), (1,))
    assert "C2.1" not in play(cup, "1>4").by_key


def test_third_place_is_played_before_the_consolation():
    cup = play(started("single", 4, consolation=True, third_place=True), "1>4 2>3")
    assert cup.by_key["C2.1"].status is Status.WAITING
    assert play(cup, "3>4").by_key["C2.1"].status is Status.READY


@pytest.mark.parametrize("format_name", ["single", "groups"])
def test_a_withdrawn_finalist_is_not_champion_when_the_other_semi_finalists_are_absent(format_name):
    cup = started(format_name, 4, **{"advance": 4} if format_name == "groups" else {})
    cup = play(first_stage_played(cup).draw() if cup.stages > 1 else cup, "1>4").withdraw(1)
    cup = cup.record(cup.ready[0].key, DoubleWalkover(((2,), (3,))))
    assert (cup.finished, cup.champion) == (True, None)


def test_a_withdrawn_finalist_is_not_champion_of_a_double_or_of_a_last_table():
    cup = play(started("double", 3), "2>3 1>2").withdraw(1)
    assert cup.record(cup.ready[0].key, DoubleWalkover(((2,), (3,)))).champion is None
    evening = play_round(started("tables", 4, rounds=1, final=2)).withdraw(1)
    evening = evening.withdraw(2).withdraw(3)
    assert (evening.finished, evening.champion) == (True, None)


def test_a_no_show_can_forfeit_what_is_left_of_a_series():
    cup = play(started("single", 2, best_of=5), "1>2 2>1 1>2")
    assert cup.series_wins(cup.ready[0]) == (2, 1)
    assert cup.games_to_forfeit("F1.1/4", (2,)) == ["F1.1/4"]
    for key in cup.games_to_forfeit("F1.1/4", (1,)):
        cup = cup.record(key, Walkover(((1,), (2,)), (2,)))
    assert (cup.champion, rows(cup)[2].won) == (2, 3)


def test_a_double_names_only_its_finals_by_their_distance_from_the_end():
    named = {m.section for m in started("double", 8).fixtures if m.rounds_to_final is not None}
    assert named == {Section.FINAL}


def test_prospects_know_that_two_rivals_cannot_both_win_their_match():
    cup = play(started("groups", 4), "1>4 2>3 3>4 1>2")
    assert pairs(cup.ready) == [(2, 4), (3, 1)]
    assert (with_prospect(cup, "through"), with_prospect(cup, "out")) == (set(), set())
    cup = play(started("groups", 4), "1>2 1>3 2>4 3>4")
    assert (with_prospect(cup, "through"), with_prospect(cup, "out")) == ({1}, {4})


def test_a_tie_across_the_line_is_in_doubt_until_the_draw():
    cup = play(started("round-robin", 4, cut=2), "1>2 1>3 1>4 2=3 2>4 3>4")
    assert (with_prospect(cup, "in-doubt"), cup.ties_for_a_place()) == ({2, 3}, [[2, 3]])
    assert with_prospect(cup.draw(), "through") == {1, 2}
    assert play(cup, "| 2>1").schedule.exits.keys() == {1}


def test_the_forecast_counts_every_stage_and_the_queue_for_tables():
    options = {"rounds": 3, "cut": 8, "consolation": True, "third_place": True, "final_best_of": 3}
    evening = Tournament.create("swiss", options, range(16))
    assert evening.forecast() == Forecast(24 + 9 + 7, 24 + 10 + 7, 3 + 4, 3 + 5)
    assert evening.forecast(tables=4)[2:4] == (6 + 2 + 1 + 2, 6 + 2 + 1 + 3)
    assert started("double", 8).forecast() == Forecast(14, 15, 6, 7)
    assert Tournament.create("swiss").forecast() == Forecast()


@pytest.mark.parametrize(
    ("size", "rounds", "expected"),
    [(8, 3, None), (6, 3, None), (6, 4, UnequalGames(2, 3, 3)), (9, 4, UnequalGames(3, 4, 9))],
)
def test_the_forecast_tells_of_unequal_games_in_a_melee(size, rounds, expected):
    melee = started("melee", size, rounds=rounds)
    assert melee.forecast().unequal_games == expected
    games = {row.played for row in play_out(melee).standings()}
    assert games == set(expected[:2]) if expected else len(games) == 1


def test_only_those_with_no_match_to_play_are_sitting_out():
    cup = play(started("groups", 6, groups=2), "4>5")
    assert [rest.entrant for rest in cup.sitting_out] == [5, 2]
    melee = with_outcomes(play_round(started("melee", 5)).draw(), {"R1.1": None})
    assert melee.sitting_out == []
