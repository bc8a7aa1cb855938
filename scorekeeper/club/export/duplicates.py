"""Finds the matches that two unrelated clubs both hold because one imported a spreadsheet."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

from sqlmodel import Session, col, select

from scorekeeper.club.export import schema_v2
from scorekeeper.club.imports.duplicates import export_key, export_keys, is_export_key
from scorekeeper.club.sheets.loading import load_sheet
from scorekeeper.errors import Conflict
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.store.tables import LineRow, MatchRow, SideRow


class DuplicateMatches:
    """Pairs each of the club's matches with at most one of an export's. Create it before adding."""

    def __init__(self, session: Session, source: schema_v2.Source) -> None:
        self._session = session
        self._source = source
        self._paired: set[int] = set()
        self._by_mark: defaultdict[str, list[int]] = defaultdict(list)
        imported = select(MatchRow.id, MatchRow.source).where(col(MatchRow.source).is_not(None))
        for match, marks in session.exec(imported):
            for mark in _marks(marks):
                self._by_mark[mark].append(match)
        for match, key in export_keys(session):
            self._by_mark[key].append(match)

    def is_here(self, theirs: MatchRow, sides: Sequence[SideRow], lines: Sequence[LineRow]) -> bool:
        """Return whether the club has this match already. Raises ``Conflict`` if the two differ."""
        if not self._by_mark:
            return False
        marks = _marks(theirs.source) + self._export_keys(theirs.id, lines)
        found = (match for mark in marks for match in self._by_mark.get(mark, ()))
        differing = None
        for match in (match for match in found if match not in self._paired):
            ours = load_sheet(self._session, match)
            if theirs.tournament_id is None and _totals(ours.sides) == _totals(sides):
                self._paired.add(match)
                return True
            if not (ours.row.void or theirs.void):
                differing = match
        if differing:
            message = _("It came here earlier in a spreadsheet, as match {id}, but the two differ.")
            hint = Hint(
                _("To take the export's instead, first"), HintAction.DELETE_MATCH, match=differing
            )
            raise Conflict(message.format(id=differing), hint)
        return False

    def _export_keys(self, match: int, lines: Sequence[LineRow]) -> list[str]:
        """Return the key that its own club gives a match in a spreadsheet, if it has one."""
        first = self._times.get(min((line.added_by for line in lines), default=0))
        return [export_key(match, first)] if first else []

    @cached_property
    def _times(self) -> dict[int, datetime]:
        return {change.id: change.at for change in schema_v2.Change.read(self._source)}


def _marks(source: str | None) -> list[str]:
    """Return a whole source and its export keys. No other part identifies a match by itself."""
    return [source, *filter(is_export_key, source.split())] if source else []


def _totals(sides: Sequence[SideRow]) -> list[int]:
    return sorted(side.total for side in sides)
