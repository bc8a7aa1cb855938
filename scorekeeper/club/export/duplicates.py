"""Matches that two unrelated clubs both hold, because a spreadsheet carried them across."""

from collections import defaultdict
from datetime import datetime
from functools import cached_property

from sqlmodel import Session, col, select

from scorekeeper.club.export import schema_v2
from scorekeeper.club.imports.duplicates import digest, export_keys, is_export_key
from scorekeeper.club.sheets.loading import load_sheet
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.errors import Conflict
from scorekeeper.i18n import _
from scorekeeper.store.tables import MatchRow


class DuplicateMatches:
    """Made before anything is added. Each match here answers for one of the export's at most."""

    def __init__(self, session: Session, source: schema_v2.Source) -> None:
        self._session = session
        self._source = source
        self._claimed: set[int] = set()
        self._by_mark: defaultdict[str, list[int]] = defaultdict(list)
        imported = select(MatchRow.id, MatchRow.source).where(col(MatchRow.source).is_not(None))
        for match, marks in session.exec(imported):
            for mark in _marks(marks):
                self._by_mark[mark].append(match)
        for match, key in export_keys(session):
            self._by_mark[key].append(match)

    def claim(self, record: schema_v2.Match, theirs: Sheet) -> bool:
        """Whether the club has this match already. Refuses if ours cannot stand in for it."""
        if not self._by_mark:
            return False
        marks = [*_marks(record.source), self._export_key(record)]
        found = (match for mark in marks for match in self._by_mark.get(mark, ()))
        differing = None
        for match in (match for match in found if match not in self._claimed):
            ours = load_sheet(self._session, match)
            if record.place is None and _totals(ours) == _totals(theirs):
                self._claimed.add(match)
                return True
            if not (ours.row.void or theirs.row.void):
                differing = match
        if differing:
            raise Conflict(
                _(
                    "It is here already as match {id}, by way of a spreadsheet, but the two "
                    "differ. To take the export's, first: xeri match delete {id}"
                ).format(id=differing)
            )
        return False

    def _export_key(self, record: schema_v2.Match) -> str:
        """The key that its own club gives it in a CSV or XLSX export."""
        first = self._times.get(min((line.added_by for line in record.lines), default=0))
        stamp = first and first.isoformat(timespec="microseconds")
        return f"k{digest(f'{record.id}@{stamp}')}"

    @cached_property
    def _times(self) -> dict[int, datetime]:
        return {change.id: change.at for change in schema_v2.Change.read(self._source)}


def _marks(source: str | None) -> list[str]:
    """Other parts of a source are shared by different matches, so they count only together."""
    return [source, *filter(is_export_key, source.split())] if source else []


def _totals(sheet: Sheet) -> list[int]:
    return sorted(side.total for side in sheet.sides)
