import os
import uuid

import pytest
from hypothesis import settings

from scorekeeper.club import Club
from tests.runner import Runner

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def _on_the_server(address, statement):
    import psycopg

    with psycopg.connect(address, autocommit=True) as connection:
        connection.execute(statement)


def _own_database(server):
    """Writers take turns within a database, so each of pytest's workers gets its own."""
    worker = os.environ.get("PYTEST_XDIST_WORKER")
    if not server or not worker or server.endswith(worker):
        return server
    name = f"tests_{os.getpid()}_{worker}"
    _on_the_server(server, f"CREATE DATABASE {name}")
    own = os.environ["XERI_TEST_POSTGRES"] = f"{server.rpartition('/')[0]}/{name}"
    return own


POSTGRES = _own_database(os.environ.get("XERI_TEST_POSTGRES"))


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
    schemas = []

    def make():
        name = f"club_{uuid.uuid4().hex}"
        if not POSTGRES:
            return str(tmp_path / f"{name}.db")
        _on_the_server(POSTGRES, f"CREATE SCHEMA {name}")
        schemas.append(name)
        return f"{POSTGRES}?options=-csearch_path%3D{name}"

    yield make
    if schemas:  # Thousands of them would slow down every look at the server's list of tables.
        _on_the_server(POSTGRES, f"DROP SCHEMA {', '.join(schemas)} CASCADE")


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
