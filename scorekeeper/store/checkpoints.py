"""Stores what readers have worked out from the results up to some day, so that it is done once.

Writers never make a checkpoint. They only drop those that a change has outdated.
"""

from datetime import date

from sqlalchemy import delete, func, select
from sqlmodel import Session, col

from scorekeeper.store.batches import batches
from scorekeeper.store.journal import Journal
from scorekeeper.store.tables import MatchRow, table_of


def drop_from(session: Session, day: date = date.min) -> None:
    """Drop the checkpoints that count the results of this day. By default, drop them all."""
    from scorekeeper.store.cache_rows import CheckpointRow  # Spares start-up.

    table = table_of(CheckpointRow)
    session.connection().execute(delete(table).where(table.c.day >= day))


def drop_for_new_dates(session: Session, journal: Journal) -> None:
    """Drop the checkpoints that a change has outdated by moving matches to other days."""
    changed = journal["matches"].changed if "matches" in journal else {}
    moved = {key[0]: old["played_on"] for key, old in changed.items() if "played_on" in old}
    for some in batches(moved):
        earliest = select(func.min(MatchRow.played_on)).where(col(MatchRow.id).in_(some))
        old = date.fromisoformat(min(moved[match] for match in some))
        drop_from(session, min(old, session.scalar(earliest) or old))
