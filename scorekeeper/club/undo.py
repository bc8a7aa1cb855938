"""Finding what a ``fix`` is aimed at, and taking a change back."""

from collections.abc import Sequence

from sqlmodel import col, func, select

from scorekeeper.club.records.matches import Kind
from scorekeeper.club.sheets import match_lookup
from scorekeeper.club.sheets.sheet import Sheet, load_sheet
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import NotFound, quoted
from scorekeeper.i18n import _, ngettext
from scorekeeper.store.tables import ChangeRow, LineRow, MatchRow

_UNDOABLE = ("round", "result", "adjust", "fix", "join", "leave")
_NOT_MISTAKEN_FOR_UNDOABLE = ("undo", "new", "tournament new", "tournament next")
_FIXABLE = (Kind.ROUND, Kind.RESULT, Kind.STOP, Kind.WALKOVER)


def line_to_fix(
    transaction: Transaction, match: int | None, names: Sequence[str], number: int | None
) -> tuple[Sheet, LineRow]:
    sheet = match_lookup.sheet_to_correct(transaction.session, match, names)
    transaction.match_id = sheet.id
    rounds = sheet.rounds
    if number is None:
        if fixable := [line for line in sheet.lines if line.kind in _FIXABLE]:
            return sheet, fixable[-1]
        raise NotFound(_("Match {id} has no round or result to fix.").format(id=sheet.id))
    if not 1 <= number <= len(rounds):
        message = ngettext(
            "Match {id} has no round {number}: it has {count} round.",
            "Match {id} has no round {number}: it has {count} rounds.",
            len(rounds),
        )
        raise NotFound(message.format(id=sheet.id, number=number, count=len(rounds)))
    return sheet, rounds[number - 1]


def take_back(transaction: Transaction, match: int | None) -> Sheet:
    """Reverse the latest undoable change, and give the sheet that it was made on."""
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
    for line in sheet.history:
        if line.added_by == change.id:
            line.removed_by = transaction.log()
        elif line.removed_by == change.id:
            line.removed_by = None
    transaction.log()
    if (
        change.action == "result"
        and _opened_its_match(transaction, change)
        and not sheet.tournament
    ):
        transaction.upcoming.append(
            _("Match {id} stays open. To drop it: xeri match delete {id}").format(id=sheet.id)
        )
    if sheet.row.tournament_id:
        from scorekeeper.club.tournaments.sync import bring_back

        bring_back(transaction, sheet.row.tournament_id, change.id)
    return sheet


def standing_fixes(transaction: Transaction, sheet: Sheet) -> Sequence[int]:
    """The changes that removed lines which an undo could still bring back."""
    removers = [line.removed_by for line in sheet.history if line.removed_by]
    standing = select(ChangeRow.id).where(
        col(ChangeRow.id).in_(removers),
        ChangeRow.match_id == sheet.id,
        ChangeRow.action == "fix",
        ~col(ChangeRow.undone),
    )
    return transaction.session.exec(standing).all() if removers else ()


def _warn_if_passed_over(transaction: Transaction, change: ChangeRow, match: int | None) -> None:
    """Whoever types ``undo`` after an import or a ``match set`` may have meant that."""
    later = select(ChangeRow).where(
        ChangeRow.id > change.id,
        col(ChangeRow.action).not_in(_UNDOABLE + _NOT_MISTAKEN_FOR_UNDOABLE),
    )
    if match is not None:
        later = later.where(ChangeRow.match_id == match)
    if passed := transaction.session.exec(
        later.order_by(col(ChangeRow.id).desc()).limit(1)
    ).first():
        transaction.warnings.append(
            _("{change} came later and still stands: undo takes back only scores.").format(
                change=quoted(f"{passed.action} {passed.typed}".strip())
            )
        )


def _opened_its_match(transaction: Transaction, change: ChangeRow) -> bool:
    first = select(func.min(ChangeRow.id)).where(ChangeRow.match_id == change.match_id)
    return transaction.session.exec(first).one() == change.id


def _latest_change(transaction: Transaction, match: int | None) -> tuple[ChangeRow, int]:
    query = (
        select(ChangeRow, MatchRow.id)
        .join(MatchRow, col(MatchRow.id) == ChangeRow.match_id)
        .where(col(ChangeRow.action).in_(_UNDOABLE), ~col(ChangeRow.undone), ~col(MatchRow.void))
        .order_by(col(ChangeRow.id).desc())
    )
    if match is not None:
        query = query.where(
            ChangeRow.match_id == match_lookup.changeable_sheet(transaction.session, match).id
        )
    found = transaction.session.exec(query.limit(1)).first()
    if found is None:
        raise NotFound(_("There is nothing to undo."))
    return found
