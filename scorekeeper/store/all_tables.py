"""Gathers the whole schema, for work that goes through every table."""

from sqlalchemy import MetaData

from scorekeeper.store.tables import Row


def all_tables() -> MetaData:
    """Return every table, first defining those that start-up leaves out."""
    from scorekeeper.store import cache_rows, season_rows, web_rows  # noqa: F401

    return Row.metadata
