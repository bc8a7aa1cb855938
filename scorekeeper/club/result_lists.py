"""Importing a list of results: one pass checks every row, and a second stores the new ones."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from sqlmodel import col, select

from scorekeeper.club import roster
from scorekeeper.club.imported import BadRow, Imported, ResultRow, Wishes
from scorekeeper.club.listed_results import Result, ResultReader
from scorekeeper.club.opening import Draft, store_matches, store_rules
from scorekeeper.club.problems import Problems
from scorekeeper.club.recognising import KnownResults
from scorekeeper.club.tallies import Tallies
from scorekeeper.club.work import Work
from scorekeeper.errors import Refusal
from scorekeeper.i18n import _, ngettext
from scorekeeper.notation.dates import today
from scorekeeper.notation.names import Lineup
from scorekeeper.store.batches import batches
from scorekeeper.store.tables import MatchRow

Rows = Callable[[], Iterable[ResultRow | BadRow]]
"""Gives the same rows each time, so that a long list is never held whole."""


class ListImport:
    def __init__(self, work: Work, rows: Rows, wishes: Wishes) -> None:
        self._work = work
        self._rows = rows
        self._wishes = wishes
        self._reader = ResultReader(work.session, wishes)
        self._is_new: list[bool] = []
        self._lineups: dict[Lineup, None] = {}
        self._slips = self._undated = 0

    def run(self) -> Imported:
        self._check()
        enrolled = roster.enrol(self._work, list(self._lineups))
        added = sum(self._is_new)
        if added and not self._wishes.dry_run:
            tallies = Tallies()
            for drafts in batches(self._drafts(dict(zip(self._lineups, enrolled, strict=True)))):
                store_matches(self._work, drafts, tallies)
            tallies.write(self._work.session)
        if self._undated and not self._wishes.on:
            message = ngettext(
                "{count} result has no date, and counts as played today. For another day: --date",
                "{count} results have no date, and count as played today. For another day: --date",
                self._undated,
            )
            self._work.warnings.append(message.format(count=self._undated))
        return Imported(added, skipped=len(self._is_new) - added, unchecked=self._slips)

    def _check(self) -> None:
        known, problems, found = KnownResults(self._work.session), Problems(), set()
        for row in self._rows():
            result = self._result(row)
            if isinstance(result, Refusal):
                problems.add(row.place, result)
            elif match := known.claim(result.marks.sought):
                found.add(match)
                self._is_new.append(False)
            elif result.slip and not self._wishes.unchecked:
                problems.add(row.place, result.slip, keeping_slips())
            else:
                self._is_new.append(True)
                self._lineups.update(dict.fromkeys(result.lineups))
                self._slips += result.slip is not None
                self._undated += isinstance(row, ResultRow) and row.on is None
        problems.refuse()
        deleted = self._work.session.exec(select(MatchRow.id).where(col(MatchRow.void)))
        warn_of_deleted(self._work, sorted(found.intersection(deleted)))

    def _result(self, row: ResultRow | BadRow) -> Result | Refusal:
        try:
            return row.refusal if isinstance(row, BadRow) else self._reader.read(row)
        except Refusal as refusal:
            return refusal

    def _drafts(self, people: dict[Lineup, roster.People]) -> Iterator[Draft]:
        rules_id = cache(lambda rules: store_rules(self._work.session, rules))
        usual_day = self._wishes.on or today()
        for row, is_new in zip(self._rows(), self._is_new, strict=True):
            if is_new and isinstance(row, ResultRow):
                result = self._reader.read(row)
                yield Draft(
                    rules_id(result.rules),
                    result.terms,
                    row.on or usual_day,
                    [people[lineup] for lineup in result.lineups],
                    result.lines,
                    {"source": " ".join(result.marks.kept)},
                )


def keeping_slips() -> str:
    return _("To keep old slips as they stand, marked: --unchecked")


def warn_of_deleted(work: Work, matches: list[int]) -> None:
    if matches:
        message = ngettext(
            "{count} of these matches was deleted, and stays so. "
            "To bring it back: xeri match restore {id}",
            "{count} of these matches were deleted, and stay so. "
            "To bring one back: xeri match restore {id}",
            len(matches),
        )
        work.warnings.append(message.format(count=len(matches), id=matches[0]))
