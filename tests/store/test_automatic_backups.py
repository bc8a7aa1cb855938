import shutil
import time
from datetime import date
from pathlib import Path

import pytest

from scorekeeper.store import automatic_backups
from tests.runner import Runner
from tests.tampering import overwrite

FOLDER = Path("club.db.backups")


@pytest.fixture
def location(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return "club.db"


@pytest.fixture(autouse=True)
def set_day(monkeypatch):
    def set_to(day):
        monkeypatch.setattr(automatic_backups, "today", lambda: date(2026, 3, day))

    set_to(1)
    return set_to


def days():
    return sorted(int(path.name[8:10]) for path in FOLDER.glob("*-daily.backup"))


def matches_on(day):
    return Runner("elsewhere.db")(f"restore {FOLDER}/2026-03-{day:02}-daily.backup")["matches"]


@pytest.mark.parametrize("stays_open", [False, True])
def test_each_day_of_use_has_one_backup_and_the_last_five_are_kept(club, set_day, stays_open):
    xeri = Runner("club.db", club if stays_open else None)
    for day in (1, 2, 3, 5, 8, 13, 21):
        set_day(day)
        xeri("new Anna Ben")
        xeri("new Kim Lu")
    assert (days(), len(list(FOLDER.iterdir()))) == ([3, 5, 8, 13, 21], 5)
    assert (matches_on(3), matches_on(21)) == (4, 12)  # As each day found the club.


def test_reading_is_use_too(xeri, set_day):
    xeri("new Anna Ben")
    xeri("new Kim Lu")
    set_day(2)
    xeri("standings")
    assert matches_on(2) == 2


def test_a_club_with_no_records_gets_none(xeri):
    xeri("standings")
    assert not FOLDER.exists()


def test_they_can_be_switched_off(location, monkeypatch):
    monkeypatch.setenv("XERI_AUTO_BACKUP", "0")
    Runner(location)("new Anna Ben")
    assert not FOLDER.exists()


def test_one_is_as_private_as_the_database(xeri):
    xeri("standings")
    Path("club.db").chmod(0o600)
    xeri("new Anna Ben")
    assert [path.stat().st_mode & 0o777 for path in FOLDER.iterdir()] == [0o600]


def test_only_our_own_untouched_backups_are_deleted(xeri, set_day):
    xeri("new Anna Ben")
    Runner(FOLDER / "2026-03-01-daily.backup")("new Kim Lu")
    xeri(f"backup {FOLDER}/mine.backup")
    for day in range(2, 9):
        set_day(day)
        xeri("standings")
    assert (days(), (FOLDER / "mine.backup").exists()) == ([1, 4, 5, 6, 7, 8], True)


def test_todays_is_kept_although_a_wrong_clock_dated_others_later(xeri, set_day):
    for day in (21, 22, 23, 24, 25, 1):
        set_day(day)
        xeri("new Anna Ben")
    assert days() == [1, 22, 23, 24, 25]


def test_a_large_club_is_copied_by_another_process(xeri, monkeypatch):
    monkeypatch.setattr(automatic_backups, "LARGEST_COPIED_AT_ONCE", 0)
    monkeypatch.setattr(automatic_backups, "_write", None)  # So this process cannot copy it.
    xeri("new Anna Ben")
    deadline = time.monotonic() + 60
    while not days() and time.monotonic() < deadline:
        time.sleep(0.05)
    monkeypatch.setenv("XERI_AUTO_BACKUP", "0")
    assert matches_on(1) == 1


def test_a_failure_spoils_no_command_and_is_reported_the_next_day(xeri, set_day, monkeypatch):
    with monkeypatch.context() as patch:
        usage = shutil.disk_usage(".")._replace(free=1_000)
        patch.setattr(shutil, "disk_usage", lambda _folder: usage)
        answer = xeri.run("new Anna Ben")
    assert (answer.status, answer.err, days()) == (0, "", [])
    set_day(2)
    assert "was not finished" in Runner("club.db").run("standings").err
    assert [path.name for path in FOLDER.iterdir()] == ["2026-03-02-daily.backup"]


def test_a_folder_that_cannot_be_made_spoils_no_command(xeri):
    FOLDER.write_text("mine")
    assert xeri("new Anna Ben")["id"] == 1


def test_a_damaged_club_pushes_out_no_backup_and_is_told_of_the_newest(location, set_day):
    xeri = Runner(location)
    xeri("new Anna Ben")
    size = Path(location).stat().st_size
    overwrite(location, size - 4096, 4096)
    for day in range(2, 9):
        set_day(day)
        xeri.run("show")
    assert days() == [1]
    assert "2026-03-01-daily.backup" in xeri.refuses("backup club.backup", "storage")
    assert xeri(f"restore {FOLDER}/2026-03-01-daily.backup")["matches"] == 1
    assert xeri("verify")["ok"]
