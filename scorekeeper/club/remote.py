"""Writes that arrive over a network, which may deliver them twice."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import col, select

from scorekeeper.club import finding
from scorekeeper.club.checking import require_entries
from scorekeeper.club.results import Match, Status
from scorekeeper.club.scoring import write_round
from scorekeeper.club.settling import conclude
from scorekeeper.club.sheet import Sheet, load_sheet
from scorekeeper.club.snapshots import snapshot
from scorekeeper.club.work import Desk, Work
from scorekeeper.errors import Conflict
from scorekeeper.i18n import _
from scorekeeper.store.tables import ChangeRow, LineRow, ReceiptRow, table_of

SECOND_THOUGHTS = timedelta(minutes=10)
"""How long a table may still reopen its match, so that an old slip cannot undo a result."""

_RECEIPT = select(ReceiptRow.key).where(
    col(ReceiptRow.match_id) == bindparam("match"), col(ReceiptRow.key) == bindparam("key")
)
_LARGEST_ID = 2**31 - 1


class Remote(Desk):
    """A write whose ``key`` was seen before changes nothing, and answers with the match."""

    def round(
        self,
        match: int,
        *entries: str,
        number: int | None = None,
        dealer: str | None = None,
        unchecked: bool = False,
        key: str | None = None,
    ) -> Match:
        read = require_entries(entries)
        with self._changing("round", *read, dealer=dealer, unchecked=unchecked) as work:
            if _was_received(work, match, key):
                return snapshot(load_sheet(work.session, match))
            written = write_round(work, read, match, dealer, number, unchecked)
            _keep_receipt(work, match, key)
            return written

    def take_back(
        self, match: int, number: int, *, by_organiser: bool = False, key: str | None = None
    ) -> Match:
        """Remove round ``number``, if it is the last thing on the sheet."""
        with self._changing("fix", remove=True, round=number) as work:
            sheet = finding.changeable_sheet(work.session, match)
            if _was_received(work, match, key):
                return snapshot(sheet)
            line = _last_round(sheet, number)
            if sheet.row.status == Status.FINISHED and not by_organiser:
                _refuse_if_late(work, sheet)
            work.match_id = match
            line.removed_by = work.log()
            _keep_receipt(work, match, key)
            return conclude(work, sheet)


def _last_round(sheet: Sheet, number: int) -> LineRow:
    rounds = sheet.rounds
    if not rounds or number != len(rounds):
        raise Conflict(
            _("Round {number} is not the last round of match {id}.").format(
                number=number, id=sheet.id
            )
        )
    if rounds[-1] is not sheet.lines[-1]:
        raise Conflict(
            _("More was written on the sheet after round {number}.").format(number=number),
            _("Ask the organiser to correct it."),
        )
    return rounds[-1]


def _refuse_if_late(work: Work, sheet: Sheet) -> None:
    ended = work.session.get_one(ChangeRow, sheet.lines[-1].added_by).at
    if datetime.now(UTC) - ended > SECOND_THOUGHTS:
        raise Conflict(
            _("Match {id} ended too long ago to be reopened from the table.").format(id=sheet.id),
            _("Ask the organiser to correct it."),
        )


def _was_received(work: Work, match: int, key: str | None) -> bool:
    if key is None or not 0 < match <= _LARGEST_ID:
        return False
    found = work.session.connection().execute(_RECEIPT, {"match": match, "key": key})
    return found.first() is not None


def _keep_receipt(work: Work, match: int, key: str | None) -> None:
    if key is not None:
        receipt = {"match_id": match, "key": key}
        work.session.connection().execute(table_of(ReceiptRow).insert(), receipt)
