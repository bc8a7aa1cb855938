"""The program as whole processes, in ways that differ between Linux and Windows.

`make test-windows` runs these under Wine.
"""

import json
import os
import signal
import socket
import struct
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

from scorekeeper.hints import as_argument
from tests.runner import Runner
from tests.web.serving import bearer, in_a_process

WINDOWS = sys.platform == "win32"
only_on_windows = pytest.mark.skipif(not WINDOWS, reason="needs Windows")
ROUND = "Μαρία: 28 χαρτιά, 13 πόντοι, 1 ξερή"


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Runs a club in a folder with a space and Greek in its name. No test holds it open."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    (folder := tmp_path / "Η λέσχη").mkdir()
    monkeypatch.chdir(folder)
    return Runner(folder / "club.db")


def in_the_shell(program, *lines):
    done = program.process("shell --json", input="\r\n".join(lines).encode())
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_main_job(program):
    for line in ("new Μαρία Νίκος --target 21", f"round '{ROUND}'", "standings --lang el"):
        done = program.process(line)
        assert (done.returncode, done.stderr) == (0, b"")
    assert program("show")["winner"] == "Μαρία"


def test_the_shell_backs_up_and_restores_by_a_path_with_a_backslash(program):
    Path("Backups").mkdir()
    lines = (r"backup Backups\club.backup", "undo", r"restore Backups\club.backup", "show")
    *_, shown = in_the_shell(program, "new Μαρία Νίκος", ROUND, *lines)
    assert Path(r"Backups\club.backup").exists()
    assert [side["total"] for side in shown["sides"]] == [26, 9]


@pytest.mark.skipif("XERI_TEST_SHARE" not in os.environ, reason="needs a network share")
def test_backup_and_restore_on_a_network_share(program, tmp_path):
    file = Path(os.environ["XERI_TEST_SHARE"], f"{tmp_path.name}.backup")
    try:
        _, made, restored = in_the_shell(program, "new A B", f"backup {file}", f"restore {file}")
    finally:
        file.unlink(missing_ok=True)
    assert (made.get("matches"), restored.get("matches")) == (1, 1), (made, restored)


def test_a_huge_line_is_refused_and_the_shell_goes_on(program):
    refused, padded, opened = in_the_shell(
        program, "new A " + "x" * 4_000_000, "new A B" + " " * 1_000_000 + "C", "new A B"
    )
    assert refused["error"]["code"] == padded["error"]["code"] == "limit"
    assert opened["id"] == 1


def test_a_hints_arguments_can_be_pasted_into_the_systems_shell(tmp_path):
    texts = ["Winter Cup", "O'Neill", "Cup!", "$5 <&> ^", 'The "Owl"', r"Backups\a.b", "my dir\\"]
    texts += ["100%", "%PATH%", "Μαρία+Ελένη"]
    (script := tmp_path / "echo.py").write_text("import sys; print(ascii(sys.argv[1:]))")
    line = " ".join(map(as_argument, [sys.executable, str(script), *texts]))
    assert subprocess.check_output(line, shell=True, text=True).strip() == ascii(texts)


@pytest.mark.parametrize("line", ["--help", "rules", "rules --json"])
def test_a_closed_pipe_is_passed_over_in_silence(program, line):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run(program.command(line), stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(WINDOWS or not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["new A B", "new A B --json"])
def test_a_full_standard_output_is_named_and_the_change_is_kept(program, line):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(program.command(line), stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert " ".join(done.stderr.split()) == (
        "The answer could not be written: No space left on device. Any change was still recorded."
    )
    assert program("show")["id"] == 1


@pytest.mark.parametrize("moment", ["scorekeeper.cli.commands", "sqlalchemy"])
def test_ctrl_c_gives_no_traceback_however_early_it_comes(program, moment):
    script = f"""
import signal, sys
from scorekeeper.__main__ import main
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(
    lambda event, details: event == "import" and details[0] == {moment!r}
    and signal.raise_signal(signal.SIGINT)
)
main()
"""
    command = [sys.executable, "-c", script, "--db", program.location, "standings"]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, done.stderr) == (128 + signal.SIGINT, b"")


@only_on_windows
@pytest.mark.parametrize(("identifier", "language"), [(0x0408, "el"), (0x0409, "en")])
def test_windows_own_language_is_the_default(monkeypatch, identifier, language):
    import ctypes

    from scorekeeper.i18n import preferred_language

    monkeypatch.delenv("LANG")
    monkeypatch.setattr(ctypes.windll.kernel32, "GetUserDefaultUILanguage", lambda: identifier)
    assert preferred_language() == language


def test_the_service_takes_a_round_after_many_connections_are_reset(program):
    program("new Μαρία Νίκος")
    with (
        in_a_process(program) as (_process, url, token),
        httpx.Client(base_url=url, trust_env=False, timeout=30) as web,
    ):
        at_once = struct.pack("hh" if WINDOWS else "ii", 1, 0)
        for _attempt in range(60):
            with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as connection:
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
        sent = web.post("/api/matches/1/rounds", json={"entries": [ROUND]}, headers=bearer(token))
        assert sent.json()["sides"][0]["total"] == 26
        assert "Μαρία" in web.get("/matches/1").text
