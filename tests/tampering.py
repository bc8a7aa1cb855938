"""Changes made behind the program's back."""

from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.store.database import Database
from tests.conftest import POSTGRES

only_sqlite = pytest.mark.skipif(bool(POSTGRES), reason="about SQLite's own files")


def run_sql(location, statement):
    with closing(Database(location)) as database, database.writing() as session:
        assert session.connection().exec_driver_sql(statement).rowcount, "It changed nothing."


def overwrite(path, start, length):
    with Path(path).open("r+b") as stream:
        stream.seek(start)
        stream.write(b"\xa5" * length)
