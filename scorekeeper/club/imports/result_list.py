"""Imports a list of results in two steps, so that other writers wait only for the second.

``CheckedList`` reads the club and checks every row. ``store`` then writes the new results.
"""

import pickle
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache

from sqlmodel import Session, col, select

from scorekeeper.club.imports.changed_rows import (
    EarlierMatches,
    changed_row_warning,
    how_to_correct,
)
from scorekeeper.club.imports.duplicates import (
    KnownResults,
    OtherTabs,
    Scores,
    deleted_matches_warning,
    fill_in_dates,
    is_export_key,
)
from scorekeeper.club.imports.endings import FinalState, sheet_contents
from scorekeeper.club.imports.likely_typos import typo_warnings
from scorekeeper.club.imports.result_row import CheckedRow, RowChecker
from scorekeeper.club.imports.rewriting import rewrite_match
from scorekeeper.club.imports.row_errors import RowErrors, advice_on_failed_checks
from scorekeeper.club.records.imports import (
    BadRow,
    Imported,
    ImportOptions,
    Place,
    ResultList,
    ResultRow,
    SkippedRow,
    SkipReason,
)
from scorekeeper.club.sheets import player_lookup
from scorekeeper.club.sheets.create import NewMatch, store_matches, store_rules
from scorekeeper.club.sheets.totals import TotalsUpdate
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Refusal
from scorekeeper.games.rule_sets import restore_rules
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, ngettext
from scorekeeper.notation.dates import future_date_warnings, today
from scorekeeper.notation.names import Lineup
from scorekeeper.notices import Notice
from scorekeeper.store.batches import batches
from scorekeeper.store.tables import MatchRow

_REPORT_EVERY = 2_000
_CHANGES_NAMED = 10

_Packed = tuple[
    tuple[int, str | None], date | None, Scores, tuple[str, str], Sequence[Lineup], FinalState, str
]
"""A new result's place, day, scores, rules, lineups, final state and fingerprints.

Plain tuples are packed faster than named ones.
"""


class CheckedList:
    """A file's results, checked and compared with the club's. Raises if any row is bad."""

    def __init__(
        self, session: Session, name: str, results: ResultList, options: ImportOptions
    ) -> None:
        self._results, self._options = results, options
        self._steps = self._new = self._known = self._failed = self._undated = 0
        self._skipped: list[SkippedRow] = []
        self._lineups = Counter[Lineup]()
        self._new_days: set[date] = set()
        self._days_for_undated: dict[int, date] = {}
        self._edited_exports: list[tuple[int, _Packed]] = []
        checker, known = RowChecker(session, options), KnownResults(session)
        # A million checked results would take over a gigabyte as objects, so they wait packed.
        new = batches(self._new_results(checker, known))
        self._packed = [zlib.compress(pickle.dumps(some), 1) for some in new]
        self._changed = self._find_changed(session, name, known)
        self._warnings = [*checker.partners.warnings(), *typo_warnings(session, self._lineups)]
        deleted = session.exec(select(MatchRow.id).where(col(MatchRow.void)))
        if matches := sorted(known.claimed.intersection(deleted)):
            self._warnings.append(deleted_matches_warning(session, matches))
            self._edited_exports = [e for e in self._edited_exports if e[0] not in set(matches)]

    def _new_results(self, checker: RowChecker, known: KnownResults) -> Iterator[_Packed]:
        errors, other_tabs, failed = RowErrors(), OtherTabs(), 0
        for row in self._results.rows():
            self._report(1)
            if isinstance(row, SkippedRow):
                self._skipped.append(row)
            elif isinstance(row, BadRow):
                errors.add(*row)
            elif isinstance(result := _check(checker, row), Refusal):
                errors.add(row.place, result)
            elif _is_repeat(other_tabs, row, result):
                self._skipped.append(SkippedRow(row.place, SkipReason.REPEAT, ", ".join(row.sides)))
            elif (match := known.claim(result.fingerprints.sought)) is not None:
                self._note_known(row, result, match, known)
            elif result.failed_check and not self._options.unchecked:
                failed += 1
                errors.add(row.place, result.failed_check)
            else:
                yield self._note_new(row, result)
        may_be_misread = self._results.is_guess and not (self._new or self._known)
        errors.raise_if_any(advice_on_failed_checks(may_be_misread) if failed else "")

    def _note_new(self, row: ResultRow, result: CheckedRow) -> _Packed:
        self._lineups.update(result.lineups)
        self._new += 1
        self._failed += result.failed_check is not None
        if result.on is None:
            self._undated += 1
        else:
            self._new_days.add(result.on)
        return _packed(row, result)

    def _note_known(
        self, row: ResultRow, result: CheckedRow, match: int, known: KnownResults
    ) -> None:
        self._known += 1
        if result.on and not row.on:
            self._days_for_undated[match] = result.on
        key, *others = result.fingerprints.sought
        is_usable = row.on and (self._options.unchecked or not result.failed_check)
        if is_export_key(key) and is_usable and not known.has_fingerprint(match, others[0]):
            self._edited_exports.append((match, _packed(row, result)))

    def _find_changed(self, session: Session, name: str, known: KnownResults) -> dict[int, int]:
        """Return the earlier match for each new result that has one, by the result's position."""
        earlier = self._new and EarlierMatches(session, name, known.claimed, self._new_days)
        if not earlier:
            return {}
        similar = (
            earlier.take_similar(day, scores) for _place, day, scores, *_ in self._unpacked()
        )
        return {position: match for position, match in enumerate(similar) if match is not None}

    def _unpacked(self) -> Iterator[_Packed]:
        for some in self._packed:
            yield from pickle.loads(zlib.decompress(some))

    def store(self, transaction: Transaction) -> Imported:
        """Record the new results, and correct the changed ones if that was asked for."""
        transaction.warnings += self._warnings
        fill_in_dates(transaction, self._days_for_undated)
        correct, exports = self._options.correct, self._edited_exports
        lineups = [*self._lineups, *(each for _id, row in exports if correct for each in row[4])]
        people = dict(zip(lineups, player_lookup.find_or_create(transaction, lineups), strict=True))
        rules_id = cache(lambda rules: store_rules(transaction.session, restore_rules(*rules)))
        day_of_import = today()

        def new_match(row: _Packed) -> NewMatch:
            _place, day, _scores, rules, lineups, final_state, source = row
            terms, lines, summary, _error = sheet_contents(*final_state)
            sides, columns = [people[lineup] for lineup in lineups], {"source": source}
            day = day or day_of_import
            return NewMatch(rules_id(rules), terms, day, sides, lines, columns, (), summary)

        changed = [
            (self._changed[position], row)
            for position, row in enumerate(self._unpacked() if self._changed else ())
            if position in self._changed
        ]
        corrections = self._changed if correct else {}
        if not self._options.dry_run:
            totals, rows = TotalsUpdate(), enumerate(self._unpacked())
            for some in batches(row for position, row in rows if position not in corrections):
                store_matches(transaction, list(map(new_match, some)), totals)
                self._report(len(some))
            totals.write(transaction.session)
        if correct:
            for match, row in changed + exports:
                rewrite_match(transaction, match, new_match(row), Place(*row[0]))
        else:
            transaction.warnings += _change_warnings(changed, exports)
        transaction.warnings += self._undated_warnings()
        transaction.warnings += future_date_warnings(*self._new_days)
        return Imported(
            added=self._new - len(corrections),
            skipped=self._known - correct * len(exports),
            corrected=correct * len(changed + exports),
            unchecked=self._failed,
            skipped_rows=tuple(self._skipped),
        )

    def _undated_warnings(self) -> Iterator[Notice]:
        if self._undated:
            message = ngettext(
                "{count} result has no date, and counts as played today.",
                "{count} results have no date, and count as played today.",
                self._undated,
            )
            hint = Hint(_("For another day"), HintAction.RETRY, date=None)
            yield Notice(message.format(count=self._undated), hint)

    def _report(self, rows: int) -> None:
        """Report progress. Each row takes two steps, since it is checked and then stored."""
        self._steps += rows
        if self._results.progress and self._steps % _REPORT_EVERY < rows:
            self._results.progress(self._steps, 2 * self._results.height)


def _check(checker: RowChecker, row: ResultRow) -> CheckedRow | Refusal:
    try:
        return checker.check(row)
    except Refusal as refusal:
        return refusal


def _is_repeat(other_tabs: OtherTabs, row: ResultRow, result: CheckedRow) -> bool:
    tab = row.place.tab
    return bool(tab and row.on and other_tabs.is_repeat(tab, result.fingerprints.stored[0]))


def _packed(row: ResultRow, result: CheckedRow) -> _Packed:
    rules, day, lineups, final_state, scores, fingerprints, _failed_check = result
    place = row.place.row, row.place.tab
    return place, day, scores, rules, lineups, final_state, " ".join(fingerprints.stored)


def _change_warnings(
    changed: Sequence[tuple[int, _Packed]], exports: Sequence[tuple[int, _Packed]]
) -> Iterator[str]:
    for match, row in changed[:_CHANGES_NAMED]:
        yield changed_row_warning(Place(*row[0]), match)
    for match, row in exports[:_CHANGES_NAMED]:
        message = _("{row} has the key of match {id} but differs from it. The match was kept.")
        yield message.format(row=Place(*row[0]), id=match)
    if count := len(changed) + len(exports):
        message = ngettext(
            "{count} row seems to have changed.", "{count} rows seem to have changed.", count
        )
        yield Notice(message.format(count=count), how_to_correct())
