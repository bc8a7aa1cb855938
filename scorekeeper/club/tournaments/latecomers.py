"""Seats entrants who come back at tables of many that have played on without them."""

from collections.abc import Collection

from engine.tournament.outcomes import Side
from scorekeeper.club.records.matches import OPEN, Kind
from scorekeeper.club.sheets import lines
from scorekeeper.club.sheets.create import side_columns
from scorekeeper.club.sheets.loading import load_sheet
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.tournaments.loading import LoadedTournament, entrants_of
from scorekeeper.club.tournaments.table_numbers import note_new_players
from scorekeeper.club.transaction import Transaction
from scorekeeper.store.tables import SideRow


def seat_again(
    transaction: Transaction, tournament: LoadedTournament, returned: Collection[int]
) -> None:
    for fixture in tournament.state.ready if tournament.state.format.many_sided else ():
        scheduled = tournament.matches[fixture.key]
        for side in fixture.sides:
            if side[0] in returned and scheduled.status in OPEN:
                _seat(transaction, tournament, load_sheet(transaction.session, scheduled.id), side)


def _seat(transaction: Transaction, tournament: LoadedTournament, sheet: Sheet, side: Side) -> None:
    seated = entrants_of(sheet)
    if side not in seated:
        columns = side_columns(sheet.id, len(seated), tournament.people_of(side), side)
        transaction.session.add(SideRow(**columns))
        sheet.append(transaction, lines.JoinLine(len(seated), newcomer=True))
        sheet = load_sheet(transaction.session, sheet.id)
    elif (position := seated.index(side)) in sheet.state.playing:
        return
    else:
        _take_back_leaving(transaction, sheet, position)
    sheet.update_cache(transaction.session)
    note_new_players(transaction, sheet)


def _take_back_leaving(transaction: Transaction, sheet: Sheet, position: int) -> None:
    """Keep the total of someone who missed no round. Anyone else joins as a latecomer does."""
    for line in reversed(sheet.lines):
        if line.content == lines.LeaveLine(position):
            sheet.remove(transaction, line)
            return
        if line.row.kind == Kind.ROUND:
            break
    sheet.append(transaction, lines.JoinLine(position, newcomer=False))
