"""Addresses of servers. Any that is tried leads to an empty folder, where no server listens."""

import pytest

from scorekeeper.database_files import sqlite_path
from scorekeeper.store.postgres_address import read_address
from tests.runner import Runner


@pytest.mark.parametrize("password", ["pa@ss", "@", "a@b@c", "p@ss/word", "pa?ss", "a:b#c", "ξερή"])
def test_a_password_is_read_whole_and_never_shown(password):
    address = read_address(f"postgresql://desk:{password}@server:5433/club?application_name=a@b")
    assert address.url.password == password
    assert address.name == "postgresql://desk:***@server:5433/club"
    assert address.url.query == {"application_name": "a@b"}


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("postgres://desk:pa%40ss@server/club", ("desk", "pa@ss", "server", "club")),
        ("postgresql://desk:pa@ss@server", ("desk", "pa@ss", "server", None)),
        ("postgresql://desk@corp:secret@server/club", ("desk@corp", "secret", "server", "club")),
        ("postgresql://desk:secret@server/a@b", ("desk", "secret", "server", "a@b")),
        ("PostgreSQL://server/club", (None, None, "server", "club")),
        (" user=desk password='a b' host = server dbname=club", ("desk", "a b", "server", "club")),
    ],
)
def test_the_parts_of_an_address(text, parts):
    url = read_address(text).url
    assert (url.username, url.password, url.host, url.database) == parts


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://desk:se@cret@/club?host={folder}",
        "postgresql:///club?host={folder}&password=secret",
        "postgresql://desk:secret@/club?host={folder}&port=abc",
        "postgresql://desk:secret@/club?host={folder}&port=99999999",
        "postgresql://desk:secret@/club?host={folder}&port=1&port=2",
        "postgresql://desk:secret@/club?host={folder}&connect_timeout=soon",
        "postgresql://desk:secret@/club?host={folder}&reply_timeout=soon",
        "postgresql://desk:secret@/club?host={folder}&reply_timeout=0",
        "postgresql://desk:secret@/club?host={folder}&colour=red",
        "postgresql://desk:secret@/club?host={folder}&plugin=x",
        "postgresql://desk:secret@:abc/club?host={folder}",
        "postgresql:/desk:secret@server/club",
        "mysql://desk:secret@server/club",
        "desk:secret@server/club",
        "host={folder} password=secret",
        "password=secret host={folder}",
        "host={folder} port=abc password=secret",
        "host={folder} password='secret",
        "host={folder} password=my secret",
        "Server=here;Password=secret",
    ],
)
def test_a_faulty_address_is_refused_without_its_password_or_a_file(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "cret" not in Runner(address.format(folder=tmp_path)).refuses("standings", "storage")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "name", ["a=b.db", "./host=x.db", "me@home.db", r"C:\me@home\club.db", "postgres.db"]
)
def test_an_unusual_file_name_is_still_a_file(name):
    assert sqlite_path(name) is not None
