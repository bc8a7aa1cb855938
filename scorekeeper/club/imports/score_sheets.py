"""Imports score sheets. Each opens a match, or continues the one that it opened before."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from sqlmodel import col, select

from scorekeeper.club.imports.changed_rows import how_to_correct
from scorekeeper.club.imports.duplicates import (
    Fingerprints,
    deleted_matches_warning,
    fill_in_dates,
    with_dates,
)
from scorekeeper.club.imports.row_errors import RowErrors, advice_on_failed_checks
from scorekeeper.club.imports.score_sheet_rounds import CheckedRounds, SheetRound, check_rounds
from scorekeeper.club.imports.sheet_sources import (
    SheetSource,
    count_known_rounds,
    is_similar,
    side_digests,
    sides_fingerprint,
)
from scorekeeper.club.records.imports import (
    Imported,
    ImportOptions,
    RoundRow,
    ScoreSheet,
    SheetNumbers,
    SkippedRow,
    SkipReason,
)
from scorekeeper.club.records.matches import Match
from scorekeeper.club.sheets import player_lookup
from scorekeeper.club.sheets.create import NewMatch, agreed_terms, store_matches, store_rules
from scorekeeper.club.sheets.loading import load_sheet, load_sheets
from scorekeeper.club.sheets.rules_lookup import rules_named_or_in_file
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict, Refusal
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notation.dates import future_date_warnings, today
from scorekeeper.notation.names import Lineup
from scorekeeper.notation.partners import PartnerReader
from scorekeeper.notices import Notice
from scorekeeper.store.tables import MatchRow


class _Plan(NamedTuple):
    """What importing one sheet will do."""

    source: ScoreSheet
    lineups: Sequence[Lineup]
    fingerprints: Fingerprints
    checked: CheckedRounds
    question: Refusal | None
    earlier: Sheet | None = None
    """The sheet's match, if the club has it."""
    known_rounds: int = 0
    is_correction: bool = False
    """Whether the sheet's rounds replace those of the earlier match."""

    @property
    def new_rounds(self) -> list[SheetRound]:
        is_deleted = self.earlier and self.earlier.row.void
        return [] if is_deleted else self.checked.rounds[self.known_rounds :]

    def skipped_rows(self) -> Iterator[SkippedRow]:
        yield from self.source.skipped
        if row := self.checked.totals_row:
            yield SkippedRow(row.place, SkipReason.TOTALS, ", ".join(row.cells))


class SheetImport:
    def __init__(self, transaction: Transaction, options: ImportOptions) -> None:
        self._transaction = transaction
        self._options = options
        self._rules = rules_named_or_in_file(transaction.session, options.rules)
        self._terms = agreed_terms(self._rules.game.terms, options.target, None)
        is_known = player_lookup.known_names(transaction.session)
        self._partners = PartnerReader(is_known, options.whole_names)
        self._errors = RowErrors()
        self._advice: Hint | str = ""
        self._claimed: set[int] = set()

    def run(self, sheets: Sequence[ScoreSheet]) -> Imported:
        plans: list[_Plan] = []
        for sheet in sheets:
            with self._errors.catching(sheet.header):
                plans.append(plan := self._plan(sheet))
                self._claimed.update([plan.earlier.id] if plan.earlier else [])
        for plan in plans:
            self._note_faults(plan)
        self._errors.raise_if_any(self._advice)
        if question := next((plan.question for plan in plans if plan.question), None):
            raise question
        self._transaction.warnings.extend(self._partners.warnings())
        new = [each for plan in plans for each in plan.new_rounds]
        old = {plan.earlier.id: plan for plan in plans if plan.earlier}
        longer = sum(bool(plan.new_rounds) and not plan.is_correction for plan in old.values())
        corrected = sum(plan.is_correction for plan in plans)
        days = {match: day for match, plan in old.items() if (day := self._given_day(plan.source))}
        fill_in_dates(self._transaction, days)
        matches = [self._store(plan) for plan in plans]
        return Imported(
            added=len(plans) - len(old),
            skipped=len(old) - longer - corrected,
            continued=longer,
            corrected=corrected,
            rounds=len(new),
            unchecked=sum(each.line.unchecked for each in new),
            matches=tuple(filter(None, matches)),
            skipped_rows=tuple(row for plan in plans for row in plan.skipped_rows()),
        )

    def _given_day(self, sheet: ScoreSheet) -> date | None:
        return self._options.on or sheet.default_day

    def _plan(self, sheet: ScoreSheet) -> _Plan:
        lineups = [self._partners.read(name) for name in sheet.names]
        player_lookup.refuse_repeats(lineups)
        sides = sides_fingerprint(lineups)
        fingerprints = with_dates(sides, sheet.on, self._given_day(sheet))
        earlier = self._imported_before(sides, fingerprints)
        continuations = [
            plan
            for match in earlier
            for plan in self._continuations(sheet, lineups, fingerprints, match)
        ]
        if continuations:
            return max(continuations, key=lambda plan: plan.known_rounds)
        try:
            self._rules.game.check_sides(lineups)
        except Refusal as refusal:
            hint = Hint(_("For another game"), HintAction.RETRY, rules=None)
            raise refusal.followed_by(hint) from None
        checked, question = check_rounds(
            sheet, lineups, self._rules.game, self._terms, self._options.totals
        )
        similar = next((match for match in earlier if is_similar(checked, match)), None)
        if similar and self._options.correct:
            plan = _plan_for_match(sheet, lineups, fingerprints, similar, self._options.totals)
            return plan._replace(is_correction=True)
        if similar:
            message = _("This sheet looks like match {id} with a change, and counts as another.")
            self._transaction.warnings.append(
                Notice(
                    message.format(id=similar.id),
                    how_to_correct(),
                    Hint(_("If it replaces that match"), HintAction.DELETE_MATCH, match=similar.id),
                )
            )
        return _Plan(sheet, lineups, fingerprints, checked, question)

    def _imported_before(self, sides: str, fingerprints: Fingerprints) -> list[Sheet]:
        query = select(MatchRow.id, MatchRow.source).where(col(MatchRow.source).startswith(sides))
        ids = [
            match
            for match, source in self._transaction.session.exec(query.order_by(col(MatchRow.id)))
            if match not in self._claimed and set(fingerprints.sought) & set((source or "").split())
        ]
        return list(load_sheets(self._transaction.session, ids))

    def _continuations(
        self, sheet: ScoreSheet, lineups: list[Lineup], fingerprints: Fingerprints, earlier: Sheet
    ) -> Iterator[_Plan]:
        """Yield the plans under which the sheet agrees with this match, as far as both go."""
        for totals in (self._options.totals, SheetSource.of_match(earlier).totals):
            plan = _plan_for_match(sheet, lineups, fingerprints, earlier, totals)
            if known := count_known_rounds(plan.checked, earlier):
                # Scores and running totals differ from round 2 on, so the match tells which it is.
                question = plan.question if known < 2 else None
                yield plan._replace(question=question, known_rounds=known)

    def _note_faults(self, plan: _Plan) -> None:
        rounds, faults = plan.checked.rounds, plan.checked.faults
        recorded = {each.place for each in rounds[: plan.known_rounds]}
        for place, refusal, is_failed_check in faults:
            if not is_failed_check:
                self._errors.add(place, refusal)
            elif place in recorded or (plan.earlier and not plan.new_rounds):
                continue
            elif self._options.unchecked:
                self._transaction.warnings.append(Notice(f"{place}:", refusal.text))
            else:
                self._errors.add(place, refusal)
                all_fail = all(each.line.unchecked for each in rounds)
                self._advice = advice_on_failed_checks(plan.source.is_guess and all_fail)

    def _store(self, plan: _Plan) -> Match | None:
        transaction = self._transaction
        if plan.earlier and not plan.new_rounds:
            if plan.earlier.row.void:
                warning = deleted_matches_warning(transaction.session, [plan.earlier.id])
                transaction.warnings.append(warning)
            return None
        if plan.checked.is_running:
            transaction.news.append(_("The numbers were read as running totals."))
        sheet = plan.earlier or self._open_match(plan)
        transaction.match_id = sheet.id
        for old in sheet.round_lines if plan.is_correction else ():
            sheet.remove(transaction, old)
        for place, line, warnings in plan.new_rounds:
            transaction.warnings.extend(Notice(f"{place}:", warning) for warning in warnings)
            sheet.append(transaction, line)
        if sheet.replay.invalid or len(sheet.state.playing) != len(plan.lineups):
            message = _("This sheet is match {id}, which can take no more of its rounds.")
            raise Conflict(message.format(id=sheet.id))
        fingerprints = (sheet.row.source or "").split()[:-1] or plan.fingerprints.stored
        source = SheetSource.of_file(plan.lineups, plan.checked)
        sheet.row.source = " ".join([*fingerprints, str(source)])
        sheet.update_cache(transaction.session)
        return snapshot(sheet)

    def _open_match(self, plan: _Plan) -> Sheet:
        day = plan.source.on or self._given_day(plan.source) or today()
        self._transaction.warnings += future_date_warnings(day)
        new = NewMatch(
            store_rules(self._transaction.session, self._rules),
            self._terms,
            day,
            player_lookup.find_or_create(self._transaction, plan.lineups),
        )
        [match] = store_matches(self._transaction, [new])
        return load_sheet(self._transaction.session, match)


def _plan_for_match(
    sheet: ScoreSheet,
    lineups: Sequence[Lineup],
    fingerprints: Fingerprints,
    earlier: Sheet,
    totals: SheetNumbers | None,
) -> _Plan:
    """Check the sheet under an earlier match's rules, with its columns in that match's order."""
    digests = side_digests(lineups)
    columns = [digests.index(side) for side in SheetSource.of_match(earlier).sides]

    def reordered(row: RoundRow) -> RoundRow:
        return row._replace(cells=[row.cells[column] for column in columns])

    sheet = sheet._replace(
        rows=list(map(reordered, sheet.rows)), totals=sheet.totals and reordered(sheet.totals)
    )
    lineups = [lineups[column] for column in columns]
    checked, question = check_rounds(
        sheet, lineups, earlier.rules.game, earlier.state.terms, totals
    )
    return _Plan(sheet, lineups, fingerprints, checked, question, earlier)
