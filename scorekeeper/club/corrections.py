"""Finding what a ``fix`` is aimed at, and taking a change back."""

from collections.abc import Sequence

from sqlmodel import col, func, select

from scorekeeper.club import finding
from scorekeeper.club.results import Kind
from scorekeeper.club.sheet import Sheet, load_sheet
from scorekeeper.club.work import Work
from scorekeeper.errors import NotFound, quoted
from scorekeeper.i18n import _, ngettext
from scorekeeper.store.tables import ChangeRow, LineRow, MatchRow

_UNDOABLE = ("round", "result", "adjust", "fix", "join", "leave")
_NOT_MISTAKEN_FOR_UNDOABLE = ("undo", "new", "tournament new", "tournament next")
_FIXABLE = (Kind.ROUND, Kind.RESULT, Kind.STOP, Kind.WALKOVER)


def line_to_fix(
    work: Work, match: int | None, names: Sequence[str], number: int | None
) -> tuple[Sheet, LineRow]:
    sheet = finding.sheet_to_correct(work.session, match, names)
    work.match_id = sheet.id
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


def take_back(work: Work, match: int | None) -> Sheet:
    """Reverse the latest undoable change, and give the sheet that it was made on."""
    change, work.match_id = _latest_change(work, match)
    work.typed = f"{change.action} {change.typed}"
    work.news.append(
        _("Took back {change} in match {id}.").format(change=quoted(work.typed), id=work.match_id)
    )
    _warn_if_passed_over(work, change, match)
    change.undone = True
    sheet = load_sheet(work.session, work.match_id)
    for line in sheet.history:
        if line.added_by == change.id:
            line.removed_by = work.log()
        elif line.removed_by == change.id:
            line.removed_by = None
    work.log()
    if change.action == "result" and _opened_its_match(work, change) and not sheet.tournament:
        work.upcoming.append(
            _("Match {id} stays open. To drop it: xeri match delete {id}").format(id=sheet.id)
        )
    if sheet.row.tournament_id:
        from scorekeeper.club.tournaments.flow import bring_back

        bring_back(work, sheet.row.tournament_id, change.id)
    return sheet


def standing_fixes(work: Work, sheet: Sheet) -> Sequence[int]:
    """The changes that removed lines which an undo could still bring back."""
    removers = [line.removed_by for line in sheet.history if line.removed_by]
    standing = select(ChangeRow.id).where(
        col(ChangeRow.id).in_(removers),
        ChangeRow.match_id == sheet.id,
        ChangeRow.action == "fix",
        ~col(ChangeRow.undone),
    )
    return work.session.exec(standing).all() if removers else ()


def _warn_if_passed_over(work: Work, change: ChangeRow, match: int | None) -> None:
    """Whoever types ``undo`` after an import or a ``match set`` may have meant that."""
    later = select(ChangeRow).where(
        ChangeRow.id > change.id,
        col(ChangeRow.action).not_in(_UNDOABLE + _NOT_MISTAKEN_FOR_UNDOABLE),
    )
    if match is not None:
        later = later.where(ChangeRow.match_id == match)
    if passed := work.session.exec(later.order_by(col(ChangeRow.id).desc()).limit(1)).first():
        work.warnings.append(
            _("{change} came later and still stands: undo takes back only scores.").format(
                change=quoted(f"{passed.action} {passed.typed}".strip())
            )
        )


def _opened_its_match(work: Work, change: ChangeRow) -> bool:
    first = select(func.min(ChangeRow.id)).where(ChangeRow.match_id == change.match_id)
    return work.session.exec(first).one() == change.id


def _latest_change(work: Work, match: int | None) -> tuple[ChangeRow, int]:
    query = (
        select(ChangeRow, MatchRow.id)
        .join(MatchRow, col(MatchRow.id) == ChangeRow.match_id)
        .where(col(ChangeRow.action).in_(_UNDOABLE), ~col(ChangeRow.undone), ~col(MatchRow.void))
        .order_by(col(ChangeRow.id).desc())
    )
    if match is not None:
        query = query.where(ChangeRow.match_id == finding.changeable_sheet(work.session, match).id)
    found = work.session.exec(query.limit(1)).first()
    if found is None:
        raise NotFound(_("There is nothing to undo."))
    return found
