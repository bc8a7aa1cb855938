"""Follows up a change to a sheet: its later lines, its cached figures and its tournament."""

from collections.abc import Iterator

from engine.match import Ending
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.matches import OPEN, Kind, Match, Status
from scorekeeper.club.sheets.loading import load_sheet
from scorekeeper.club.sheets.refusals import describe_line, how_to_void, refusal_for
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.sheets.snapshots import snapshot_with_tonight
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, all_of
from scorekeeper.notices import Notice


def finish_change(transaction: Transaction, sheet: Sheet, *, force: bool = False) -> Match:
    """Finish a change to a sheet, and return the match as it now stands.

    Raises ``Conflict`` if later rounds or matches would be voided, unless ``force`` is given.
    """
    _void_invalid_lines(transaction, sheet, force)
    if sheet.row.status == Status.WAITING and transaction.action in (Action.ROUND, Action.RESULT):
        transaction.warnings.append(
            Notice(
                _("Match {id} was not yet due, and counts as played early.").format(id=sheet.id),
                Hint(_("If it is a mistake"), HintAction.UNDO, match=sheet.id),
            )
        )
    if transaction.action is Action.ROUND:
        transaction.news.extend(_about_the_target(sheet))
    if sheet.row.tournament_id and not _plays_on(sheet):
        from scorekeeper.club.tournaments.sync import follow_match  # Most rounds never need it.

        follow_match(transaction, sheet, force=force)
        sheet = load_sheet(transaction.session, sheet.id)
    else:
        sheet.update_cache(transaction.session)
    return snapshot_with_tonight(transaction.session, sheet, transaction.notices())


def _about_the_target(sheet: Sheet) -> Iterator[str]:
    """Say what follows when the latest round has taken two sides past the target."""
    state, latest = sheet.state, sheet.rounds[-1].totals if sheet.rounds else {}
    totals = [state.totals[side] for side in state.playing]
    earlier = state.terms.target_at(
        state.totals[side] - latest.get(side, 0) for side in state.playing
    )
    target = state.terms_in_force.target
    if state.outcome is None and target != earlier:
        wording = _("Two sides have reached {old}, so the target rises to {new}.")
        yield wording.format(old=earlier, new=target)
    on_target = state.outcome and state.outcome.ending is Ending.TARGET
    if on_target and (other := sheet.rules.game.other_target(state.terms, totals)):
        wording = _(
            "Two sides have reached {old}, and the higher total wins. Some play on to {new} "
            'instead, which is the house rule both_past = "raise".'
        )
        yield wording.format(old=target, new=other)


def _plays_on(sheet: Sheet) -> bool:
    """Tell whether a match was at its table and stays there, which changes nothing around it."""
    was_seated = sheet.row.status in OPEN and sheet.row.table_number is not None
    return was_seated and sheet.summary().status is Status.PLAYING


def _void_invalid_lines(transaction: Transaction, sheet: Sheet, force: bool) -> None:
    invalid = sheet.replay.invalid
    for line, error in invalid:
        if line.row.added_by == transaction.log():
            raise refusal_for(error)
    # Someone who came or went after what is now the end loses nothing by it.
    lost = [line for line, _error in invalid if line.row.kind not in (Kind.JOIN, Kind.LEAVE)]
    named = all_of(describe_line(sheet, line) for line in lost)
    if lost and not force:
        raise Conflict(
            _("That changes where match {id} ends, so {lines} would be voided.").format(
                id=sheet.id, lines=named
            ),
            how_to_void(transaction, sheet.id),
        )
    if lost:
        transaction.news.append(_("Voided {lines}.").format(lines=named))
    for line, _error in invalid:
        sheet.remove(transaction, line)
