"""What holds for every command: options, help, streams and start-up."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import scorekeeper
from scorekeeper.cli.commands import COMMANDS


def loaded_by(*arguments):
    script = (
        "import sys; from scorekeeper.cli.app import main;"
        f"status = main({list(arguments)}); print(*sys.modules, file=sys.stderr); sys.exit(status)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    return set(done.stderr.split())


@pytest.mark.parametrize("line", [["--help"], ["score", "Maria: 28 cards, 13 points"]])
def test_help_and_score_import_neither_sqlmodel_nor_alembic(line):
    modules = loaded_by(*line)
    assert "typer" in modules
    assert not {"sqlmodel", "sqlalchemy", "alembic"} & modules


def test_a_current_database_needs_no_alembic(location):
    modules = loaded_by("--db", location, "new", "Maria", "Nikos")
    assert "sqlmodel" in modules
    assert "alembic" not in modules


def test_a_round_loads_nothing_of_tournaments_seasons_undo_or_the_service(location):
    loaded_by("--db", location, "new", "Maria", "Nikos")
    modules = loaded_by("--db", location, "round", "Maria: 26", "Nikos: 9")
    ours = {name for name in modules if name.startswith(("engine.", "scorekeeper."))}
    assert "scorekeeper.store.tables" in ours
    assert not {name for name in ours if re.search("tournament|season|undo|web|cache_rows", name)}


def test_with_nothing_set_up_the_club_lives_in_the_data_folder(tmp_path):
    environment = os.environ | {"HOME": str(tmp_path)}
    subprocess.run(
        [sys.executable, "-m", "scorekeeper", "new", "A", "B"], env=environment, check=True
    )
    assert len(list(tmp_path.rglob("xeri.db"))) == 1


@pytest.mark.parametrize("path", COMMANDS)
def test_every_command_has_help_that_leads_with_examples(xeri, path):
    text = xeri.text(f"{path} --help")
    assert text.index(f"  xeri {path}") < text.index("Usage:")


def test_shared_options_work_anywhere_on_the_line(xeri, new_location):
    other = new_location()
    xeri.text(f"--db '{other}' new Maria Nikos")
    assert json.loads(xeri.text(f"player --json list '--db={other}'"))["players"]
    assert xeri("player list") == {"players": []}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rond", "Did you mean round?"),
        ("player", "list, show, rename, merge or delete"),
        ("new", "SIDE is missing"),
        ("new A B --targte 3", "Did you mean --target?"),
        ("new A B --target", "--target needs a value"),
        ("new A B --target x", "--target takes a whole number"),
        ("standings --by luck", "wins, rate or rating"),
        ("show 1 2", '"2" is more than'),
        ("round", "Give the round as totals"),
        ("fix", "--remove"),
        ("result --target 9 'A: 9' 'B: 1'", "--target goes only with --new"),
        ("standings --lang fr", "en or el"),
    ],
)
def test_a_wrong_command_line_exits_2_and_says_why(xeri, line, cause):
    answer = xeri.run(line)
    assert (answer.status, answer.out) == (2, "")
    assert cause in answer.err


def test_a_refusal_goes_to_standard_error(xeri):
    answer = xeri.run('round "Maria: 26"')
    assert (answer.status, answer.out) == (1, "")
    assert answer.err.endswith("Nothing was recorded.\n")


@pytest.mark.parametrize(
    "name", ["Ann [guest]", "[/]", "[bold red]x", "%s {x} $y", "'; DROP TABLE"]
)
def test_names_print_as_typed(xeri, name):
    for line in (
        f'new "{name}" Bo',
        f'round "{name}: 126" "Bo: 9"',
        f'result "{name}: 151" "Bo: 9"',
        *("show", "matches", "log", "standings", "player list", "player show Bo"),
    ):
        assert name in xeri.text(line)
    assert name in xeri.run(f'round "{name}: 26" "Bo: 9"').err


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_greek_and_suits_survive_a_narrow_encoding(xeri, encoding):
    xeri("new Μαρία Νίκος --rules lastcard-points")
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    shown = xeri.process('round "Μαρία: out" "Νίκος: K♥"', env=environment)
    assert (shown.returncode, shown.stderr) == (0, b"")
    assert b"Maria" in shown.stdout
    assert b"KH" in shown.stdout
    assert (
        json.loads(xeri.process("show --json", env=environment).stdout)["sides"][0]["name"]
        == "Μαρία"
    )


def test_the_shell_answers_each_line_at_once_and_goes_on_after_a_refusal(xeri):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    with subprocess.Popen(xeri.command("shell --json"), env=environment, **pipes) as shell:

        def ask(line):
            shell.stdin.write(line + b"\n")
            shell.stdin.flush()
            return json.loads(shell.stdout.readline())

        assert ask(b"xeri new O'Neill Nikos")["id"] == 1
        for wrong in (
            b'round "Nikos: 15',
            b"rond",
            b"shell",
            b"new \xff B",
            b"round",
            b"referee -",
        ):
            assert ask(wrong)["error"]["code"] == "unreadable"
        assert ask(b"O'Neill: 26 | Nikos: 9")["sides"][0]["total"] == 26
        assert ask(b"adjust Nikos: -10")["sides"][1]["total"] == -1
    assert shell.returncode == 0


def test_only_one_module_reaches_into_typers_private_parts():
    private = re.compile(r"typer\.(_|core|main|models)|import .*\b_click|type_descriptor")
    package = Path(scorekeeper.__file__).parent
    users = [file.name for file in package.rglob("*.py") if private.search(file.read_text("utf-8"))]
    assert users == ["typer_internals.py"]
