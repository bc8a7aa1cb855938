"""Passes an entrant's unfinished matches to their substitute."""

from contextlib import suppress

from engine.errors import RuleError
from scorekeeper.club.records.matches import Status
from scorekeeper.club.sheets.create import side_columns
from scorekeeper.club.sheets.loading import standing_fixes
from scorekeeper.club.sheets.sheet import Sheet, people_of
from scorekeeper.club.tournaments.loading import LoadedTournament, entrants_of
from scorekeeper.club.transaction import Transaction
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notices import Notice


def seat_substitutes(transaction: Transaction, tournament: LoadedTournament, sheet: Sheet) -> None:
    """Give the match to whoever now plays as its entrants."""
    if sheet.row.status == Status.FINISHED:
        return
    seats = list(zip(sheet.sides, entrants_of(sheet), strict=True))
    if all(people_of(row) == tournament.people_of(side) for row, side in seats):
        return
    # Undoing such a fix would hand a result to people who never played for it.
    if any(_was_over_before(sheet, fix) for fix in standing_fixes(transaction.session, sheet)):
        stays = _(
            "Match {id} stays with those who played it. For a substitute to play it, "
            "undo its changes until it is open again."
        )
        undo = Hint(_("To undo one"), HintAction.UNDO, match=sheet.id)
        transaction.warnings.append(Notice(stays.format(id=sheet.id), undo))
        return
    for row, side in seats:
        row.sqlmodel_update(side_columns(sheet.id, row.position, tournament.people_of(side), side))


def _was_over_before(sheet: Sheet, change: int) -> bool:
    state = sheet.opening_state()
    with suppress(RuleError):
        for line in sorted(sheet.history, key=lambda line: line.row.position):
            if line.row.added_by < change <= (line.row.removed_by or change):
                state.add(line.content.for_engine())
    return state.outcome is not None
