"""Numbered tables: ready matches take the free ones in order, and the rest queue."""

from itertools import count

from sqlalchemy import update

from scorekeeper.club.records.matches import Status
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.store.tables import MatchRow


def seat_at_tables(event: LoadedTournament) -> list[int]:
    """Gives the matches that have just been given a table."""
    queue = [fixture.key for fixture in event.to_play_now()]
    seatable, claims = _claims(event, queue)
    numbers = range(1, event.row.tables + 1) if event.row.tables else count(1)
    free = (table for table in numbers if table not in claims)
    moves = {}
    for key in queue:
        held = event.held[key]
        if claims.get(held.table or 0) == key:
            continue
        table = next(free, None) if key in seatable else None
        if table != held.table:
            moves[held.id] = table
            event.held[key] = held._replace(table=table)
    if moves:
        rows = [{"id": match, "table_number": table} for match, table in moves.items()]
        event.session.exec(update(MatchRow), params=rows)
    return [match for match, table in moves.items() if table]


def _claims(event: LoadedTournament, queue: list[str]) -> tuple[set[str], dict[int, str]]:
    """The matches whose players are free for them, and the tables that those already have.

    A match that a correction reopens may find its table, or its players, taken by a later one.
    Whichever has begun comes first; if neither has, the earlier in the queue does.
    """
    seatable, claims = set(), dict[int, str]()
    busy: set[int] = set()
    for key in sorted(queue, key=lambda key: event.held[key].status != Status.PLAYING):
        held = event.held[key]
        entrants = [entrant for side in held.sides for entrant in side]
        if busy.isdisjoint(entrants):
            busy.update(entrants)
            seatable.add(key)
            if held.table:
                claims.setdefault(held.table, key)
    return seatable, claims
