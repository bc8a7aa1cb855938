"""Gives ready matches the free tables in order, and leaves the rest in the queue."""

from itertools import count

from sqlalchemy import update

from scorekeeper.club.records.matches import Status
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.store.tables import MatchRow


def seat_at_tables(tournament: LoadedTournament) -> list[int]:
    """Seat what can be seated, and return the matches that have just been given a table."""
    queue = [fixture.key for fixture in tournament.to_play_now()]
    seatable, claims = _claims(tournament, queue)
    numbers = range(1, tournament.row.tables + 1) if tournament.row.tables else count(1)
    free = (table for table in numbers if table not in claims)
    moves = {}
    for key in queue:
        scheduled = tournament.matches[key]
        if claims.get(scheduled.table or 0) == key:
            continue
        table = next(free, None) if key in seatable else None
        if table != scheduled.table:
            moves[scheduled.id] = table
            tournament.matches[key] = scheduled._replace(table=table)
    if moves:
        rows = [{"id": match, "table_number": table} for match, table in moves.items()]
        tournament.session.exec(update(MatchRow), params=rows)
    return [match for match, table in moves.items() if table]


def _claims(tournament: LoadedTournament, queue: list[str]) -> tuple[set[str], dict[int, str]]:
    """The matches whose players are free for them, and the tables that those already have.

    A match that a correction reopens may find its table, or its players, taken by a later one.
    Whichever has begun comes first; if neither has, the earlier in the queue does.
    """
    seatable, claims = set(), dict[int, str]()
    busy: set[int] = set()
    for key in sorted(queue, key=lambda key: tournament.matches[key].status != Status.PLAYING):
        scheduled = tournament.matches[key]
        entrants = [entrant for side in scheduled.sides for entrant in side]
        if busy.isdisjoint(entrants):
            busy.update(entrants)
            seatable.add(key)
            if scheduled.table:
                claims.setdefault(scheduled.table, key)
    return seatable, claims
