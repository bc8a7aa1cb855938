import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.club import Club
from tests import random_club
from tests.random_club import rows_of
from tests.runner import Runner
from tests.tampering import only_sqlite, overwrite, run_sql

BACKUP = Path("club.backup")


@pytest.fixture(autouse=True)
def _one_match_backed_up(xeri, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    xeri("result --new 'Anna: 154' 'Ben: 120'")
    assert xeri("backup club.backup") == {"file": "club.backup", "matches": 1}


def matches(xeri):
    return len(xeri("matches")["matches"])


def test_a_backup_restores_every_row_on_either_kind_of_database(club, xeri, location, new_location):
    random_club.fill(club, seed=1)
    xeri("backup club.backup")
    for elsewhere in (new_location(), "file.db"):
        assert Runner(elsewhere)("restore club.backup")["kept"] is None
        assert rows_of(elsewhere) == rows_of(location)
        assert Runner(elsewhere)("new Kim Guest")["id"] == len(rows_of(location)["matches"]) + 1


def test_a_backup_is_one_file_that_restoring_leaves_untouched(xeri):
    before = BACKUP.read_bytes()
    xeri("restore club.backup")
    assert BACKUP.read_bytes() == before
    assert [*Path().glob("club.backup*"), *Path().glob(".xeri*")] == [BACKUP]


def test_what_a_restore_replaces_is_kept_and_can_be_restored(xeri):
    xeri("new Kim Lu")
    kept = xeri("restore club.backup")["kept"]
    assert matches(xeri) == 1
    assert xeri(f"restore {kept}")["kept"] != kept
    assert matches(xeri) == 2


def test_whoever_has_the_database_open_sees_the_restore_and_carries_on(xeri, location):
    xeri("new Kim Lu")
    assert Runner(location).process("restore club.backup").returncode == 0
    assert matches(xeri) == 1
    xeri("new Zoe Lu")
    assert matches(Runner(location)) == 2
    assert xeri("verify")["ok"]


def test_a_restore_keeps_the_organiser_in_and_the_revoked_out(club, xeri):
    revoked, standing = club.tokens.for_matches([xeri("new Kim Lu")["id"]] * 2)
    xeri("backup club.backup")
    organiser = club.tokens.for_organiser()
    club.tokens.revoke(revoked)
    xeri("restore club.backup")
    works = [club.tokens.check(token) is not None for token in (revoked, standing, organiser)]
    assert works == [False, True, True]


def test_someone_elses_file_is_overwritten_only_with_force(xeri):
    Path("notes").write_text("mine")
    assert "--force" in xeri.refuses("backup notes", "conflict")
    assert Path("notes").read_text() == "mine"
    xeri("backup notes --force")
    assert xeri("restore notes")["matches"] == 1


@pytest.mark.parametrize("origin", ["new", "restored", "a copied backup"])
def test_a_live_club_is_not_taken_for_a_backup(xeri, origin):
    other = Runner("other.db")
    if origin == "restored":
        other("restore club.backup")
    else:
        if origin == "a copied backup":
            shutil.copy(BACKUP, "other.db")
        other("new Kim Lu")
    xeri.refuses("backup other.db", "conflict")


def test_an_empty_club_does_not_replace_a_backup(new_location):
    assert "--db" in Runner(new_location()).refuses("backup club.backup", "conflict")


def test_a_backup_that_cannot_be_written_is_refused(xeri):
    assert "nowhere" in xeri.refuses("backup nowhere/club.backup", "storage")


@only_sqlite
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_the_database_itself_is_never_the_file(xeri, location, command):
    Path("soft").symlink_to(location)
    Path("hard").hardlink_to(location)
    for path in (location, f"{location}-wal", "soft", "hard"):
        assert "itself" in xeri.refuses(f"{command} {path} --force", "conflict")
    assert matches(xeri) == 1


def another_programs(path):
    Path(path).unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


DAMAGE = {
    "header": lambda path: overwrite(path, 0, 100),
    "schema": lambda path: overwrite(path, 100, 3_000),
    "pages": lambda path: overwrite(path, 8_192, 20_000),
    "cut short": lambda path: Path(path).write_bytes(Path(path).read_bytes()[:10_000]),
}
NO_BACKUP = DAMAGE | {
    "empty": lambda path: path.write_bytes(b""),
    "text": lambda path: path.write_text("Anna,Ben\n" * 100),
    "another program's": another_programs,
    "a wrong figure": lambda path: run_sql(path, "UPDATE sides SET total = 1"),
}


@pytest.mark.parametrize("spoil", NO_BACKUP.values(), ids=NO_BACKUP)
def test_a_bad_backup_is_refused_with_nothing_changed(xeri, location, spoil):
    xeri("new Kim Lu")
    before = rows_of(location)
    spoil(BACKUP)
    assert "club.backup" in xeri.refuses("restore club.backup", "unreadable")
    assert rows_of(location) == before


def test_a_missing_or_newer_backup_is_refused(xeri):
    xeri.refuses("restore missing.backup", "not-found")
    run_sql(BACKUP, "UPDATE xeri_version SET version_num = '9999'")
    assert "newer" in xeri.refuses("restore club.backup", "storage")


@only_sqlite
@pytest.mark.parametrize("spoil", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_database_is_restored_and_kept_as_it_was(club, xeri, location, spoil):
    club.close()
    spoil(location)
    damaged, good = Path(location).read_bytes(), BACKUP.read_bytes()
    xeri.refuses("backup club.backup", "storage")
    assert BACKUP.read_bytes() == good
    assert Path(xeri("restore club.backup")["kept"]).read_bytes() == damaged
    assert matches(xeri) == 1


@only_sqlite
def test_a_damaged_database_is_not_taken_from_under_another_process(club, xeri, location):
    club.close()
    DAMAGE["pages"](location)
    with closing(sqlite3.connect(location)) as other:
        other.execute("SELECT * FROM sqlite_master").fetchall()
        assert b"has it open" in xeri.process("restore club.backup").stderr
    assert xeri("restore club.backup")["matches"] == 1


@only_sqlite
def test_another_programs_database_is_moved_aside_only_with_force(club, xeri, location):
    club.close()
    another_programs(location)
    xeri.refuses("restore club.backup", "conflict")
    assert b"recipes" in Path(xeri("restore club.backup --force")["kept"]).read_bytes()


@pytest.fixture
def crashed():
    """A database with a second match only in its -wal file, as a crash leaves one."""
    Runner("live.db")("restore club.backup")
    with Club("live.db") as live:
        live.matches.new("Kim", "Lu")
        for ending in ("", "-wal"):
            shutil.copy(f"live.db{ending}", f"crashed.db{ending}")
    return Runner("crashed.db")


@pytest.mark.parametrize("database", ["there", "deleted", "garbage"])
def test_a_stale_wal_file_is_not_replayed_over_a_restore(crashed, database):
    if database == "deleted":
        Path("crashed.db").unlink()
    elif database == "garbage":
        Path("crashed.db").write_text("garbage" * 1_000)
    kept = crashed("restore club.backup")["kept"]
    assert (matches(crashed), crashed("verify")["ok"]) == (1, True)
    if database == "there":
        assert matches(Runner(kept)) == 2


def test_a_stale_wal_file_is_not_replayed_over_a_backup(xeri, crashed):
    shutil.copy("crashed.db-wal", "club.backup-wal")
    assert xeri("restore club.backup")["matches"] == 1
    xeri("backup crashed.db --force")
    assert matches(crashed) == 1


def test_no_series_of_restores_revives_a_token_or_reuses_an_id(club, xeri, tmp_path):
    early, late = tmp_path / "early.backup", tmp_path / "late.backup"
    first = club.matches.new("Ana", "Bo").id
    xeri(f"backup {early}")
    [token] = club.tokens.for_matches([first])
    club.matches.new("Cy", "Di")
    xeri(f"backup {late}")
    highest = club.matches.new("Ed", "Flo").id
    xeri(f"revoke --match {first}")
    xeri(f"restore {early}")
    xeri(f"restore {late}")
    assert club.tokens.check(token) is None
    assert club.matches.new("Gus", "Hal").id == highest + 1


def test_a_backups_organiser_has_no_rights_where_it_is_restored(club, xeri, new_location, tmp_path):
    club.matches.new("Ana", "Bo")
    token = club.tokens.for_organiser()
    xeri(f"backup {tmp_path / 'served.backup'}")
    with Club(new_location()) as elsewhere:
        elsewhere.backups.restore(tmp_path / "served.backup")
        assert elsewhere.tokens.check(token) is None
    assert "xeri restore" in xeri.refuses(f"import {tmp_path / 'served.backup'}", "unreadable")


def test_records_that_fail_their_check_do_not_replace_a_good_backup(xeri):
    good = BACKUP.read_bytes()
    run_sql(xeri.location, "UPDATE sides SET total = total + 1")
    assert "xeri verify" in xeri.refuses("backup club.backup", "conflict")
    assert BACKUP.read_bytes() == good
    assert xeri("backup other.backup")["matches"] == 1
