"""Says why a change cannot be undone."""

from collections.abc import Callable, Collection, Sequence

from sqlmodel import Session, col, select

from scorekeeper.club.log_wording import in_words
from scorekeeper.club.records.log import Action, Change
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.undo.latest import SCORING
from scorekeeper.club.verify.schedules import schedule_faults
from scorekeeper.club.verify.sheets import Summaries, misscored_rounds, refusing_malformed
from scorekeeper.errors import Conflict, Refusal, quoted
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, ngettext, some_of
from scorekeeper.notices import Notice
from scorekeeper.store.tables import ChangeRow, TournamentRow

_CHANGES_NAMED = 8


def naming(changes: Sequence[Change], template: str, **values: object) -> Notice:
    """Fill in ``{changes}``, as in ``7 ("round Maria: 26 | Nikos: 9")``. A page gets no flags."""

    def filled(words: Callable[[Change], str]) -> str:
        named = [f"{each.id} ({quoted(words(each))})" for each in changes[:_CHANGES_NAMED]]
        return template.format(changes=some_of(named, len(changes)), **values)

    return Notice.for_terminal(filled(lambda change: change.text), filled(in_words))


def check_is_undoable(row: ChangeRow) -> None:
    if row.action == Action.REPAIR:
        raise Conflict(
            _("A repair only works figures out again, so there is nothing to take back.")
        )
    # The marks on the lines are enough to undo a change that only wrote on a sheet.
    if row.journaled or (row.action in (*SCORING, Action.SET_MATCH) and row.match_id):
        return
    opposites = {
        Action.NEW_MATCH.value: Hint(_("To drop it"), HintAction.DELETE_MATCH, match=row.match_id),
        Action.DELETE_MATCH.value: Hint(
            _("To bring it back"), HintAction.RESTORE_MATCH, match=row.match_id
        ),
    }
    wording = _(
        "Change {id} cannot be undone, because it was stored without the values that it replaced. "
        "That is so for changes made by version 1.0, and for those merged from another club."
    )
    raise Conflict(wording.format(id=row.id), opposites.get(row.action, ""), field="change")


def already_undone(change: int, by: int | None) -> Conflict:
    redo = Hint(_("To bring it back"), HintAction.UNDO, change=by) if by else ""
    return Conflict(_("Change {id} is already undone.").format(id=change), redo, field="change")


def others_rest_on_it(change: int, others: Sequence[Change]) -> Conflict:
    wording = ngettext(
        "Another change rests on change {id}, and would be undone with it: {changes}.",
        "Other changes rest on change {id}, and would be undone with it: {changes}.",
        len(others),
    )
    return Conflict(
        naming(others, wording, id=change),
        Hint(_("To undo them all"), HintAction.RETRY, force=True),
        changes=[each.id for each in others],
    )


def name_is_taken(name: str) -> Conflict:
    wording = _("This would bring back the name {name}, which is now taken. Rename that one first.")
    return Conflict(wording.format(name=quoted(name)))


def does_not_fit(cause: str = "") -> Conflict:
    return Conflict(_("This change cannot be undone, because of what has happened since."), cause)


def check_result(session: Session, matches: Collection[int], tournaments: Collection[int]) -> None:
    """Refuse an undo whose outcome would not pass ``verify``, and so would not restore either."""
    summaries = Summaries()
    events = select(TournamentRow).where(col(TournamentRow.id).in_(tournaments))
    try:
        with refusing_malformed():
            for sheet in load_sheets(session, matches):
                misscored_rounds(sheet)
                summaries.of(sheet)
            faults = [
                f for row in session.exec(events).all() for f in schedule_faults(session, row)
            ]
    except Refusal as refusal:
        faults = [refusal.text]
    if faults:
        raise does_not_fit(faults[0])
