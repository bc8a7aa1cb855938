"""Records the writes that arrive over a network, which may deliver the same one twice."""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from scorekeeper.club.after_change import finish_change
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.matches import OPEN, Kind, Match, Status
from scorekeeper.club.round_check import require_entries
from scorekeeper.club.scoring import add_round
from scorekeeper.club.sheets import match_lookup
from scorekeeper.club.sheets.loading import load_sheet, load_sheets
from scorekeeper.club.sheets.sheet import Sheet, StoredLine
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.club.transaction import Transaction, UseCases, as_typed
from scorekeeper.errors import Conflict, Refusal, StorageFailure
from scorekeeper.games.interface import Game
from scorekeeper.i18n import _, using_language
from scorekeeper.notation.entries import Entry
from scorekeeper.store.tables import ChangeRow, table_of
from scorekeeper.store.web_rows import ReceiptRow

TAKE_BACK_WINDOW = timedelta(minutes=10)
"""How long a table may still reopen its match, so that an old slip cannot undo a result."""

_RECEIPTS = select(ReceiptRow.match_id, ReceiptRow.key).where(
    col(ReceiptRow.match_id).in_(bindparam("matches", expanding=True)),
    col(ReceiptRow.key).in_(bindparam("keys", expanding=True)),
)

_Receipt = tuple[int, str]


class SentRound(NamedTuple):
    match: int
    entries: Sequence[str] | Mapping[str, object]
    """Entries as they would be typed, or each side's data under its name."""
    number: int | None = None
    dealer: str | None = None
    unchecked: bool = False
    key: str | None = None
    language: str = "en"
    author: str | None = None

    @property
    def receipt(self) -> _Receipt | None:
        entries = self.entries.items() if isinstance(self.entries, Mapping) else self.entries
        return _receipt(self.match, self.key, *entries, self.number, self.dealer, self.unchecked)


class _Pending(NamedTuple):
    transaction: Transaction
    entries: Sequence[Entry]


class WebWrites(UseCases):
    """A write that was seen before with the same ``key`` changes nothing, and returns the match."""

    def rounds(self, sent: Sequence[SentRound]) -> Sequence[Match | Refusal]:
        """Record rounds that were waiting together in one transaction, and answer for each."""
        try:
            with self._database.writing() as session:
                return _write_rounds(session, sent)
        except Refusal as refusal:
            if len(sent) == 1 or isinstance(refusal, StorageFailure):
                return [refusal] * len(sent)
        # That undid them all, so now each takes its own turn.
        return [answer for each in sent for answer in self.rounds([each])]

    def take_back(
        self,
        match: int,
        number: int | None,
        *,
        change: int | None = None,
        by_organiser: bool = False,
        key: str | None = None,
    ) -> Match:
        """Remove round ``number``, or with ``None`` the final score, if it ends the sheet.

        With ``change``, it raises ``Conflict`` unless that change in the log wrote the line. That
        spares a line which has replaced the one that the caller was looking at.
        """
        with self._transaction(Action.FIX, remove=True, round=number) as transaction:
            sheet = match_lookup.changeable_sheet(transaction.session, match)
            receipts = list(filter(None, [_receipt(match, key, "take back", number)]))
            if _received(transaction.session, receipts):
                return snapshot(sheet)
            if change is not None and [change] != [line.row.added_by for line in sheet.lines[-1:]]:
                changed = _("The sheet has changed since you looked, so nothing was taken back.")
                raise Conflict(changed, field="change")
            line = _final_score(sheet) if number is None else _last_round(sheet, number)
            if sheet.row.status == Status.FINISHED and not by_organiser:
                _refuse_if_late(transaction, sheet)
            transaction.match_id = match
            sheet.remove(transaction, line)
            _keep(transaction.session, receipts)
            try:
                return finish_change(transaction, sheet)
            except Conflict:
                raise _for_organiser(_("A later match already rests on this result.")) from None


def as_entries(game: Game, sent: Sequence[str] | Mapping[str, object]) -> Sequence[str]:
    """Return a round as it would be typed, whether it was sent so or as data."""
    return game.entries_from(sent) if isinstance(sent, Mapping) else sent


def _final_score(sheet: Sheet) -> StoredLine:
    if not sheet.lines or sheet.lines[-1].row.kind != Kind.RESULT:
        raise Conflict(_("Match {id} did not end on a final score.").format(id=sheet.id))
    return sheet.lines[-1]


def _last_round(sheet: Sheet, number: int) -> StoredLine:
    rounds = sheet.round_lines
    if not rounds or number != len(rounds):
        raise Conflict(
            _("Round {number} is not the last round of match {id}.").format(
                number=number, id=sheet.id
            )
        )
    if rounds[-1] is not sheet.lines[-1]:
        later = _("More was written on the sheet after round {number}.")
        raise _for_organiser(later.format(number=number))
    return rounds[-1]


def _refuse_if_late(transaction: Transaction, sheet: Sheet) -> None:
    ending = transaction.session.get_one(ChangeRow, sheet.lines[-1].row.added_by)
    # An organiser's correction must not start the table's time afresh.
    is_correction = ending.action not in (Action.ROUND, Action.RESULT)
    if is_correction or datetime.now(UTC) - ending.at > TAKE_BACK_WINDOW:
        late = _("Match {id} ended too long ago to be reopened from the table.")
        raise _for_organiser(late.format(id=sheet.id))


def _for_organiser(cause: str) -> Conflict:
    return Conflict(cause, _("Ask the organiser to correct it."))


def _write_rounds(session: Session, sent: Sequence[SentRound]) -> list[Match]:
    sheets = {sheet.id: sheet for sheet in load_sheets(session, (each.match for each in sent))}
    receipts = [each.receipt for each in sent]
    old = _received(session, list(filter(None, receipts)))
    new: set[_Receipt] = set()
    pending: dict[int, _Pending] = {}
    for place, (each, receipt) in enumerate(zip(sent, receipts, strict=True)):
        if receipt not in old and receipt not in new:
            with using_language(each.language):
                pending[place] = _prepare(session, each, sheets.get(each.match))
            new.update([receipt] if receipt else [])
    Transaction.log_together(session, (each.transaction for each in pending.values()))
    answers = []
    for place, each in enumerate(sent):
        with using_language(each.language):
            if place not in pending:
                answers.append(snapshot(load_sheet(session, each.match)))
                continue
            answers.append(_write_round(pending[place], each, sheets.pop(each.match, None)))
        if not answers[-1].is_open:
            sheets.clear()  # The end of a match can change others in its tournament.
    _keep(session, new)
    return answers


def _prepare(session: Session, sent: SentRound, sheet: Sheet | None) -> _Pending:
    sheet = sheet or load_sheet(session, sent.match)
    read = require_entries(as_entries(sheet.rules.game, sent.entries))
    transaction = Transaction(
        session, Action.ROUND, as_typed(*read, dealer=sent.dealer, unchecked=sent.unchecked)
    )
    transaction.match_id = sheet.id
    transaction.author = sent.author
    return _Pending(transaction, read)


def _write_round(pending: _Pending, sent: SentRound, sheet: Sheet | None) -> Match:
    transaction, read = pending
    if sheet is None or sheet.row.status not in OPEN:
        sheet = match_lookup.sheet_to_play(transaction.session, sent.match)
    with transaction.journaling():
        return add_round(transaction, sheet, read, sent.dealer, sent.number, sent.unchecked)


def _receipt(match: int, key: str | None, *request: object) -> _Receipt | None:
    """Hash the request with its key, so that a key used twice never swallows another write."""
    return (match, sha256(ascii((key, *request)).encode()).hexdigest()) if key else None


def _received(session: Session, receipts: Sequence[_Receipt]) -> set[_Receipt]:
    if not receipts:
        return set()
    matches, keys = zip(*receipts, strict=True)
    found = session.connection().execute(_RECEIPTS, {"matches": matches, "keys": keys})
    return {(match, key) for match, key in found}


def _keep(session: Session, receipts: Collection[_Receipt]) -> None:
    if receipts:
        rows = [{"match_id": match, "key": key} for match, key in receipts]
        session.connection().execute(table_of(ReceiptRow).insert(), rows)
