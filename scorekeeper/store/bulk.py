"""Inserts many rows as fast as the database's driver can."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Table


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
    for name, values in zip(columns, zip(*rows, strict=True), strict=True):
        if values.count(None) == len(values):
            continue  # SQLite's driver is slow to bind None.
        convert = table.c[name].type.dialect_impl(dialect).bind_processor(dialect)
        converted[name] = tuple(map(convert, values)) if convert else values
    quote = dialect.identifier_preparer.quote
    names = ", ".join(map(quote, converted))
    marks = ", ".join(["?" if dialect.paramstyle == "qmark" else "%s"] * len(converted))
    connection.exec_driver_sql(
        f"INSERT INTO {quote(table.name)} ({names}) VALUES ({marks})",
        list(zip(*converted.values(), strict=True)),
    )
