"""`xeri open` and `xeri shortcut`. A script that notes its address stands in for the browser."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import pytest

from scorekeeper.cli import open_desk
from scorekeeper.cli.running_service import RunningService
from scorekeeper.cli.shortcut import launcher_for
from scorekeeper.web import addresses

WINDOWS = sys.platform == "win32"


@contextmanager
def started(xeri, line):
    with subprocess.Popen(xeri.command(f"--json {line}"), stdout=subprocess.PIPE) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.terminate()


def written(file):
    """The text of a file, once another process has written a whole line to it."""
    for _attempt in range(300):
        if file.exists() and (text := file.read_text("utf-8")).endswith("\n"):
            return text.strip()
        time.sleep(0.1)
    pytest.fail(f"Nothing was written to {file}")


@pytest.mark.skipif(WINDOWS, reason="the stand-in for a browser is a shell script")
def test_open_starts_the_service_and_then_finds_it(xeri, tmp_path, monkeypatch):
    browser, visited = tmp_path / "browser", tmp_path / "visited"
    browser.write_text(f'#!/bin/sh\necho "$1" > {visited}\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with started(xeri, "open --port 0") as (_process, first):
        assert first["started"]
        assert written(visited) == first["link"]
        assert first["link"].startswith(f"{first['url']}/desk#")
        assert httpx.get(first["link"], trust_env=False, follow_redirects=True).status_code == 200
        again = json.loads(xeri.process("open --json", timeout=60).stdout)
        assert (again["url"], again["started"]) == (first["url"], False)
        assert written(visited) == again["link"] != first["link"]


def test_open_finds_a_serve_but_not_one_that_was_killed(xeri):
    with started(xeri, "serve --port 0") as (process, served):
        assert f"{served['url']}/desk#" in xeri.text("open --no-browser")
        process.kill()
    with closing(RunningService(xeri.location)) as running:
        assert running.find_or_claim() is None


def test_each_club_has_a_service_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(RunningService("a.db")) as first, closing(RunningService("b.db")) as other:
        assert first.claim()
        first.publish("first")
        assert other.find_or_claim() is None
        assert RunningService(str(tmp_path / "a.db")).find_or_claim() == "first"


def test_open_takes_another_port_if_the_usual_one_is_in_use(monkeypatch):
    with socket.create_server((addresses.LOOPBACK, 0)) as taken:
        monkeypatch.setattr(addresses, "DEFAULT_PORT", taken.getsockname()[1])
        with open_desk._listen(None) as listener:
            assert listener.getsockname()[1] > addresses.DEFAULT_PORT


def test_a_shortcut_names_its_club_and_overwrites_only_its_own(xeri, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = "shortcut --db winter.db --folder ."
    file = Path(xeri(line)["file"])
    assert file.stem == "xeri winter"
    assert str(tmp_path / "winter.db") in file.read_text("utf-8")
    assert os.access(file, os.X_OK)
    xeri(line)
    file.write_text("someone else's")
    xeri.refuses(line, "conflict")
    assert "--folder" in xeri.refuses("shortcut --folder nowhere", "not-found")


@pytest.mark.parametrize("platform", ["win32"] if WINDOWS else ["linux", "darwin"])
def test_a_launcher_passes_awkward_paths_on_unchanged(tmp_path, platform):
    if platform == "linux" and not shutil.which("gio"):
        pytest.skip("needs gio, which starts a desktop entry as a file manager does")
    seen, words = tmp_path / "seen", ["My club's $HOME & 100%s", r"a\b `c`"]
    script = (
        "import sys, pathlib; pathlib.Path(sys.argv[1]).write_text(ascii(sys.argv[2:]) + chr(10))"
    )
    launcher = launcher_for(platform, "xeri", [sys.executable, "-c", script, str(seen), *words])
    file = tmp_path / f"xeri{launcher.suffix}"
    file.write_bytes(launcher.text.replace("Terminal=true", "Terminal=false").encode())
    opener = {"win32": ["cmd", "/c"], "linux": ["gio", "launch"], "darwin": ["sh"]}[platform]
    subprocess.run([*opener, file], check=True, stdin=subprocess.DEVNULL)
    assert written(seen) == ascii(words)
