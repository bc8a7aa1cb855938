"""Corrects an earlier match so that it agrees with a changed row."""

from scorekeeper.club.records.imports import Place
from scorekeeper.club.sheets.create import NewMatch, side_columns
from scorekeeper.club.sheets.loading import load_sheet
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _

_FINGERPRINTS_KEPT = 20


def rewrite_match(transaction: Transaction, match: int, new: NewMatch, place: Place) -> None:
    """Give a match the sides, day, terms and result of ``new``. It keeps its id.

    Raises ``Conflict`` if the match holds more than a row can, which would be lost.
    """
    sheet = load_sheet(transaction.session, match)
    row = sheet.row
    if sheet.tournament or sheet.rounds or row.void or len(sheet.sides) != len(new.sides):
        message = _(
            "{row} cannot correct match {id}, which has rounds, a tournament or other sides."
        )
        raise Conflict(
            message.format(row=place, id=match),
            Hint(_("To correct that match by itself"), HintAction.FIX, match=match),
            row=place.row,
        )
    for line in sheet.lines:
        sheet.remove(transaction, line)
    sheet.update_cache(transaction.session)  # The old sides leave the standings first.
    for side, people in zip(sheet.sides, new.sides, strict=True):
        side.sqlmodel_update(side_columns(match, side.position, people))
    row.rules_id, row.played_on = new.rules_id, new.played_on
    row.target, row.max_rounds, row.may_draw = (
        new.terms.target,
        new.terms.max_rounds,
        new.terms.may_draw,
    )
    # With its old fingerprints too, the match is also recognised in the file as it was.
    fingerprints = dict.fromkeys([*new.columns["source"].split(), *(row.source or "").split()])
    row.source = " ".join(list(fingerprints)[:_FINGERPRINTS_KEPT])
    transaction.session.flush()
    sheet = load_sheet(transaction.session, match)
    for content in new.lines:
        sheet.append(transaction, content)
    sheet.update_cache(transaction.session)
