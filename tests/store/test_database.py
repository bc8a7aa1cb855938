import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from scorekeeper import limits
from scorekeeper.store import backends, schema
from scorekeeper.store.all_tables import all_tables
from scorekeeper.store.database import Database
from scorekeeper.store.locations import backend_for
from tests.runner import Runner


@pytest.fixture
def file(tmp_path):
    return tmp_path / "100% club?.db"


def execute(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def refused_unchanged(file, line="new Anna Ben"):
    before = file.read_bytes()
    message = Runner(file).refuses(line, "storage")
    assert file.read_bytes() == before
    assert file.name in message
    return message


def test_a_locked_database_is_refused_but_can_be_read(xeri, location, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_FOR_ANOTHER_WRITER", 0.05)
    xeri("new Maria Nikos")
    holder = Database(location)
    with holder.writing():
        assert "locked" in Runner(location).refuses("new Anna Ben", "storage")
        assert Runner(location)("show")["id"] == 1
    holder.close()


def test_a_read_only_database_is_refused_but_can_be_read(file):
    Runner(file)("new Maria Nikos")
    with file.open("r+b") as stream:  # A write version above 2 makes it read-only, even to root.
        stream.seek(18)
        stream.write(b"\3")
    assert "read-only" in refused_unchanged(file)
    assert Runner(file)("show")["id"] == 1


def test_another_programs_database_is_left_alone(file):
    execute(file, "CREATE TABLE players (name)")
    assert "not a xeri database" in refused_unchanged(file)


@pytest.mark.parametrize("content", ["x", "Date,Side 1,Side 2\n" * 100])
def test_a_file_that_is_no_database_is_left_alone(file, content):
    file.write_text(content)
    assert "not a xeri database" in refused_unchanged(file)


def test_a_database_from_a_newer_release_is_refused(file):
    Runner(file)("new Maria Nikos")
    execute(file, "UPDATE xeri_version SET version_num = '9999'")
    assert "newer release" in refused_unchanged(file, "standings")


def test_a_folder_is_refused(tmp_path):
    assert "cannot be opened" in Runner(tmp_path).refuses("standings", "storage")


def test_an_unreachable_server_is_named_without_its_password(tmp_path):
    address = f"postgresql://desk:secret@/club?host={tmp_path}"
    message = Runner(address).refuses("standings", "storage")
    assert "cannot be reached" in message
    assert "secret" not in message


def test_foreign_keys_are_enforced(location):
    database = Database(location)
    orphan = "INSERT INTO entrants (tournament_id, number, player_id) VALUES (1, 1, 1)"
    with (
        pytest.raises(backends.StorageFailure, match=r"(?i)foreign key"),
        database.writing() as session,
    ):
        session.exec(text(orphan))
    database.close()


def test_the_migrations_build_the_schema_that_the_tables_describe(location):
    assert ScriptDirectory(schema.MIGRATIONS).get_current_head() == schema.REVISION
    engine = backend_for(location).create_engine(str)
    with engine.begin() as connection:
        schema.migrate(connection)
        context = MigrationContext.configure(connection, opts={"version_table": "xeri_version"})
        assert compare_metadata(context, all_tables()) == []
    engine.dispose()
    assert Runner(location)("new Maria Nikos")["id"] == 1


def test_an_older_database_is_migrated_with_its_children_intact(file, tmp_path, monkeypatch):
    xeri = Runner(file)
    before = xeri('result --new "Maria: 154" "Nikos: 120"')
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "100% migrations")
    (folder / "versions/9000_rebuild.py").write_text(
        "from alembic import op\n"
        f"revision, down_revision = '9000', '{schema.REVISION}'\n"
        "def upgrade():\n"
        "    with op.batch_alter_table('matches', recreate='always'): pass\n"
    )
    monkeypatch.setattr(schema, "MIGRATIONS", folder)
    monkeypatch.setattr(schema, "REVISION", "9000")
    assert xeri("show") == before
    assert execute(file, "SELECT * FROM xeri_version") == [("9000",)]


def test_a_home_folder_that_is_nobodys_is_just_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Runner("~no-such-user/club.db")("standings") == {"rows": []}


@pytest.mark.parametrize(
    "line", ["print standings --out", "export --format json", "export --format csv", "backup"]
)
def test_no_command_writes_over_the_database_itself(tmp_path, line):
    xeri = Runner(tmp_path / "club.db")
    xeri("new Maria Nikos")
    xeri.refuses(f"{line} {xeri.location} --force", "conflict")
    assert xeri("show")["id"] == 1
