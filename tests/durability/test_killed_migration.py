"""A migration from the first release, killed after each of its statements in turn."""

import json
import shutil
import signal
from itertools import count
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, select

from scorekeeper.store import schema
from scorekeeper.store.locations import backend_for
from tests.conftest import POSTGRES
from tests.durability import workers
from tests.promises.test_stored_releases import assert_whole
from tests.runner import Runner
from tests.tampering import only_sqlite

RELEASE = Path(__file__).parents[1] / "promises/releases/0001"


def contents(location):
    """Every table's columns and rows, whatever the schema."""
    engine, tables = backend_for(location).create_engine(str), MetaData()
    with engine.connect() as connection:
        tables.reflect(connection)
        found = {
            name: (table.c.keys(), connection.execute(in_order(table)).all())
            for name, table in tables.tables.items()
        }
    engine.dispose()
    return found


def in_order(table):
    return select(table).order_by(*table.primary_key)


@pytest.fixture
def old_club(location, tmp_path):
    """The first release's club, in its own schema."""
    if not POSTGRES:
        return shutil.copy(RELEASE / "club.db", location)
    released = create_engine(f"sqlite:///{shutil.copy(RELEASE / 'club.db', tmp_path)}")
    backend, tables = backend_for(location), MetaData()
    engine = backend.create_engine(json.dumps)
    with released.connect() as source, engine.begin() as target:
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", str(schema.MIGRATIONS))
        command.upgrade(config, "0001")
        tables.reflect(source, only=lambda name, _tables: name != schema.VERSION_TABLE.name)
        for table in tables.sorted_tables:
            if rows := source.execute(select(table)).mappings().all():
                target.execute(table.insert(), list(map(dict, rows)))
            if "id" in table.c:
                backend.advance_id_counter(target, table)
    released.dispose()
    engine.dispose()
    return location


def test_a_migration_killed_after_any_of_its_statements_loses_nothing(old_club):
    before = contents(old_club)
    for writes in count(1):
        process = workers.processes.Process(
            target=workers.die_while_migrating, args=(old_club, writes)
        )
        process.start()
        process.join()
        if process.exitcode != -signal.SIGKILL:
            break
        assert contents(old_club) == before
    assert (process.exitcode, writes > 10) == (0, True)
    assert_whole(Runner(old_club), RELEASE)


@only_sqlite
def test_a_database_is_backed_up_as_it_was_before_it_is_migrated(old_club, new_location):
    before = contents(old_club)
    Runner(old_club)("standings")
    [backup] = Path(f"{old_club}.backups").glob("*-before-upgrade.backup")
    assert contents(backup) == before
    elsewhere = Runner(new_location())
    elsewhere(f"restore {backup}")
    assert_whole(elsewhere, RELEASE)


@only_sqlite
def test_a_database_that_cannot_be_backed_up_is_not_migrated(old_club, monkeypatch):
    before = contents(old_club)
    Path(f"{old_club}.backups").write_text("mine")
    assert "could not be backed up" in Runner(old_club).refuses("standings", "storage")
    assert contents(old_club) == before
    monkeypatch.setenv("XERI_AUTO_BACKUP", "0")
    assert_whole(Runner(old_club), RELEASE)
