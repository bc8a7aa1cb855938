"""Numbered tables: ready matches take the free ones in order, and the rest queue."""

from itertools import count

from sqlalchemy import update

from scorekeeper.club.results import Status
from scorekeeper.club.tournaments.event import Event
from scorekeeper.store.tables import MatchRow


def seat_at_tables(event: Event) -> list[int]:
    """Gives the matches that have just been given a table."""
    queue = [fixture.key for fixture in event.state.ready]
    # A match that a correction reopened may find its old table taken. Whoever has begun keeps
    # it; if neither has, the earlier in the queue does.
    claims: dict[int, str] = {}
    for key in sorted(queue, key=lambda key: event.held[key].status != Status.PLAYING):
        if table := event.held[key].table:
            claims.setdefault(table, key)
    numbers = range(1, event.row.tables + 1) if event.row.tables else count(1)
    free = (table for table in numbers if table not in claims)
    moves = {}
    for key in queue:
        held = event.held[key]
        if claims.get(held.table or 0) != key and (table := next(free, None)) != held.table:
            moves[held.id] = table
            event.held[key] = held._replace(table=table)
    if moves:
        rows = [{"id": match, "table_number": table} for match, table in moves.items()]
        event.session.exec(update(MatchRow), params=rows)
    return [match for match, table in moves.items() if table]
