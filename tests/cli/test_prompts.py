"""The prompts, typed into through a pipe that stands in for the keyboard."""

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from scorekeeper.cli.invocation import Invocation
from scorekeeper.cli.shell_prompt import CommandCompleter

CTRL_C, BACKSPACE = "\x03", "\x7f"


@pytest.fixture
def type_at(xeri, monkeypatch):
    monkeypatch.setattr(Invocation, "can_prompt", property(lambda self: not self.as_json))

    def converse(line, *keys):
        with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
            keyboard.send_text("\r".join(keys))
            keyboard.close()
            answer = xeri.run(line)
        assert answer.status == 0
        return answer

    return converse


def totals(xeri, match=1):
    return [side["total"] for side in xeri(f"show {match}")["sides"]]


def test_a_refused_line_comes_back_to_be_edited(xeri, type_at):
    xeri("new Maria Nikos")
    answer = type_at("round", "m: 26 | n: 8", BACKSPACE + "9", CTRL_C)
    assert "Nothing was recorded." in answer.err
    assert totals(xeri) == [26, 9]


def test_ctrl_c_keeps_every_round_and_says_how_to_go_on(xeri, type_at):
    xeri("new Maria Nikos")
    answer = type_at("round", "m: 26 | n: 9", "m: 7 n: 38", "m: 1" + CTRL_C)
    assert "xeri round --match 1" in answer.out
    assert totals(xeri) == [33, 47]


def test_bare_totals_and_a_name_without_its_colon_are_enough(xeri, type_at):
    xeri("new Maria Nikos")
    type_at("round", "26 9", "nik 30 cards 15 points", "fix --round 1 36, 9", CTRL_C)
    assert totals(xeri) == [43, 27]


@pytest.mark.parametrize(
    ("match", "line", "expected"),
    [
        ("Maria Nikos", "n 24 cards 9 points m 28 cards xeri", [26, 9]),
        ("Maria Jack", "maria 28 cards 13 points jack xeri", [36, 9]),
        ("Anna Ben Cy --rules lastcard-points", "anna out, ben Kh 3s, c 27", [0, 13, 27]),
    ],
)
def test_several_sides_on_a_line_need_no_bars(xeri, type_at, match, line, expected):
    xeri(f"new {match}")
    type_at("round", line, CTRL_C)
    assert totals(xeri) == expected


def test_corrections_work_at_the_prompt(xeri, type_at):
    xeri("new Maria Nikos")
    keys = ("m: 26 | n: 9", "m: 15 | n: 12 --unchecked", "undo", "fix m: 16 | n: 9", "adjust n: -5")
    type_at("round", *keys, "fix --round 1 m: 36 | n: 9", "quit", "")
    assert totals(xeri) == [36, 4]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("fix 1 m: 36 | n: 9", [47, 23]),
        ("fix 1 36 9", [47, 23]),
        ("fix 1 --remove", [11, 14]),
        ("fix 16 9", [42, 18]),
    ],
)
def test_a_number_before_a_fix_names_the_round(xeri, type_at, line, expected):
    xeri("new Maria Nikos")
    type_at("round", "26 9", "11 14", line, CTRL_C)
    assert totals(xeri) == expected


def test_several_matches_that_fit_are_offered_by_table(xeri, type_at):
    xeri("new Maria Nikos")
    xeri("result --stopped")
    xeri("tournament new Cup Ann Bob Cy Dee --format single --seeding listed")
    xeri("tournament next Cup")
    answer = type_at("result 105 160", "7", "2", "")
    assert "Ann – Dee" in answer.out
    assert "Type 1 or 2" in answer.err
    assert xeri("show --table 2")["winner"] == "Cy"


def test_matches_without_tables_are_offered_by_id(xeri, type_at):
    xeri("new Maria Nikos")
    xeri("new Anna Ben")
    type_at("round", "2", "26 9", CTRL_C)
    assert (totals(xeri, 1), totals(xeri, 2)) == ([0, 0], [26, 9])


def test_the_end_offers_a_rematch_with_the_deal_moved_on(xeri, type_at):
    xeri("new Maria Nikos --target 21 --dealer Nikos")
    type_at("round", "m: 36 | n: 9", "undo", "m: 26 | n: 9", "y", "m: 11 | n: 14", CTRL_C)
    rematch = xeri("show 2")
    assert (totals(xeri), totals(xeri, 2)) == ([26, 9], [11, 14])
    assert (rematch["target"], rematch["rounds"][0]["dealer"]) == (21, "Maria")


def test_the_live_referee_goes_on_after_a_wrong_play_and_asks_for_the_hands(xeri, type_at):
    xeri("new Anna Ben --rules lastcard-points")
    scene = ("players: Anna, Ben", "top: 3h", "holds Anna: 2", "holds Ben: 2")
    plays = ("5c", BACKSPACE + "h, last card", "draw", "undo", "draw", "6h")
    answer = type_at("referee --match 1", *scene, *plays, "holds Ben: Kh 3s 4s", "")
    assert "5♣" in answer.err
    assert totals(xeri) == [0, 17]


def test_the_shell_takes_commands_and_bare_entries(xeri, type_at):
    type_at("shell", "new Maria Nikos", "nonsense", "m: 26 | n: 9", "exit", "")
    assert totals(xeri) == [26, 9]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("tournament sta", ["standings"]), ("round --un", ["--unchecked"]), ('round "νικ', ["Νίκος"])],
)
def test_the_shell_completes_commands_options_and_names(xeri, club, typed, offered):
    xeri("new Maria Νίκος")
    completer = CommandCompleter(Invocation(xeri.location, "en", clubs={xeri.location: club}))
    assert [each.text for each in completer.get_completions(Document(typed), None)] == offered


def test_an_aces_suit_is_typed_on_and_survives_an_undo(xeri, type_at):
    keys = ("Anna, Ben, Cy", "7h", "As", "diamonds", "2d", "undo", CTRL_C)
    assert type_at("referee --rules lastcard", *keys).out.endswith("7h\nAs, diamonds\n")


def test_people_come_and_go_at_the_prompt(xeri, type_at):
    xeri("new Anna Ben --rules lastcard")
    type_at("round", "a out", "join Cy", "leave b", "c out", CTRL_C)
    assert totals(xeri) == [1, 0, 1]


def test_a_correction_at_the_rematch_question_is_obeyed(xeri, type_at):
    xeri("new Maria Nikos --target 21")
    answer = type_at("round", "26 9", "9 26", "Fix 9 26", "", "")
    assert "The match is over" in answer.err
    assert xeri("show")["winner"] == "Nikos"


def test_the_live_referee_refuses_partners_side_by_side_at_once(xeri, type_at):
    xeri("new A+B C+D")
    answer = type_at("referee --match 1", "A, B, C, D", BACKSPACE * 7 + "C, B, D", "help", CTRL_C)
    assert '"A+C" is not at this table' in answer.err
    assert "Give the four cards" in answer.out.replace("\n", " ")
    assert answer.out.endswith("\nA, C, B, D\n")


@pytest.fixture
def withdrawn_after_a_score(xeri):
    xeri("tournament new Cup Ann Bob Cy Dee --format swiss")
    xeri("tournament next Cup")
    xeri("result --table 1 160 90")
    xeri("tournament withdraw Cup Bob")


def undone(xeri):
    return [each["action"] for each in xeri("log")["changes"] if each["undone"]]


@pytest.mark.usefixtures("withdrawn_after_a_score")
@pytest.mark.parametrize(("key", "action"), [("1", "tournament withdraw"), ("2", "result")])
def test_undo_asks_which_when_the_latest_change_is_not_a_score(xeri, type_at, key, action):
    assert "tournament withdraw Cup" in type_at("undo", "3", key, "").out
    assert undone(xeri) == [action]


@pytest.mark.usefixtures("withdrawn_after_a_score")
def test_undo_takes_nothing_back_without_an_answer(xeri, type_at):
    type_at("shell", "undo", "", CTRL_C)
    assert undone(xeri) == []


def test_undo_asks_nothing_after_a_score(xeri, type_at):
    xeri("settings --name Corner")
    xeri("result --new Maria: 160 Nikos: 90")
    type_at("undo")
    assert undone(xeri) == ["result"]


def test_a_question_that_the_referee_cannot_read_leaves_the_prompt_empty(type_at):
    answer = type_at("referee --rules diloti", "who is right?", "9 on 4 5?", CTRL_C)
    assert "Take 4 5" in answer.out
