from collections import Counter
from itertools import permutations

import pytest

from engine.tournament.schedule import BYE, PlaceIn, Status
from tests.engine.tournament.playing import (
    between,
    pairs,
    play,
    play_out,
    play_round,
    ranks,
    started,
    with_outcomes,
)


def knockout_slots(groups, advance):
    cup = started("groups", groups * max(advance, 2), groups=groups, advance=advance)
    return [slot for pair in cup.schedule.tree[0].slots for slot in pair]


def after_the_groups(size, **options):
    cup = started("groups", size, **options)
    while cup.ready:
        cup = play_round(cup)
    return cup


def test_six_follow_the_berger_table():
    assert pairs(started("round-robin", 6).fixtures) == [
        *[(1, 6), (2, 5), (3, 4)],
        *[(6, 4), (5, 3), (1, 2)],
        *[(2, 6), (3, 1), (4, 5)],
        *[(6, 5), (1, 4), (2, 3)],
        *[(3, 6), (4, 2), (5, 1)],
    ]


def test_five_play_ten_matches_in_five_rounds_and_each_rests_once_for_nothing():
    league = play_out(started("round-robin", 5))
    assert Counter(match.round for match in league.fixtures) == dict.fromkeys(range(1, 6), 2)
    assert sorted(rest.entrant for rest in league.schedule.rests) == [1, 2, 3, 4, 5]
    assert [row.score for row in league.standings()] == [4, 3, 2, 1, 0]


def test_two_legs_are_home_and_away():
    league = started("round-robin", 5, legs=2)
    assert sorted(pairs(league.fixtures)) == list(permutations(range(1, 6), 2))


def test_a_later_match_may_be_played_early():
    league = started("round-robin", 4)
    assert between(league, 1, 2).status is Status.EARLY
    league = play(league, "1>2")
    assert pairs(league.ready) == [(1, 4), (2, 3)]
    assert pairs(play(league, "1>4 2>3").ready) == [(4, 3)]


def test_a_withdrawal_forfeits_only_what_is_unplayed():
    league = play_out(play(started("round-robin", 4), "4>1").withdraw(4))
    assert {row.entrant: row.score for row in league.standings()} == {1: 2, 2: 2, 3: 1, 4: 1}


def test_groups_are_seeded_by_snake():
    tables = started("groups", 10, groups=3).group_standings()
    members = {group: [row.entrant for row in table] for group, table in tables.items()}
    assert members == {1: [1, 6, 7], 2: [2, 5, 8], 3: [3, 4, 9, 10]}


def test_the_knockout_waits_for_its_draw_and_crosses_the_groups():
    cup = after_the_groups(8)
    assert cup.due
    assert cup.by_key["W4.1"].slots == (PlaceIn(1, 1), PlaceIn(2, 2))
    assert pairs(cup.draw().ready) == [(1, 3), (2, 4)]
    assert ranks(play_out(cup)) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5, 7: 7, 8: 7}


def test_a_correction_in_a_group_reroutes_the_knockout():
    cup = play(after_the_groups(8), "| 1>3 2>4 5>4")
    assert cup.stale == ("W4.2",)
    assert pairs(cup.ready) == [(2, 5)]


def test_taking_back_a_group_result_makes_its_places_wait():
    cup = after_the_groups(8).draw()
    cup = with_outcomes(cup, {between(cup, 4, 5).key: None})
    assert cup.by_key["W4.1"].slots == (PlaceIn(1, 1), (3,))
    assert pairs(cup.ready) == [(4, 5)]


def test_one_who_leaves_before_the_knockout_gives_way_and_after_it_forfeits():
    cup = after_the_groups(8)
    assert pairs(cup.withdraw(4).draw().ready) == [(1, 3), (2, 5)]
    assert cup.draw().withdraw(4).by_key["W4.2"].status is Status.FORFEITED


@pytest.mark.parametrize("advance", range(1, 9))
@pytest.mark.parametrize("groups", range(2, 13))
def test_group_mates_are_kept_apart_as_long_as_they_can_be(groups, advance):
    slots = knockout_slots(groups, advance)
    width = len(slots) >> (advance - 1).bit_length()
    parts = [(index // width, slot.group) for index, slot in enumerate(slots) if slot is not BYE]
    assert len(set(parts)) == groups * advance
    assert BYE not in slots[::2]


@pytest.mark.parametrize("groups", range(2, 20))
def test_byes_go_to_group_winners_first(groups):
    slots = knockout_slots(groups, 2)
    opening = zip(slots[::2], slots[1::2], strict=True)
    places = [first.place for first, second in opening if second is BYE]
    assert places.count(1) == min(groups, len(places))
