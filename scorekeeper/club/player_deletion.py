"""Deletes a player, once nothing that counts refers to them."""

from sqlmodel import Session, col, select

from scorekeeper.club.placings import refuse_if_placed
from scorekeeper.club.sheets.match_lookup import has_any_of
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict, quoted
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.store.journal import Journal, Key
from scorekeeper.store.journal_rollback import Rollback
from scorekeeper.store.tables import EntrantRow, MatchRow, PlayerRow, TournamentRow


def delete_player(transaction: Transaction, player: PlayerRow) -> None:
    session, name, player_id = transaction.session, player.name, player.id
    matches = session.exec(select(MatchRow).where(has_any_of([player_id]))).all()
    if standing := [each.id for each in matches if not each.void]:
        raise Conflict(
            _("{name} plays in match {id}, so cannot be deleted.").format(
                name=name, id=standing[0]
            ),
            Hint(_("If the name is mistyped"), HintAction.MERGE_PLAYERS, mistyped=name),
            field="name",
        )
    refuse_if_placed(session, player)
    # Deleting them is the same as undoing their creation, and the journal keeps it undoable.
    unwanted = Journal()
    unwanted["entrants"].created = dict.fromkeys(_former_entries(session, player))
    unwanted["matches"].created = dict.fromkeys((each.id,) for each in matches)
    unwanted["players"].note_created((player_id,))
    Rollback(session.connection(), transaction.journal).restore(unwanted)
    session.expunge(player)


def _former_entries(session: Session, player: PlayerRow) -> list[Key]:
    """Return the entries that were withdrawn before a draw. Any other entry is refused."""
    theirs = (col(EntrantRow.player_id) == player.id) | (col(EntrantRow.partner_id) == player.id)
    entries = session.exec(select(TournamentRow, EntrantRow.number).join(EntrantRow).where(theirs))
    former = []
    for row, number in entries.all():
        if number in LoadedTournament(session, row).state.facts.entrants:
            wording = _("{name} is entered in {tournament}, so cannot be deleted.")
            raise Conflict(
                wording.format(name=player.name, tournament=quoted(row.name)), field="name"
            )
        former.append((row.id, number))
    return former
