"""A limit on the size of files stands in for a full disk: it needs no mount, and so no root."""

import json
import resource
from pathlib import Path

import pytest

from tests.durability.workers import ROUND
from tests.random_club import rows_of
from tests.runner import Runner
from tests.tampering import only_sqlite


@pytest.fixture(autouse=True)
def _an_open_match(club, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    club.matches.new("Anna", "Ben", target=0)
    club.close()


def with_room_for(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def refused_for_storage(process):
    error = json.loads(process.stdout)["error"]
    assert (process.returncode, process.stderr, error["code"]) == (1, b"", "storage")
    return error["message"]


@only_sqlite
def test_with_no_room_at_all_a_round_is_refused(xeri, location):
    before = rows_of(location)
    assert "full" in refused_for_storage(
        xeri.process(f"--json round '{ROUND}'", **with_room_for(0))
    )
    assert rows_of(location) == before


@only_sqlite
def test_a_disk_that_fills_up_keeps_every_round_that_was_confirmed(club, xeri):
    lines = f"round '{ROUND}'\n".encode() * 20
    process = xeri.process("--json shell", input=lines, **with_room_for(150_000))
    answers = [json.loads(line) for line in process.stdout.splitlines()]
    refusals = [answer["error"] for answer in answers if "error" in answer]
    assert 0 < len(refusals) < len(answers) == 20
    assert all(each["code"] == "storage" and "full" in each["message"] for each in refusals)
    assert len(xeri(f"round '{ROUND}'")["rounds"]) == 21 - len(refusals)
    assert club.backups.verify().differences == ()


def test_a_database_that_had_no_room_to_be_created_is_created_later():
    fresh = Runner("fresh.db")
    assert "full" in refused_for_storage(fresh.process("--json new A B", **with_room_for(40_000)))
    assert (fresh("new A B")["id"], fresh("verify")["ok"]) == (1, True)


def test_a_backup_with_no_room_leaves_the_last_one_whole(xeri):
    xeri("backup club.backup")
    before = Path("club.backup").read_bytes()
    process = xeri.process("--json backup club.backup", **with_room_for(40_000))
    assert "club.backup" in refused_for_storage(process)
    assert Path("club.backup").read_bytes() == before
    assert not list(Path().glob(".xeri*"))


def test_a_restore_with_no_room_changes_nothing(xeri, location):
    xeri("backup club.backup")
    xeri("new Kim Lu")
    before = rows_of(location)
    refused_for_storage(xeri.process("--json restore club.backup", **with_room_for(40_000)))
    assert rows_of(location) == before
