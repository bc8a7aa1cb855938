import os
import uuid

import pytest
from hypothesis import settings

from scorekeeper.club import Club
from tests.runner import Runner

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

POSTGRES = os.environ.get("XERI_TEST_POSTGRES")


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """No test may find the developer's club, language or terminal."""
    for variable in ("XERI_DB", "XERI_LANG", "COLUMNS", "FORCE_COLOR", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data-home"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state-home"))


@pytest.fixture
def new_location(tmp_path):
    """Makes empty databases: files, or under `make test-postgres`, schemas on the server."""

    def make():
        name = f"club_{uuid.uuid4().hex}"
        if not POSTGRES:
            return str(tmp_path / f"{name}.db")
        import psycopg

        with psycopg.connect(POSTGRES, autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{POSTGRES}?options=-csearch_path%3D{name}"

    return make


@pytest.fixture
def location(new_location):
    return new_location()


@pytest.fixture
def club(location):
    with Club(location) as opened:
        yield opened


@pytest.fixture
def xeri(location, club):
    """The command line, on the same database as `club`."""
    return Runner(location, club)
