"""PostgreSQL as clubs really have it: behind a poor network or a pooler, and set up by others."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import make_url

from scorekeeper import limits
from scorekeeper.club import Club
from scorekeeper.store.database import Database
from tests.conftest import POSTGRES
from tests.runner import Runner
from tests.store.proxy import COMMIT, Proxy

pytestmark = pytest.mark.skipif(not POSTGRES, reason="needs a server: make test-postgres")

ROUND = "round 'Anna: 28 cards, 13 points'"


def execute(address, statement):
    with psycopg.connect(address, autocommit=True) as connection:
        connection.execute(statement)


def rounds(address):
    return len(Runner(address)("show")["rounds"])


@pytest.fixture
def role():
    """A role with a schema of its own, which it finds without any option in its address."""
    name = f"desk_{uuid.uuid4().hex}"
    execute(POSTGRES, f"CREATE ROLE {name} LOGIN; CREATE SCHEMA AUTHORIZATION {name}")
    return name


@pytest.fixture
def address(role):
    return make_url(POSTGRES).set(username=role).render_as_string()


@pytest.fixture
def proxy(address):
    Runner(address)("new Anna Ben --target 0")
    with Proxy(address) as started:
        yield started


@pytest.mark.parametrize("silently", [False, True])
def test_a_round_is_confirmed_if_only_the_answer_to_its_commit_was_lost(proxy, address, silently):
    proxy.fail_at(COMMIT, delivered=True, silently=silently)
    assert len(Runner(f"{proxy.location}?reply_timeout=1")(ROUND)["rounds"]) == 1
    assert (proxy.trigger, rounds(address)) == (None, 1)


@pytest.mark.parametrize("silently", [False, True])
def test_a_round_whose_commit_never_arrived_is_refused_and_holds_no_lock(proxy, address, silently):
    proxy.fail_at(COMMIT, delivered=False, silently=silently)
    answer = Runner(f"{proxy.location}?reply_timeout=1").run(ROUND)
    assert (answer.status, rounds(address)) == (1, 0)
    assert "Nothing was recorded." in answer.err
    assert len(Runner(address)(ROUND)["rounds"]) == 1


@pytest.mark.parametrize("delivered", [False, True])
def test_the_outcome_is_unknown_if_the_server_cannot_be_asked(proxy, delivered, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_LEARN_AN_OUTCOME", 0.2)
    proxy.fail_at(COMMIT, delivered=delivered, for_good=True)
    answer = Runner(proxy.location).run(ROUND)
    assert (answer.status, "unknown whether it was recorded" in answer.err) == (1, True)
    assert "Nothing was recorded." not in answer.err


def test_a_program_can_tell_that_the_outcome_is_unknown(proxy, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_LEARN_AN_OUTCOME", 0.2)
    proxy.fail_at(COMMIT, delivered=True, for_good=True)
    error = json.loads(Runner(proxy.location).run(f"--json {ROUND}").out)["error"]
    assert (error["code"], error["outcome"]) == ("storage", "unknown")


@pytest.mark.parametrize(("trigger", "line"), [(b"FROM matches", "show"), (b"INSERT", ROUND)])
def test_a_silent_connection_times_out_and_the_next_one_works(proxy, trigger, line):
    location = f"{proxy.location}?reply_timeout=1"
    with Club(location) as club:
        xeri = Runner(location, club)
        proxy.fail_at(trigger, delivered=True, silently=True)
        assert "did not reply" in xeri.refuses(line, "storage")
        assert xeri("show")["rounds"] == []


def test_a_server_that_goes_on_sending_is_waited_for(address):
    database = Database(f"{address}?reply_timeout=1")
    slow = "SELECT repeat('x', 20000), pg_sleep(0.2) FROM generate_series(1, 7)"
    with database.reading() as session:
        assert len(session.connection().exec_driver_sql(slow).all()) == 7
    database.close()


def test_a_role_that_may_not_create_tables_is_told_so(role, address):
    execute(POSTGRES, f"REVOKE CREATE ON SCHEMA {role} FROM {role}")
    message = Runner(address).refuses("standings", "storage")
    assert ("create tables" in message, "read-only" in message) == (True, False)


def test_a_read_only_role_is_told_so_and_can_read(role, address):
    Runner(address)("new Anna Ben")
    execute(POSTGRES, f"ALTER ROLE {role} SET default_transaction_read_only = on")
    assert "read-only" in Runner(address).refuses(ROUND, "storage")
    assert rounds(address) == 0


def add_sixty_rounds_from_four_desks(address):
    def desk(_number):
        with Club(address) as club:
            for _ in range(15):
                club.scoring.round("Anna: 28 cards, 13 points")

    Runner(address)("new Anna Ben --target 0")
    with ThreadPoolExecutor(4) as desks:
        list(desks.map(desk, range(4)))
    assert (rounds(address), Runner(address)("verify")["ok"]) == (60, True)


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
def test_no_round_is_refused_under_a_stricter_default_isolation(role, address, level):
    execute(POSTGRES, f"ALTER ROLE {role} SET default_transaction_isolation = '{level}'")
    add_sixty_rounds_from_four_desks(address)


@pytest.mark.parametrize("style", ["SQL, DMY", "German", "Postgres, MDY"])
def test_dates_are_the_same_under_any_date_style(role, address, style, tmp_path):
    xeri = Runner(address)
    xeri("result --new 'Anna: 154' 'Ben: 120' --date 2025-03-04")
    before = xeri("show 1"), xeri("log")
    execute(POSTGRES, f"ALTER ROLE {role} SET DateStyle = '{style}'")
    assert (xeri("show 1"), xeri("log")) == before
    assert xeri("new Kim Lu --date 2025-03-04")["date"] == "2025-03-04"
    assert xeri(f"backup {tmp_path / 'club.backup'}")["matches"] == 2


def test_a_club_can_live_beside_another_programs_table(address, tmp_path):
    execute(address, "CREATE TABLE recipes AS SELECT 'moussaka' AS name")
    xeri = Runner(address)
    assert xeri("new Anna Ben")["id"] == 1
    xeri(f"backup {tmp_path / 'club.backup'}")
    xeri(f"restore {tmp_path / 'club.backup'}")
    with psycopg.connect(address) as connection:
        assert connection.execute("SELECT * FROM recipes").fetchall() == [("moussaka",)]


def test_a_table_with_a_name_that_we_need_is_named(address):
    execute(address, "CREATE TABLE players (name text)")
    assert "taken: players." in Runner(address).refuses("new Anna Ben", "storage")


def test_settings_in_libpqs_form_reach_the_server(role, address):
    url = make_url(address)
    settings = f"host={url.host} port={url.port} dbname={url.database} user={role} password='a b'"
    Runner(settings)("new Anna Ben")
    assert Runner(address)("show")["id"] == 1


@pytest.fixture(params=["session", "transaction"])
def pgbouncer(request, role, address):
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        pytest.skip("needs pgbouncer")
    url = make_url(address)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\n{url.database} = host={url.host} port={url.port} user={role}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {request.param}\n"
        )
        user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        with subprocess.Popen([program, "--quiet", settings], user=user) as process:
            while process.poll() is None:
                with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            yield url.set(port=port).render_as_string()
            process.kill()


def test_desks_can_share_a_club_through_pgbouncer(role, pgbouncer, tmp_path):
    execute(POSTGRES, f"ALTER ROLE {role} SET DateStyle = 'German'")
    add_sixty_rounds_from_four_desks(pgbouncer)
    xeri = Runner(pgbouncer)
    assert xeri(f"backup {tmp_path / 'club.backup'}")["matches"] == 1
    assert xeri(f"restore {tmp_path / 'club.backup'}")["matches"] == 1
