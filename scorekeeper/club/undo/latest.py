"""Takes back the latest change to a score sheet."""

from sqlmodel import col, func, select

from scorekeeper.club.log_wording import in_words
from scorekeeper.club.records.log import Action
from scorekeeper.club.sheets import match_lookup
from scorekeeper.club.sheets.loading import load_sheet
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.transaction import Transaction, as_change
from scorekeeper.errors import NotFound, quoted
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notices import Notice
from scorekeeper.store.tables import ChangeRow, MatchRow

SCORING = (Action.ROUND, Action.RESULT, Action.ADJUST, Action.FIX, Action.JOIN, Action.LEAVE)
# Nobody who asks for an undo after one of these is surprised that it stays.
_PASSED_OVER_QUIETLY = (Action.UNDO, Action.NEW_MATCH, Action.NEW_TOURNAMENT, Action.DRAW)


def undo_latest(transaction: Transaction, match: int | None) -> Sheet:
    """Reverse the latest change to this match or to any, and return the sheet that it was on."""
    change, transaction.match_id = _latest_change(transaction, match)
    transaction.typed = f"{change.action} {change.typed}"
    transaction.news.append(
        _("Took back {change} in match {id}.").format(
            change=quoted(transaction.typed), id=transaction.match_id
        )
    )
    _warn_if_passed_over(transaction, change, match)
    change.undone = True
    sheet = load_sheet(transaction.session, transaction.match_id)
    sheet.reverse(transaction, change.id)
    transaction.log()
    if sheet.row.tournament_id:
        from scorekeeper.club.tournaments.forfeits import take_back_later_games
        from scorekeeper.club.tournaments.sync import restore_voided  # Spares start-up.

        restore_voided(transaction, sheet.row.tournament_id, change.id)
        take_back_later_games(transaction, sheet, change.id)
    elif change.action == Action.RESULT and _opened_its_match(transaction, change):
        transaction.upcoming.append(
            Notice(
                _("Match {id} stays open.").format(id=sheet.id),
                Hint(_("To drop it"), HintAction.DELETE_MATCH, match=sheet.id),
            )
        )
    return sheet


def _latest_change(transaction: Transaction, match: int | None) -> tuple[ChangeRow, int]:
    query = (
        select(ChangeRow, MatchRow.id)
        .join(MatchRow, col(MatchRow.id) == ChangeRow.match_id)
        .where(col(ChangeRow.action).in_(SCORING), ~col(ChangeRow.undone), ~col(MatchRow.void))
        .order_by(col(ChangeRow.id).desc())
    )
    if match is not None:
        sheet = match_lookup.changeable_sheet(transaction.session, match)
        query = query.where(ChangeRow.match_id == sheet.id)
    found = transaction.session.exec(query.limit(1)).first()
    if found:
        return found
    if other := _newest_other_change(transaction, 0, match):
        raise NotFound(
            _("There is no score to undo."),
            Hint(_("To take back the latest other change"), HintAction.UNDO, change=other.id),
        )
    raise NotFound(_("There is nothing to undo."))


def _newest_other_change(
    transaction: Transaction, after: int, match: int | None
) -> ChangeRow | None:
    """Find a change that is no score, such as an import, but that the caller may have meant."""
    later = select(ChangeRow).where(
        ChangeRow.id > after,
        col(ChangeRow.action).not_in(SCORING + _PASSED_OVER_QUIETLY),
        ~col(ChangeRow.undone),
    )
    if match is not None:
        later = later.where(ChangeRow.match_id == match)
    return transaction.session.exec(later.order_by(col(ChangeRow.id).desc()).limit(1)).first()


def _warn_if_passed_over(transaction: Transaction, change: ChangeRow, match: int | None) -> None:
    if passed := _newest_other_change(transaction, change.id, match):
        stands = _("{change} came later and still stands: undo takes back only scores.")
        too = Hint(_("To take that back too"), HintAction.UNDO, change=passed.id)
        line = as_change(passed)
        wordings = (stands.format(change=quoted(each)) for each in (line.text, in_words(line)))
        transaction.warnings.append(Notice(Notice.for_terminal(*wordings), too))


def _opened_its_match(transaction: Transaction, change: ChangeRow) -> bool:
    first = select(func.min(ChangeRow.id)).where(ChangeRow.match_id == change.match_id)
    return transaction.session.exec(first).one() == change.id
