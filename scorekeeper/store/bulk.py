"""Inserts many rows as fast as the database's driver can."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from sqlalchemy import Connection, Table

from scorekeeper.store.batches import batches

_ROWS_IN_A_STATEMENT = 250


def insert_rows(
    connection: Connection, table: Table, columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    """Insert rows of values for these columns. A column that is left out must allow NULL.

    SQLAlchemy converts its parameters row by row, which takes as long as storing them. This
    applies the same conversions a column at a time.
    """
    if not rows:
        return
    dialect, converted = connection.dialect, {}
    for name, column in zip(columns, zip(*rows, strict=True), strict=True):
        if column.count(None) == len(column):
            continue  # SQLite's driver is slow to bind None.
        convert = table.c[name].type.dialect_impl(dialect).bind_processor(dialect)
        converted[name] = tuple(map(convert, column)) if convert else column
    quote = dialect.identifier_preparer.quote
    names = ", ".join(map(quote, converted))
    marks = ", ".join(["?" if dialect.paramstyle == "qmark" else "%s"] * len(converted))
    for some in batches(zip(*converted.values(), strict=True), _ROWS_IN_A_STATEMENT):
        values = ", ".join([f"({marks})"] * len(some))
        connection.exec_driver_sql(
            f"INSERT INTO {quote(table.name)} ({names}) VALUES {values}", tuple(chain(*some))
        )
