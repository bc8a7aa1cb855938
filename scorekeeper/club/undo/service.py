"""The use case that takes back any line of the log."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlmodel import Session

from scorekeeper.club.records.log import Action, Undone
from scorekeeper.club.sheets.given_entries import check_types
from scorekeeper.club.transaction import Transaction, UseCases, as_change
from scorekeeper.club.undo import refusals
from scorekeeper.club.undo.dependents import with_dependents
from scorekeeper.club.undo.latest import SCORING
from scorekeeper.club.undo.rollback import roll_back
from scorekeeper.club.undo.touched_rows import LoggedChange, changes_from
from scorekeeper.errors import NotFound
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, ngettext
from scorekeeper.notices import Notice
from scorekeeper.store.tables import ChangeRow


class Changes(UseCases):
    def undo(self, change: int, *, force: bool = False) -> Undone:
        """Take back the change that has this id in the log. An undo can be taken back too.

        Raises ``Conflict`` if later changes rest on it, and names them. With ``force`` they are
        undone as well. Changes that do not rest on it always stay.
        """
        check_types(change=change)
        with self._transaction(Action.UNDO) as transaction:
            asked = as_change(row := _standing_change(transaction.session, change))
            refusals.check_is_undoable(row)
            transaction.typed = asked.text
            transaction.match_id = asked.match if asked.action in SCORING else None
            chain = _roll_back_with_dependents(transaction, change)
            undone = [replace(as_change(each.row), undone=True) for each in chain]
            if (others := [each for each in undone if each.id != change]) and not force:
                raise refusals.others_rest_on_it(change, others)
            took_back = ngettext(
                "Took back change {changes}.", "Took back changes {changes}.", len(undone)
            )
            redo = Hint(_("If that was a mistake"), HintAction.UNDO, change=transaction.log())
            transaction.news.append(Notice(refusals.naming(undone, took_back), redo))
            return Undone(transaction.log(), tuple(undone), transaction.notices())


def _standing_change(session: Session, change: int) -> ChangeRow:
    row = session.get(ChangeRow, change) if 0 < change < 2**31 else None
    if row is None:
        raise NotFound(
            _("There is no change {id}.").format(id=change),
            Hint(_("To list them"), HintAction.LOG),
            field="change",
        )
    if row.undone:
        later = changes_from(session, change).values()
        undos = (each.id for each in later if change in each.targets and not each.row.undone)
        raise refusals.already_undone(change, max(undos, default=None))
    return row


def _roll_back_with_dependents(transaction: Transaction, change: int) -> Sequence[LoggedChange]:
    """Undo a change and all that rest on it. Some of those only show once the rest are undone."""
    session, chosen, own_id = transaction.session, {change}, transaction.log()
    while True:
        log: Mapping[int, LoggedChange] = changes_from(session, min(chosen), own_id - 1)
        chain = with_dependents(session, chosen, log)
        attempt = session.begin_nested()
        if not (lost := roll_back(transaction, chain, log)):
            attempt.commit()
            return chain
        attempt.rollback()
        transaction.start_again()
        if lost <= chosen:
            raise refusals.does_not_fit()
        chosen |= lost
