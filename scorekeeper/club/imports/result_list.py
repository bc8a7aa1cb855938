"""Importing a list of results: every row is checked before the new ones are stored."""

import pickle
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cache

from sqlmodel import col, select

from scorekeeper.club.imports.duplicates import KnownResults, OtherTabs, date_the_undated
from scorekeeper.club.imports.result_lines import Finish, written_up
from scorekeeper.club.imports.result_row import Result, ResultReader
from scorekeeper.club.imports.row_errors import RowErrors
from scorekeeper.club.records.imports import BadRow, Imported, ImportOptions, ResultList, ResultRow
from scorekeeper.club.sheets import player_lookup
from scorekeeper.club.sheets.create import NewMatch, store_matches, store_rules
from scorekeeper.club.sheets.totals import TotalsUpdate
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Refusal
from scorekeeper.games.rule_sets import restore_rules
from scorekeeper.i18n import _, ngettext
from scorekeeper.notation.dates import today
from scorekeeper.notation.names import Lineup
from scorekeeper.store.batches import batches
from scorekeeper.store.tables import MatchRow

_REPORT_EVERY = 2_000

_Checked = tuple[tuple[str, str], date | None, Sequence[Lineup], Finish, str]
"""A result and its source in plain tuples, which pack faster than named ones."""


class ListImport:
    def __init__(
        self, transaction: Transaction, results: ResultList, options: ImportOptions
    ) -> None:
        self._transaction = transaction
        self._results = results
        self._options = options
        self._reader = ResultReader(transaction.session, options)
        self._lineups: dict[Lineup, None] = {}
        self._added = self._skipped = self._slips = self._undated = self._steps = 0

    def run(self) -> Imported:
        # A million checked results would take over a gigabyte as objects, so they wait packed.
        packed = [zlib.compress(pickle.dumps(some), 1) for some in batches(self._new_results())]
        enrolled = player_lookup.find_or_create(self._transaction, list(self._lineups))
        if not self._options.dry_run:
            unpacked = (pickle.loads(zlib.decompress(some)) for some in packed)
            self._store(unpacked, dict(zip(self._lineups, enrolled, strict=True)))
        if self._undated:
            message = ngettext(
                "{count} result has no date, and counts as played today. For another day: --date",
                "{count} results have no date, and count as played today. For another day: --date",
                self._undated,
            )
            self._transaction.warnings.append(message.format(count=self._undated))
        return Imported(self._added, self._skipped, unchecked=self._slips)

    def _new_results(self) -> Iterator[_Checked]:
        known, problems = KnownResults(self._transaction.session), RowErrors()
        other_tabs = OtherTabs()
        for row in self._results.rows:
            self._step(1)
            result = self._read(row)
            if isinstance(result, Refusal):
                problems.add(row.place, result)
            elif other_tabs.count_as_repeat(_tab_if_dated(row), result.marks.kept[0]):
                continue
            elif known.claim(result.marks.sought):
                self._skipped += 1
            elif result.slip and not self._options.unchecked:
                problems.add(row.place, result.slip, keeping_slips())
            else:
                self._lineups.update(dict.fromkeys(result.lineups))
                self._added += 1
                self._slips += result.slip is not None
                self._undated += result.on is None
                source = " ".join(result.marks.kept)
                yield result.rules, result.on, result.lineups, result.finish, source
        problems.refuse()
        date_the_undated(self._transaction, known.claimed, self._options.on)
        if count := other_tabs.repeats:
            message = ngettext(
                "{count} row repeats one on an earlier tab, and counts once.",
                "{count} rows repeat those on an earlier tab, and count once.",
                count,
            )
            self._transaction.warnings.append(message.format(count=count))
        deleted = self._transaction.session.exec(select(MatchRow.id).where(col(MatchRow.void)))
        warn_of_deleted(self._transaction, sorted(known.claimed.intersection(deleted)))

    def _read(self, row: ResultRow | BadRow) -> Result | Refusal:
        try:
            return row.refusal if isinstance(row, BadRow) else self._reader.read(row)
        except Refusal as refusal:
            return refusal

    def _store(
        self, checked: Iterable[list[_Checked]], people: dict[Lineup, player_lookup.People]
    ) -> None:
        transaction, totals, day = self._transaction, TotalsUpdate(), today()
        rules_id = cache(lambda rules: store_rules(transaction.session, restore_rules(*rules)))
        for results in checked:
            drafts = []
            for rules, on, lineups, finish, source in results:
                terms, lines, summary, _misfit = written_up(*finish)
                sides, columns = [people[lineup] for lineup in lineups], {"source": source}
                drafts.append(
                    NewMatch(rules_id(rules), terms, on or day, sides, lines, columns, (), summary)
                )
            store_matches(transaction, drafts, totals)
            self._step(len(drafts))
        totals.write(transaction.session)

    def _step(self, rows: int) -> None:
        """Each row takes two steps: it is checked, and it is stored."""
        self._steps += rows
        if self._results.progress and self._steps % _REPORT_EVERY < rows:
            self._results.progress(self._steps, 2 * self._results.height)


def _tab_if_dated(row: ResultRow | BadRow) -> str | None:
    return row.place.tab if isinstance(row, ResultRow) and row.on else None


def keeping_slips() -> str:
    return _("To keep old slips as they stand, marked: --unchecked")


def warn_of_deleted(transaction: Transaction, matches: list[int]) -> None:
    if matches:
        message = ngettext(
            "{count} of these matches was deleted, and stays so. "
            "To bring it back: xeri match restore {id}",
            "{count} of these matches were deleted, and stay so. "
            "To bring one back: xeri match restore {id}",
            len(matches),
        )
        transaction.warnings.append(message.format(count=len(matches), id=matches[0]))
