"""Empties and copies whole databases row by row, which works between any two kinds."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Table, func, select

from scorekeeper.store.all_tables import all_tables
from scorekeeper.store.backends import Backend

_ROWS_AT_ONCE = 2_000


def copy_rows(source: Connection, target: Connection) -> None:
    """Copy every row of a club into a database whose tables are empty."""
    for table in all_tables().sorted_tables:
        rows = source.execute(table.select(), execution_options={"yield_per": _ROWS_AT_ONCE})
        for some in rows.mappings().partitions(_ROWS_AT_ONCE):
            target.execute(table.insert(), list(map(dict, some)))


def delete_rows(connection: Connection) -> None:
    """Delete every row of a club."""
    # PostgreSQL looks through a table's deleted rows for each deleted row that it might refer
    # to, which takes hours without an index. TRUNCATE would show readers an empty club.
    unindexed = {
        f"emptying_{table.name}_{key.parent.name}": f"{table.name} ({key.parent.name})"
        for table in all_tables().sorted_tables
        for key in table.foreign_keys
        if not key.parent.index and connection.dialect.name == "postgresql"
    }
    for name, column in unindexed.items():
        connection.exec_driver_sql(f"CREATE INDEX {name} ON {column}")
    for table in reversed(all_tables().sorted_tables):
        connection.execute(table.delete())
    for name in unindexed:
        connection.exec_driver_sql(f"DROP INDEX {name}")


def highest_id(connection: Connection, table: Table) -> int:
    """Return the highest id in a table, or 0 if it is empty."""
    return connection.scalar(select(func.max(table.c.id))) or 0


@contextmanager
def giving_own_ids(connection: Connection, backend: Backend) -> Iterator[None]:
    """Let a block insert rows with their own ids, and make later ids follow those."""
    numbered = [table for table in all_tables().sorted_tables if "id" in table.c]
    before = [highest_id(connection, table) for table in numbered]
    yield
    # A counter is never lowered: that would outlive the transaction, should it fail.
    for table, highest in zip(numbered, before, strict=True):
        if highest_id(connection, table) > highest:
            backend.advance_id_counter(connection, table)
