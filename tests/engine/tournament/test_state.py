import doctest
import subprocess
import sys
from fractions import Fraction

import pytest

import engine.tournament
from engine.tournament import errors
from engine.tournament.formats import FORMATS
from engine.tournament.outcomes import Played
from engine.tournament.state import Tournament
from tests.engine.tournament.playing import pairs, play, play_out, play_round, started


def test_the_package_example_runs():
    failed, attempted = doctest.testmod(engine.tournament)
    assert attempted > failed == 0


def test_reading_a_swiss_does_not_import_the_matching_library():
    script = (
        "import sys; from engine.tournament.state import Tournament;"
        "Tournament.create('swiss', entrants=range(8)).draw().standings();"
        "sys.exit('rustworkx' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(
    ("format_name", "options", "size", "error"),
    [
        ("ladder", {}, 4, errors.UnknownFormat),
        ("single", {}, 1, errors.TooFewEntrants),
        ("melee", {}, 3, errors.TooFewEntrants),
        ("single", {}, 16_385, errors.TooManyEntrants),
        ("round-robin", {}, 257, errors.TooManyEntrants),
        ("melee", {}, 257, errors.TooManyEntrants),
        ("single", {"rounds": 3}, 4, errors.OptionNotTaken),
        ("double", {"third_place": True}, 4, errors.OptionNotTaken),
        ("single", {"best_of": 2}, 4, errors.OptionOutOfRange),
        ("swiss", {"rounds": 0}, 0, errors.OptionOutOfRange),
        ("swiss", {"rounds": 4}, 4, errors.OptionOutOfRange),
        ("groups", {"groups": 0}, 8, errors.OptionOutOfRange),
        ("groups", {"groups": 5}, 8, errors.OptionOutOfRange),
        ("groups", {"groups": 2}, 513, errors.OptionOutOfRange),
        ("groups", {"groups": 2, "advance": 4}, 7, errors.OptionOutOfRange),
        ("groups", {"groups": 1, "advance": 1}, 4, errors.OptionOutOfRange),
        ("tables", {"final": 5}, 4, errors.OptionOutOfRange),
        ("swiss", {"tiebreaks": ["luck"]}, 4, errors.UnknownTiebreak),
        ("melee", {"tiebreaks": ["buchholz"]}, 4, errors.UnknownTiebreak),
    ],
)
def test_a_tournament_that_cannot_be_played_is_refused(format_name, options, size, error):
    with pytest.raises(error):
        Tournament.create(format_name, options, range(size))


@pytest.mark.parametrize(
    ("format_name", "change", "error"),
    [
        ("single", lambda t: t.enter([9]), errors.NoByeToTake),
        ("single", lambda t: t.pair(1, 2), errors.NotPairedByHand),
        ("single", lambda t: t.withdraw(9), errors.NotEntered),
        ("single", lambda t: t.withdraw(1).withdraw(1), errors.AlreadyWithdrawn),
        ("single", lambda t: play_out(t).withdraw(1), errors.AlreadyFinished),
        ("single", lambda t: t.undraw().undraw(), errors.NothingDrawn),
        ("single", lambda t: play(t, "1>4").undraw(), errors.AlreadyPlayed),
        ("single", lambda t: t.record("F2.1", Played(((1,), (2,)), (1, 2))), errors.NotPlayable),
        ("single", lambda t: t.record("X", Played(((1,), (2,)), (1, 2))), errors.NotPlayable),
        ("single", lambda t: play(t, "1=4"), errors.OutcomeDoesNotFit),
        (
            "swiss",
            lambda t: t.record("R1.1", Played(((1,), (2,)), (1, 2))),
            errors.OutcomeDoesNotFit,
        ),
        ("swiss", lambda t: t.enter([5, 5]), errors.AlreadyEntered),
        ("swiss", lambda t: t.pair(1, 1), errors.AlreadyPaired),
        ("swiss", lambda t: t.pair(1, 2).pair(2, 3), errors.AlreadyPaired),
        ("swiss", lambda t: t.pair(1, 2).request_bye(1), errors.AlreadyPaired),
        ("swiss", lambda t: t.request_bye(1).pair(1, 2), errors.AlreadyPaired),
        ("swiss", lambda t: t.request_bye(1, Fraction(2)), errors.BadByePoints),
        ("swiss", lambda t: play_round(t).draw().enter([5]), errors.NoRoundsLeft),
        ("swiss", lambda t: play_round(t).draw().request_bye(1), errors.NoRoundsLeft),
    ],
)
def test_a_change_that_does_not_fit_is_refused(format_name, change, error):
    with pytest.raises(error):
        change(started(format_name, 4))


@pytest.mark.parametrize("format_name", FORMATS)
def test_the_field_may_be_filled_until_the_draw(format_name):
    empty = Tournament.create(format_name)
    assert (empty.standings(), empty.fixtures, empty.finished) == ([], (), False)
    with pytest.raises(errors.TooFewEntrants):
        empty.draw()
    entered = empty.enter(range(1, 6)).withdraw(5)
    assert [row.entrant for row in entered.standings()] == [1, 2, 3, 4]
    assert entered.draw().facts == started(format_name, 4).facts


@pytest.mark.parametrize("format_name", FORMATS)
def test_drawing_twice_changes_nothing_and_a_draw_can_be_taken_back(format_name):
    tournament = started(format_name, 8)
    assert tournament.draw().facts == tournament.facts
    assert tournament.withdraw(8).undraw().draw().facts == started(format_name, 7).facts


def test_taking_back_a_round_keeps_its_requested_byes_until_asked_again():
    before = play_round(started("swiss", 6))
    undrawn = before.request_bye(1).pair(2, 3).draw().undraw()
    assert undrawn.facts == before.request_bye(1).facts
    assert undrawn.undraw().facts == before.facts


def test_one_who_left_a_round_that_was_taken_back_can_play_in_its_replacement():
    swiss = play_round(started("swiss", 4)).draw()
    assert pairs(swiss.withdraw(1).undraw().enter([1]).draw().ready) == pairs(swiss.ready)


def test_a_withdrawal_frees_the_opponent_from_a_hand_pairing():
    swiss = play_round(started("swiss", 6)).pair(1, 2).withdraw(1).draw()
    assert sorted(swiss.facts.draws[1].entrants) == [2, 3, 4, 5, 6]
