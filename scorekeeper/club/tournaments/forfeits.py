"""Lets a side that did not come forfeit the rest of a series at once, and takes that back."""

from collections.abc import Sequence

from sqlmodel import col, select

from scorekeeper.club.records.matches import Kind
from scorekeeper.club.sheets import lines
from scorekeeper.club.sheets.loading import load_sheet, load_sheets
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.tournaments.loading import LoadedTournament, entrants_of
from scorekeeper.club.tournaments.sync import sync_matches
from scorekeeper.club.tournaments.table_numbers import remember_seating
from scorekeeper.club.transaction import Transaction
from scorekeeper.store.tables import LineRow, MatchRow, TournamentRow


def forfeit_later_games(transaction: Transaction, sheet: Sheet, absent: Sequence[int]) -> None:
    """Repeat the walkover just written on this sheet, until it decides the series."""
    session = transaction.session
    row = session.get_one(TournamentRow, sheet.row.tournament_id)
    remember_seating(transaction, row.id)
    tournament, side = LoadedTournament(session, row), entrants_of(sheet)[absent[0]]
    games = tournament.state.games_to_forfeit(sheet.row.fixture or "", side)
    # A match to which nobody came ends its series by itself.
    for key in games[1:] if len(absent) == 1 else ():
        sheet.update_cache(session)
        tournament.reload()
        sync_matches(transaction, tournament)
        sheet = load_sheet(session, tournament.matches[key].id)
        sheet.append(transaction, lines.WalkoverLine([entrants_of(sheet).index(side)]))
        sheet.update_cache(session)


def take_back_later_games(transaction: Transaction, sheet: Sheet, change_id: int) -> None:
    """Remove the walkovers that a change to this sheet repeated in the rest of its series."""
    repeated = select(LineRow.match_id).where(
        col(LineRow.match_id).in_(
            select(MatchRow.id).where(MatchRow.tournament_id == sheet.row.tournament_id)
        ),
        LineRow.added_by == change_id,
        LineRow.kind == Kind.WALKOVER,
        LineRow.match_id != sheet.id,
        col(LineRow.removed_by).is_(None),
    )
    for game in load_sheets(transaction.session, transaction.session.exec(repeated).all()):
        for line in game.lines:
            if line.row.added_by == change_id and not lines.is_forfeit(line.content):
                game.remove(transaction, line)
        game.update_cache(transaction.session)
