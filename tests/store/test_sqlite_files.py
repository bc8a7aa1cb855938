"""A SQLite club on the disks and in the folders that clubs really use."""

import os
import shutil
import sqlite3
import stat
import tempfile
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from scorekeeper.club import Club
from scorekeeper.store import unsafe_folders
from scorekeeper.store.database import Database
from scorekeeper.store.sqlite_files import file_uri
from tests.runner import Runner

NOBODY = 65534


@pytest.fixture
def location(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return "club.db"


def journal_mode(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA journal_mode").fetchone()[0]


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def test_a_backup_switches_to_wal_when_it_is_written_to_but_not_when_it_is_read(xeri):
    xeri("new Anna Ben")
    xeri("backup club.backup")
    before = Path("club.backup").read_bytes()
    assert Runner("club.backup")("verify")["ok"]
    assert [path.read_bytes() for path in Path().glob("club.backup*")] == [before]
    Runner("club.backup")("new Kim Lu")
    assert journal_mode("club.backup") == "wal"


def test_every_commit_asks_the_drive_to_empty_its_cache(location):
    with closing(Database(location)) as database, database.writing() as session:
        ask = session.connection().exec_driver_sql
        assert (ask("PRAGMA fullfsync").scalar(), ask("PRAGMA synchronous").scalar()) == (1, 2)


@pytest.mark.parametrize("permissions", [0o600, 0o664, 0o444])
@pytest.mark.parametrize(
    "line", ["backup a.backup", "export a.json", "export a.csv", "export a.xlsx"]
)
def test_a_replaced_file_keeps_its_permissions(xeri, line, permissions):
    xeri("result --new 'Anna: 154' 'Ben: 120'")
    file = xeri(line)["file"]
    Path("plain").touch()
    assert mode(file) == mode("plain")
    Path(file).chmod(permissions)
    xeri(line)
    assert mode(file) == permissions


def test_what_a_restore_replaces_is_as_private_as_the_database(xeri):
    xeri("new Anna Ben")
    xeri("backup club.backup")
    Path("club.db").chmod(0o600)
    assert mode(xeri("restore club.backup")["kept"]) == 0o600


@pytest.fixture
def ordinary_users_file(xeri):
    """A club of a user whom permissions bind, as they do not bind root."""
    xeri("new Anna Ben")
    xeri("show")  # Everything is imported now, while it can still be read.
    xeri("backup club.backup")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(shutil.copy("club.backup", folder))
        Runner(file)("new Kim Lu")
        user = os.geteuid()
        if user == 0:
            for path in (folder, file):
                os.chown(path, NOBODY, NOBODY)
            os.seteuid(NOBODY)
        try:
            yield file
        finally:
            os.seteuid(user)


@pytest.mark.parametrize("stays_open", [False, True])
def test_a_database_that_was_read_only_works_once_it_is_writable(ordinary_users_file, stays_open):
    file = ordinary_users_file
    with Club(file) as club:
        xeri = Runner(file, club if stays_open else None)
        file.chmod(0o444)
        assert xeri("show 1")["id"] == 1
        assert "read-only" in xeri.refuses("new Eva Bo", "storage")
        assert xeri("show 1")["id"] == 1
        file.chmod(0o644)
        assert xeri("new Eva Bo")["id"] == 3


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make another user's file")
def test_another_users_companion_is_named(ordinary_users_file):
    os.seteuid(0)
    Path(f"{ordinary_users_file}-shm").write_bytes(bytes(32_768))
    os.seteuid(NOBODY)
    assert "-shm" in Runner(ordinary_users_file).refuses("new Eva Bo", "storage")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\share\club.backup"), "file:////nas/share/club.backup"),
        (PureWindowsPath(r"C:\Club 100%\a#?.db"), "file:///C:/Club%20100%25/a%23%3F.db"),
        (PurePosixPath("/home/ξ.db"), "file:///home/%CE%BE.db"),
    ],
)
def test_a_files_uri_names_no_host(path, uri):
    assert file_uri(path) == uri


def test_a_backup_and_a_restore_take_a_path_that_begins_as_a_shares_does(xeri, tmp_path):
    xeri("new Anna Ben")
    assert xeri(f"backup '/{tmp_path}/100% #1?.backup'")["matches"] == 1
    assert xeri(f"restore '/{tmp_path}/100% #1?.backup'")["matches"] == 1


@pytest.mark.parametrize(
    "folder", ["Dropbox", "OneDrive - Club/Documents", "Library/Mobile Documents", "Marked/Club"]
)
def test_a_database_in_a_synced_folder_works_with_a_warning(location, folder):
    Path("Marked/.stfolder").mkdir(parents=True)
    answer = Runner(f"{folder}/club.db").run("--json new Anna Ben")
    assert (answer.status, answer.err.count("synced folder")) == (0, 1)


def test_a_backup_into_a_synced_folder_brings_no_warning(xeri):
    Path("Dropbox").mkdir()
    for line in ("new Anna Ben", "backup Dropbox/club.backup", "restore Dropbox/club.backup"):
        assert xeri.run(line).err == ""


def test_a_python_program_is_warned_of_a_network_folder_once(location, tmp_path, monkeypatch):
    mounts = tmp_path / "mounts"
    mounts.write_text(
        f"/dev/sda1 / ext4 rw 0 0\n//nas/club {tmp_path}/the\\040nas cifs rw 0 0\n"
        f"/dev/sdb1 {tmp_path}/the\\040nas/stick vfat rw 0 0\n"
    )
    monkeypatch.setattr(unsafe_folders, "MOUNTS", mounts)
    with pytest.warns(UserWarning, match="network folder") as seen, Club("the nas/a.db") as club:
        assert [club.matches.new(*sides).id for sides in ("AB", "CD")] == [1, 2]
    assert len(seen) == 1
    for local in ("the nas/stick/club.db", "the nastier/club.db", "Dropboxes/club.db"):
        assert unsafe_folders.warning_for(Path(local)) is None


def test_a_windows_share_is_a_network_folder():
    assert unsafe_folders.is_on_network(PureWindowsPath(r"\\nas\share\club.db"))
    assert not unsafe_folders.is_on_network(PureWindowsPath(r"C:\Club\club.db"))
