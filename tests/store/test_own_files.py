"""No command opens the club's own files, since closing one would cancel SQLite's locks."""

import os
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from scorekeeper.club import Club
from scorekeeper.errors import Unreadable
from scorekeeper.files.json_export import import_json
from scorekeeper.games.rule_sets import load_rules
from tests.runner import Runner

READERS = [
    "import {file}",
    "import {file} --dry-run",
    "score --file {file}",
    "referee {file}",
    "new Kim Lu --rules ./{file}",
    "standings --rules ./{file}",
    "new Kim Lu --rules extending.toml",
]
WRITERS = [
    "backup {file}",
    "export {file} --format json",
    "export {file} --format csv",
    "export {file} --format xlsx",
    "export {file} --format brackets --tournament Cup",
    "print standings --out {file}",
]
COMMANDS = [*READERS, *WRITERS, *(f"{line} --force" for line in WRITERS), "restore {file}"]
OWN_FILES = ["club.db", "club.db-wal", "club.db-shm"]
LINKS = ["soft.json", "hard.xlsx", "hard-shm.toml", "folder/club.db"]


@pytest.fixture
def location(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return "club.db"


@pytest.fixture
def opened(xeri, monkeypatch):
    """The club's own files that Python has opened since a result was recorded."""
    xeri("tournament new Cup Anna Ben --format single")
    xeri("tournament next Cup")
    xeri("result 'Anna: 154' 'Ben: 120'")
    Path("soft.json").symlink_to("club.db")
    Path("hard.xlsx").hardlink_to("club.db")
    Path("hard-shm.toml").hardlink_to("club.db-shm")
    Path("folder").symlink_to(".")
    own, seen, real_open = {Path(name).stat().st_ino for name in OWN_FILES}, [], open

    def watching_open(file, *arguments, **options):
        stream = real_open(file, *arguments, **options)
        if os.fstat(stream.fileno()).st_ino in own:
            seen.append(file)
        return stream

    for name in ("builtins.open", "io.open"):
        monkeypatch.setattr(name, watching_open)
    return seen


def another_process_finds_it_in_use():
    """SQLite's locks tell the next process whether it may delete the write-ahead log."""
    code = (
        "import sqlite3; c = sqlite3.connect('club.db', timeout=0);"
        "c.execute('PRAGMA locking_mode = EXCLUSIVE'); c.execute('BEGIN EXCLUSIVE')"
    )
    run = subprocess.run([sys.executable, "-I", "-S", "-c", code], capture_output=True, check=False)
    return b"locked" in run.stderr


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_refuses_the_clubs_own_files_without_opening_them(xeri, opened, line):
    for file in (*OWN_FILES, *LINKS):
        Path("extending.toml").write_text(f'extends = "./{file}"')
        code = "unreadable" if line in READERS else "conflict"
        assert "database itself" in xeri.refuses(line.format(file=file), code)
    assert opened == []
    assert another_process_finds_it_in_use()


def test_these_tests_notice_a_reader_that_skips_the_guard(opened):
    Path("hard.xlsx").read_bytes()
    assert (len(opened), another_process_finds_it_in_use()) == (1, False)


def test_a_python_program_is_guarded_too(club, opened):
    with pytest.raises(Unreadable, match="itself"):
        import_json(club, Path("soft.json"))
    with pytest.raises(Unreadable, match="itself"):
        load_rules("hard-shm.toml")
    assert opened == []


def test_a_database_that_the_shell_opened_earlier_is_guarded_but_can_be_restored(opened):
    other = Runner("other.db")
    other.refuses("import club.db", "unreadable")
    other.refuses("backup club.db --force", "conflict")
    assert other("restore club.db")["matches"] == 1
    assert opened == []
    assert another_process_finds_it_in_use()


def test_a_closed_club_is_an_ordinary_file_again(location):
    with Club("other.db") as other:
        other.matches.new("Kim", "Lu")
    assert Runner(location)("backup other.db --force")["matches"] == 0


def test_a_companion_that_does_not_exist_yet_is_not_written(xeri):
    xeri.refuses("print standings --out club.db-journal", "conflict")


def test_results_in_the_shell_outlive_an_import_of_its_own_database(location):
    command = Runner(location).command("--json shell")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, **pipes) as shell:

        def say(line):
            print(line, file=shell.stdin)
            return shell.stdout.readline()

        say("result --new 'Anna: 154' 'Ben: 120'")
        assert "itself" in say("import club.db")
        passing = sqlite3.connect(location)
        passing.execute("SELECT * FROM matches").fetchall()
        passing.close()
        say("result --new 'Kim: 154' 'Lu: 120'")
        shell.kill()
    assert len(Runner(location)("matches")["matches"]) == 2
