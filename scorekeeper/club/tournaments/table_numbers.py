"""Gives ready matches the free tables in order, and leaves the rest in the queue."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import bindparam, select, update
from sqlmodel import Session

from scorekeeper.club.records.matches import OPEN, Status
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.transaction import Seating, Transaction
from scorekeeper.store.tables import MatchRow, SideRow, TournamentRow, table_of

_match, _side = table_of(MatchRow).c, table_of(SideRow).c
_OPEN_SIDES = select(_match.id, _match.table_number, _side.player_id, _side.partner_id).where(
    _side.match_id == _match.id,
    _match.tournament_id == bindparam("tournament"),
    _match.status.in_(OPEN),
)


def seat_at_tables(tournament: LoadedTournament) -> None:
    """Seat what can be seated. A match that has begun is first in the queue."""
    matches = tournament.matches
    queue = sorted(
        (fixture.key for fixture in tournament.to_play_now()),
        key=lambda key: matches[key].status != Status.PLAYING,
    )
    seatable, claims = _claims(tournament, queue)
    free = (table for table in _numbers(tournament) if table not in claims)
    now, moves = datetime.now(UTC), []
    for key in queue:
        scheduled = matches[key]
        if claims.get(scheduled.table or 0) == key:
            continue
        table = next(free, None) if key in seatable else None
        if table == scheduled.table:
            continue
        matches[key] = scheduled._replace(table=table)
        moves.append(
            {
                "id": scheduled.id,
                "table_number": table,
                **clock(tournament.row, now if table else None),
            }
        )
    if moves:
        tournament.session.exec(update(MatchRow), params=moves)


def clock(tournament: TournamentRow, start: datetime | None) -> dict[str, Any]:
    """Return the columns that start a match's clock, or with no time, that take it away."""
    return {"seated_at": start, "minutes": tournament.minutes if start else None}


def seating(session: Session, tournament_id: int) -> Seating:
    """Return who is at each of a tournament's tables now."""
    playing = _open_matches(session, tournament_id)
    return {table: (match, people) for match, (table, people) in playing.items() if table}


def remember_seating(transaction: Transaction, tournament_id: int) -> Seating:
    """Return the seating from before this change. Call it before anything moves."""
    if transaction.earlier_seating is None:
        transaction.earlier_seating = seating(transaction.session, tournament_id)
    return transaction.earlier_seating


def note_new_players(transaction: Transaction, sheet: Sheet) -> None:
    """Have a table announced because someone has left or joined its match."""
    if transaction.earlier_seating and sheet.row.table_number:
        transaction.earlier_seating[sheet.row.table_number] = (sheet.id, set())


def _numbers(tournament: LoadedTournament) -> range:
    first = tournament.row.first_table or 1
    return range(first, first + (tournament.row.tables or len(tournament.matches)))


def _claims(
    tournament: LoadedTournament, queue: Sequence[str]
) -> tuple[set[str], Mapping[int, str]]:
    """Return the matches whose players are free for them, and the tables that those already have.

    A match that a correction reopens may find its table, or its players, taken by a later one.
    The earlier in the queue then comes first. After a substitution, one person may stand for two
    entrants, and one entrant for two people, so both must be free.
    """
    playing = _open_matches(tournament.session, tournament.row.id)
    numbers, seatable, claims = _numbers(tournament), set(), dict[int, str]()
    busy_entrants, busy_people = set[int](), set[int]()
    for key in queue:
        scheduled = tournament.matches[key]
        entrants = [entrant for side in scheduled.sides for entrant in side]
        _table, people = playing.get(scheduled.id, (None, set()))
        if busy_entrants.isdisjoint(entrants) and busy_people.isdisjoint(people):
            busy_entrants.update(entrants)
            busy_people.update(people)
            seatable.add(key)
            # Only a match that has begun stays at a table that the tournament has given up.
            if scheduled.table and (
                scheduled.table in numbers or scheduled.status == Status.PLAYING
            ):
                claims.setdefault(scheduled.table, key)
    return seatable, claims


def _open_matches(session: Session, tournament_id: int) -> dict[int, tuple[int | None, set[int]]]:
    """Return the table and the players of each open match, by its id."""
    session.flush()
    rows = session.connection().execute(_OPEN_SIDES, {"tournament": tournament_id}).all()
    found: dict[int, tuple[int | None, set[int]]] = {}
    for match_id, table, *people in rows:
        found.setdefault(match_id, (table, set()))[1].update(filter(None, people))
    return found
