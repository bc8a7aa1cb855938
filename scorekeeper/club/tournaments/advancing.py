"""Follows up an ordinary result in a knockout by reading only the matches around it.

``sync`` works the whole bracket out again, which takes long when there are thousands of entrants.
This stores just what ``sync`` would, and leaves to it every result that needs more than seating the
two sides in their next matches.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple

from sqlalchemy import bindparam, update
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, select

from engine.match import Verdict
from engine.tournament.routes import Routes, fed_by, routes_of
from engine.tournament.schedule import Fixture, LoserOf, WinnerOf
from scorekeeper.club.records.matches import OPEN, Status
from scorekeeper.club.sheets.create import side_columns
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.sheet import Sheet, people_of
from scorekeeper.club.tournaments import messages
from scorekeeper.club.tournaments.stored_facts import facts_of
from scorekeeper.club.tournaments.table_numbers import clock
from scorekeeper.club.transaction import Transaction
from scorekeeper.store.tables import EntrantRow, MatchRow, SideRow, TournamentRow, table_of

_match, _side = table_of(MatchRow).c, table_of(SideRow).c
_OTHER_OPEN_SIDES = (
    select_columns(_match.id, _match.fixture, _match.status, _match.table_number)
    .add_columns(_side.player_id, _side.partner_id)
    .where(_side.match_id == _match.id, _match.tournament_id == bindparam("tournament"))
    .where(_match.status.in_(OPEN), _match.id != bindparam("ended"))
)


class _NotOrdinary(Exception):
    pass


class _Called(NamedTuple):
    """A waiting match whose entrants are now known."""

    sheet: Sheet
    entrants: Sequence[EntrantRow]


class Advance:
    """What follows from one result: the matches that become ready, and those that get a table."""

    def __init__(self, session: Session, row: TournamentRow, ended: Sheet) -> None:
        self._session, self._row = session, row
        facts = facts_of(row, {})
        routes = routes_of(facts)
        if not (routes and (onward := routes.onward(ended.row.fixture or ""))):
            raise _NotOrdinary
        self._withdrawn = {each.entrant for each in facts.withdrawals}
        self._sheets = self._load({key for each in onward for key in (each.key, *fed_by(each))})
        self._sheets[ended.row.fixture] = ended
        self._called = [called for each in onward if (called := self._call(each))]
        self._tables = self._give_out_tables(routes, ended)

    def store(self, transaction: Transaction) -> None:
        """Seat the entrants in their next matches, and say who is now at which table."""
        for sheet, entrants in self._called:
            self._session.add_all(
                SideRow(**side_columns(sheet.id, position, people_of(each), (each.number,)))
                for position, each in enumerate(entrants)
            )
            dealers = (
                seat for seat, each in enumerate(entrants) if each.number == self._row.dealer
            )
            sheet.row.status, sheet.row.first_dealer = Status.READY, next(dealers, None)
        started = clock(self._row, datetime.now(UTC))
        moves = [{"id": match, "table_number": table, **started} for match, table in self._tables]
        if moves:
            self._session.exec(update(MatchRow), params=moves)
        messages.tell_who_sits_down(transaction, [match for match, _table in self._tables])

    def _load(self, keys: set[str]) -> dict[str | None, Sheet]:
        ids = select(MatchRow.id).where(
            MatchRow.tournament_id == self._row.id,
            col(MatchRow.fixture).in_(keys),
            ~col(MatchRow.void),
        )
        sheets = load_sheets(self._session, self._session.exec(ids).all())
        found = {sheet.row.fixture: sheet for sheet in sheets}
        if len(found) < len(keys):  # Nobody came to an earlier match, which left a bye.
            raise _NotOrdinary
        return found

    def _call(self, fixture: Fixture) -> _Called | None:
        sheet = self._sheets[fixture.key]
        numbers = [self._entrant_in(slot) for slot in fixture.slots]
        if sheet.history or self._withdrawn.intersection(numbers):
            raise _NotOrdinary
        if None in numbers:
            return None
        entrants = [self._session.get_one(EntrantRow, (self._row.id, each)) for each in numbers]
        return _Called(sheet, entrants)

    def _entrant_in(self, slot: object) -> int | None:
        """Return the entrant in a slot, or ``None`` if the match that decides it is not over."""
        if isinstance(slot, tuple):
            return int(slot[0])
        assert isinstance(slot, WinnerOf | LoserOf)
        sheet = self._sheets[slot.key]
        if not (sheet.sides and sheet.state.outcome):
            return None
        by_verdict = {sheet.state.verdict(side.position): side.entrant for side in sheet.sides}
        if Verdict.WON not in by_verdict:
            raise _NotOrdinary
        return by_verdict[Verdict.WON if isinstance(slot, WinnerOf) else Verdict.LOST]

    def _give_out_tables(self, routes: Routes, ended: Sheet) -> list[tuple[int, int]]:
        """Pair the matches at the head of the queue with the free tables."""
        wanted = {"tournament": self._row.id, "ended": ended.id}
        sides = self._session.connection().execute(_OTHER_OPEN_SIDES, wanted).all()
        people = [player for side in sides for player in side[4:] if player]
        people += [
            p for called in self._called for each in called.entrants for p in people_of(each)
        ]
        if len(set(people)) < len(people):  # A substitute stands for two entrants.
            raise _NotOrdinary
        order = routes.queue_order
        queue = {
            (status != Status.PLAYING, order[key], match)
            for match, key, status, table, _player, _partner in sides
            if table is None
        }
        queue |= {(True, order[sheet.row.fixture or ""], sheet.id) for sheet, _ in self._called}
        first, tables = self._row.first_table or 1, self._row.tables
        numbers = range(first, first + tables) if tables else count(first)
        taken = {side[3] for side in sides}
        free = (table for table in numbers if table not in taken)
        return list(zip((match for *_place, match in sorted(queue)), free, strict=False))


def ordinary_advance(transaction: Transaction, row: TournamentRow, sheet: Sheet) -> Advance | None:
    """Work out what follows if this sheet has just ended. Call it before caching its figures."""
    has_just_ended = sheet.row.status in OPEN and sheet.state.outcome and not sheet.row.void
    if not has_just_ended or transaction.earlier_seating is not None:
        return None
    try:
        return Advance(transaction.session, row, sheet)
    except _NotOrdinary:
        return None
