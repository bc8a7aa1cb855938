"""Which matches pass to a substitute: those that are not finished."""

from contextlib import suppress

from engine.errors import RuleError
from scorekeeper.club.records.matches import Status
from scorekeeper.club.sheets.create import side_columns
from scorekeeper.club.sheets.lines import for_engine
from scorekeeper.club.sheets.sheet import Sheet, people_of
from scorekeeper.club.tournaments.loading import LoadedTournament, entrants_of
from scorekeeper.club.transaction import Transaction
from scorekeeper.club.undo import standing_fixes
from scorekeeper.i18n import _


def seat_substitutes(transaction: Transaction, event: LoadedTournament, sheet: Sheet) -> None:
    """Give the match to whoever now plays as its entrants."""
    if sheet.row.status == Status.FINISHED:
        return
    seats = list(zip(sheet.sides, entrants_of(sheet), strict=True))
    if all(people_of(row) == event.people_of(side) for row, side in seats):
        return
    # Undoing such a fix would hand a result to people who never played for it.
    if any(_was_over_before(sheet, fix) for fix in standing_fixes(transaction, sheet)):
        transaction.warnings.append(
            _(
                "Match {id} stays with those who played it. For a substitute to play it, "
                "repeat xeri undo --match {id} until it is open again."
            ).format(id=sheet.id)
        )
        return
    for row, side in seats:
        row.sqlmodel_update(side_columns(sheet.id, row.position, event.people_of(side), side))


def _was_over_before(sheet: Sheet, change: int) -> bool:
    race = sheet.start()
    with suppress(RuleError):
        for line in sorted(sheet.history, key=lambda line: line.position):
            if line.added_by < change <= (line.removed_by or change):
                race.add(for_engine(line))
    return race.outcome is not None
