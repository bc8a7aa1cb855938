from random import Random

import pytest

from engine.chances import chances, percentages
from engine.match import (
    Adjustment,
    AfterTheEnd,
    Ending,
    FinalScore,
    Join,
    Leave,
    LevelPlaysOn,
    MatchState,
    NewTerms,
    Round,
    Stop,
    TargetNotReached,
    Terms,
    TooFewSides,
    Verdict,
    Walkover,
)

TO_151 = Terms(target=151)
PENALTIES = Terms(target=100, lowest_wins=True)


def scores(*points):
    return Round(dict(enumerate(points)))


def test_the_match_ends_with_the_round_that_reaches_the_target():
    state = MatchState(TO_151, 2, [scores(140, 100), scores(11, 14)])
    assert state.totals == {0: 151, 1: 114}
    assert (state.outcome.winner, state.outcome.ending) == (0, Ending.TARGET)
    with pytest.raises(AfterTheEnd):
        state.add(scores(11, 14))


def test_when_both_pass_the_target_the_higher_wins():
    assert MatchState(TO_151, 2, [scores(152, 160)]).outcome.winner == 1


def test_level_past_the_target_plays_on():
    state = MatchState(TO_151, 2, [scores(155, 155)])
    assert state.outcome is None
    state.add(scores(9, 16))
    assert state.outcome.winner == 1


def test_a_limited_match_can_be_drawn_except_in_a_knockout():
    level = [scores(11, 11)]
    assert MatchState(Terms(151, max_rounds=1), 2, level).verdict(0) is Verdict.DRAWN
    assert MatchState(Terms(151, max_rounds=1, may_draw=False), 2, level).outcome is None


def test_under_penalties_the_lowest_wins_and_a_level_lead_plays_on():
    assert MatchState(PENALTIES, 3, [scores(0, 100, 30)]).outcome.winner == 0
    assert MatchState(PENALTIES, 3, [scores(30, 100, 30)]).outcome is None


@pytest.mark.parametrize(("terms", "worst"), [(PENALTIES, 40), (Terms(target=100), 0)])
def test_a_newcomer_starts_on_the_worst_total(terms, worst):
    assert MatchState(terms, 3, [scores(0, 40, 7), Join(3)]).totals[3] == worst


def test_leaving_and_coming_back_wipes_no_penalties():
    state = MatchState(PENALTIES, 3, [scores(0, 90, 7), Leave(1), Join(1)])
    assert state.totals[1] == 90


def test_one_who_left_cannot_win_and_one_who_never_played_has_no_verdict():
    lines = [scores(0, 9, 7), Leave(0), Join(3), Leave(3), Round({1: 99, 2: 0})]
    state = MatchState(PENALTIES, 3, lines)
    assert [state.verdict(side) for side in range(4)] == ["lost", "lost", "won", None]


def test_the_last_two_cannot_leave():
    with pytest.raises(TooFewSides):
        MatchState(PENALTIES, 2, [Leave(0)])


def test_a_final_score_must_reach_the_target_unless_stopped():
    with pytest.raises(TargetNotReached):
        MatchState(TO_151, 2, [FinalScore({0: 150, 1: 20})])
    with pytest.raises(LevelPlaysOn):
        MatchState(TO_151, 2, [FinalScore({0: 155, 1: 155})])
    assert MatchState(TO_151, 2, [FinalScore({0: 150, 1: 20}, stopped=True)]).outcome.winner == 0


def test_a_knockout_cannot_be_stopped_level():
    with pytest.raises(LevelPlaysOn):
        MatchState(Terms(151, may_draw=False), 2, [scores(11, 11), Stop()])


def test_a_double_walkover_is_lost_by_both():
    state = MatchState(TO_151, 2, [Walkover(frozenset({0, 1}))])
    assert [state.verdict(0), state.verdict(1)] == [Verdict.LOST] * 2


def test_new_terms_hold_from_where_they_were_agreed():
    state = MatchState(TO_151, 2, [scores(110, 0), scores(0, 120), NewTerms(101, None)])
    assert state.outcome.winner == 1
    state.add(NewTerms(201, None))
    assert state.outcome is None


def test_a_bonus_can_end_the_match():
    assert MatchState(TO_151, 2, [scores(145, 0), Adjustment(0, 10)]).outcome.winner == 0


def test_chances_match_a_match_that_can_be_worked_out():
    # First to 3 on fair coins from 2-0: the trailing side needs three in a row, 1 in 8.
    coin = [(1, 0), (0, 1)]
    assert chances([2, 0], 2, Terms(target=3), coin) == pytest.approx([7 / 8, 1 / 8], abs=0.03)
    assert chances([1, 1], 2, Terms(target=3), coin) == [0.5, 0.5]
    assert chances([1, 1], 2, Terms(), coin) is None


@pytest.mark.parametrize("totals", [[1, 0, 0, 0, 0], [0, 2, 0, 1], [2, 0, 2, 1, 0, 1, 0]])
def test_level_sides_have_equal_chances_and_all_add_up(totals):
    seats = range(len(totals))
    one_wins = [tuple(int(seat == winner) for seat in seats) for winner in seats]
    shares = chances(totals, sum(totals), Terms(target=3), one_wins)
    assert sum(shares) == pytest.approx(1)
    for figures in (shares, percentages(shares)):
        assert len(set(zip(totals, figures, strict=True))) == len(set(totals))
    assert sum(percentages(shares)) == 100


@pytest.mark.parametrize(
    ("shares", "shown"),
    [
        ([0.545, 0.455], [55, 45]),
        ([1, 0], [99, 1]),
        ([1, *[0] * 6], [94, *[1] * 6]),
        ([1 / 3] * 3, [33] * 3),
        ([0.45, 0.45], [45, 45]),
    ],
)
def test_percentages_are_never_certain_and_leave_out_only_a_draw(shares, shown):
    assert percentages(shares) == shown


def test_percentages_of_unequal_chances_make_100_and_keep_their_order():
    random = Random(0)
    for _ in range(100):
        weights = sorted(random.random() ** 4 for _ in range(random.randint(2, 7)))
        shown = percentages([weight / sum(weights) for weight in weights])
        assert (sum(shown), shown) == (100, sorted(shown))
