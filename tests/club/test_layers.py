"""What the club's design promises to the code that is built on it."""

import doctest
import re

import pytest

import scorekeeper.club
from engine.match import MatchState
from engine.tournament.facts import Options
from scorekeeper import hints, notices
from scorekeeper.cli.commands import COMMANDS
from scorekeeper.club.sheets import lines
from scorekeeper.club.tournaments.settings import SETTINGS
from scorekeeper.errors import Conflict, Refusal
from scorekeeper.hints import Hint, HintAction
from tools.translations import messages_in_the_code

TERMINAL_WORDS = re.compile(rf"--[a-z]|(?<!\ba )\bxeri ({'|'.join(COMMANDS)})\b")


@pytest.mark.parametrize("module", [scorekeeper.club, hints, notices])
def test_the_examples_in_the_docstrings_run(module):
    failed, attempted = doctest.testmod(module)
    assert attempted
    assert not failed


def test_every_public_record_can_be_imported_from_the_package():
    assert all(
        getattr(scorekeeper.club, name).__name__ == name for name in scorekeeper.club.__all__
    )
    assert not hasattr(scorekeeper.club, "Pairing")


def test_only_the_terminal_spells_a_command_or_a_flag():
    terminal = ("cli/", "views/terminal/")
    assert [
        message.id
        for message in messages_in_the_code()
        if TERMINAL_WORDS.search(str(message.id))
        and not all(file.startswith(terminal) for file, _line in message.locations)
    ] == []


def test_every_hint_names_a_command():
    assert set(HintAction) - {HintAction.RETRY} <= COMMANDS.keys()


def test_a_refusal_keeps_its_cause_and_its_hints_apart(club):
    club.scoring.new_result("Maria: 154", "Nikos: 120")
    with pytest.raises(Conflict) as raised:
        club.scoring.round("Maria: 26", "Nikos: 9", match=1)
    refusal = raised.value
    assert refusal.text == "Match 1 is over: Maria 154, Nikos 120."
    assert (refusal.hints[0].action, refusal.hints[0].arguments) == ("fix", {"match": 1})
    assert refusal.message.startswith(f"{refusal.text} To correct it: xeri fix --match 1. ")


def test_an_option_is_a_flag_in_the_terminal_and_a_label_elsewhere(club):
    with pytest.raises(Refusal) as raised:
        club.tournaments.new("Cup", "A", "B", format="single", best_of=2)
    assert raised.value.field == "best_of"
    assert raised.value.message == "--best-of must be an odd number from 1 to 15, not 2."
    assert raised.value.text == '"Best of" must be an odd number from 1 to 15, not 2.'


def test_a_refusal_placed_in_a_file_keeps_its_hint_and_field():
    hint = Hint("To see it", HintAction.SHOW_MATCH, match=3)
    placed = Conflict("It is over.", hint, field="match").at_line(7)
    assert (placed.text, placed.hints, placed.field) == ("Line 7: It is over.", (hint,), "match")


def test_a_notice_is_a_string_that_keeps_its_hint(club):
    [notice] = club.matches.delete(club.matches.new("Maria", "Nikos").id).notices.news
    assert notice == "Deleted match 1. To bring it back: xeri match restore 1"
    assert (notice.text, notice.hints[0].action) == ("Deleted match 1.", "match restore")


def test_every_option_of_the_engine_is_a_setting_and_a_flag():
    flags = {each.label for each in COMMANDS["tournament new"].parser.parameters}
    assert Options.__annotations__.keys() <= SETTINGS.keys()
    assert set(map(hints.as_flag, SETTINGS)) <= flags


def test_a_round_applies_each_line_of_its_sheet_once(club, monkeypatch):
    club.matches.new("Maria", "Nikos")
    for _round in range(3):
        club.scoring.round("Maria: 26", "Nikos: 9")
    applied, add = [], MatchState.add
    monkeypatch.setattr(MatchState, "add", lambda *call: (applied.append(call), add(*call)))
    club.scoring.round("Maria: 26", "Nikos: 9")
    assert len(applied) == 4


@pytest.mark.parametrize(
    ("line", "body"),
    [
        (lines.AdjustmentLine(1, -10), {"side": 1, "points": -10, "note": None}),
        (lines.JoinLine(2, newcomer=True), {"side": 2, "newcomer": True}),
        (lines.LeaveLine(2), {"side": 2}),
        (lines.TermsLine(101, None), {"target": 101, "max_rounds": None}),
        (lines.StopLine(), {}),
        (lines.WalkoverLine([1]), {"absent": [1], "withdrawn": False}),
        (
            lines.ResultLine({0: 7}),
            {"sides": [{"side": 0, "total": 7}], "stopped": False, "unchecked": False},
        ),
    ],
)
def test_a_line_is_stored_as_the_first_release_stored_it(line, body):
    assert line.body == body
    assert lines.read_line(line.kind.value, body) == line
