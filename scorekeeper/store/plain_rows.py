"""Stand-ins for a table's rows, for work on a whole club.

A plain row has a row's attributes and defaults, but no session tracks it, so changing one stores
nothing. That makes it many times cheaper to create and to read.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import field, make_dataclass
from functools import cache
from itertools import starmap
from operator import attrgetter
from typing import Any, TypeVar, cast

from sqlalchemy import ColumnElement, Connection

from scorekeeper.store.bulk import insert_rows
from scorekeeper.store.tables import Row, table_of

_Row = TypeVar("_Row", bound=Row)


def plain(row_class: type[_Row]) -> type[_Row]:
    """Return the class of a table's plain rows. It takes the columns by name or in order."""
    return cast(type[_Row], _plain_class(row_class))


def read_plain(
    connection: Connection, row_class: type[_Row], condition: ColumnElement[bool]
) -> list[_Row]:
    """Return the rows that meet a condition, in the order of their primary keys."""
    table = table_of(row_class)
    query = table.select().where(condition).order_by(*table.primary_key)
    return from_values(row_class, connection.execute(query).all())


def from_values(row_class: type[_Row], rows: Iterable[Sequence[Any]]) -> list[_Row]:
    """Return plain rows that have these values, in the order of the table's columns."""
    return list(starmap(plain(row_class), rows))


def insert_plain(connection: Connection, row_class: type[_Row], rows: Sequence[_Row]) -> None:
    """Insert plain rows. If none of them has an id, the database gives them ids in order."""
    table = table_of(row_class)
    insert_rows(connection, table, table.c.keys(), list(map(values_of(row_class), rows)))


@cache
def values_of(row_class: type[Row]) -> Callable[[Row], tuple[Any, ...]]:
    """Return a function that gives a row's values in the order of its table's columns."""
    return attrgetter(*table_of(row_class).c.keys())


@cache
def _plain_class(row_class: type[Row]) -> type:
    declared = row_class.model_fields
    fields = [
        (
            name,
            object,
            field(default=None if declared[name].is_required() else declared[name].default),
        )
        for name in table_of(row_class).c.keys()  # noqa: SIM118 (not a dict)
    ]
    return make_dataclass(f"Plain{row_class.__name__}", fields, slots=True)
