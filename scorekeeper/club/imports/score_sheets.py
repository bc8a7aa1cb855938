"""Importing score sheets: each opens a match, or carries on the one that it opened before."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import eq
from typing import NamedTuple

from sqlmodel import col, select

from engine.match import Terms
from scorekeeper.club.imports.duplicates import (
    Marks,
    date_the_undated,
    dated_marks,
    digest,
    side_key,
)
from scorekeeper.club.imports.result_list import keeping_slips, warn_of_deleted
from scorekeeper.club.imports.row_errors import RowErrors
from scorekeeper.club.imports.score_sheet_rounds import (
    Reading,
    ReadRound,
    best_reading,
    round_totals,
)
from scorekeeper.club.records.imports import (
    Imported,
    ImportOptions,
    RoundRow,
    ScoreSheet,
    SheetNumbers,
)
from scorekeeper.club.records.matches import Match
from scorekeeper.club.sheets import player_lookup
from scorekeeper.club.sheets.create import NewMatch, agreed_terms, store_matches, store_rules
from scorekeeper.club.sheets.loading import load_sheet, load_sheets
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict, Refusal, Unreadable, quoted
from scorekeeper.games.interface import Claim, Game
from scorekeeper.games.rule_sets import DEFAULT_RULES, RuleSet, load_rules
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.dates import today
from scorekeeper.notation.names import Lineup, read_lineup
from scorekeeper.store.tables import MatchRow

_CELLS_TRIED = 20


class _Plan(NamedTuple):
    """``earlier`` is the sheet's match if the club has it, and ``known`` counts its old rounds."""

    lineups: Sequence[Lineup]
    marks: Marks
    reading: Reading
    doubt: Refusal | None
    earlier: Sheet | None = None
    known: int = 0

    @property
    def new_rounds(self) -> list[ReadRound]:
        return [] if self.earlier and self.earlier.row.void else self.reading.rounds[self.known :]


class SheetImport:
    def __init__(self, transaction: Transaction, options: ImportOptions) -> None:
        self._transaction = transaction
        self._options = options
        self._rules: RuleSet = load_rules(options.rules or DEFAULT_RULES)
        self._terms: Terms = agreed_terms(self._rules.game.terms, options.target, None)
        self._problems = RowErrors()
        self._claimed: set[int] = set()

    def run(self, sheets: Sequence[ScoreSheet]) -> Imported:
        plans: list[tuple[ScoreSheet, _Plan]] = []
        for sheet in sheets:
            with self._problems.noting(sheet.header):
                plans.append((sheet, self._plan(self._without_remarks(sheet))))
        for _sheet, plan in plans:
            self._note_faults(plan)
        self._problems.refuse()
        if doubt := next((plan.doubt for _sheet, plan in plans if plan.doubt), None):
            raise doubt
        new = [each for _sheet, plan in plans for each in plan.new_rounds]
        old = [plan for _sheet, plan in plans if plan.earlier]
        continued = sum(bool(plan.new_rounds) for plan in old)
        date_the_undated(self._transaction, self._claimed, self._options.on)
        matches = [self._store(sheet, plan) for sheet, plan in plans]
        return Imported(
            added=len(plans) - len(old),
            skipped=len(old) - continued,
            continued=continued,
            rounds=len(new),
            unchecked=sum(each.line.unchecked for each in new),
            matches=tuple(filter(None, matches)),
        )

    def _without_remarks(self, sheet: ScoreSheet) -> ScoreSheet:
        """Not every headed column is a side's: some hold remarks, and some nothing at all."""
        game, columns = self._rules.game, range(len(sheet.names))
        texts = [
            [row.cells[column] for row in sheet.rows if row.cells[column]] for column in columns
        ]
        # Where the table has room for it, a column of garbled numbers is still somebody's.
        has_room = _seats(game, len(columns))
        kept = [
            column
            for column in columns
            if not _is_prose(texts[column], game)
            or (has_room and any(cell[0].isdecimal() for cell in texts[column]))
        ]
        if not any(texts[column] for column in kept):
            raise Unreadable(
                _("There are no scores under {names}.").format(
                    names=all_of(map(quoted, sheet.names))
                ),
                _("A list of results has the headings Date, Side 1, Side 2, Score 1 and Score 2."),
            )
        if not _seats(game, len(kept)):
            kept = [column for column in kept if texts[column]]
        if not _seats(game, len(kept)):
            return sheet
        self._transaction.warnings.extend(
            _("The column {name} holds no scores, and was left out.").format(name=quoted(name))
            for column, name in enumerate(sheet.names)
            if column not in kept
        )
        return _with_columns(sheet, kept)

    def _plan(self, sheet: ScoreSheet) -> _Plan:
        lineups = [read_lineup(name) for name in sheet.names]
        player_lookup.refuse_repeats(lineups)
        sides = digest("|".join(sorted(map(side_key, lineups))))
        marks = dated_marks(f"sheet:{sides}", sheet.on, self._options.on)
        earlier = self._imported_before(f"sheet:{sides}", marks)
        sequels = [plan for each in earlier for plan in self._sequels(sheet, lineups, marks, each)]
        if sequels:
            plan = max(sequels, key=lambda each: each.known)
            self._claimed.update([plan.earlier.id] if plan.earlier else [])
            return plan
        try:
            self._rules.game.check_sides(lineups)
        except Refusal as refusal:
            raise refusal.followed_by(_("For another game, give --rules.")) from None
        reading, doubt = best_reading(
            sheet, lineups, self._rules.game, self._terms, self._options.totals
        )
        self._warn_of_lookalikes(reading, earlier)
        return _Plan(lineups, marks, reading, doubt)

    def _imported_before(self, prefix: str, marks: Marks) -> list[Sheet]:
        query = select(MatchRow.id, MatchRow.source).where(col(MatchRow.source).startswith(prefix))
        ids = [
            match
            for match, source in self._transaction.session.exec(query.order_by(col(MatchRow.id)))
            if match not in self._claimed and set(marks.sought) & set((source or "").split())
        ]
        return list(load_sheets(self._transaction.session, ids))

    def _sequels(
        self, sheet: ScoreSheet, lineups: list[Lineup], marks: Marks, earlier: Sheet
    ) -> Iterator[_Plan]:
        """Plans under which the sheet tells the same story as this match, as far as both go."""
        source = _Source.of(earlier)
        keys = [digest(side_key(lineup)) for lineup in lineups]
        columns = [keys.index(key) for key in source.sides]
        sheet, lineups = _with_columns(sheet, columns), [lineups[column] for column in columns]
        for totals in (self._options.totals, source.totals):
            reading, doubt = best_reading(
                sheet, lineups, earlier.rules.game, earlier.state.terms, totals
            )
            if known := _known_rounds(reading, earlier, source):
                # From the second round on the readings differ, so the record settles any doubt.
                yield _Plan(lineups, marks, reading, doubt if known < 2 else None, earlier, known)

    def _warn_of_lookalikes(self, reading: Reading, earlier: Sequence[Sheet]) -> None:
        on_paper = [sorted(each.totals) for each in reading.rounds]
        for other in earlier:
            recorded = (sorted(round_totals(line)) for line in other.rounds)
            if not other.row.void and sum(map(eq, on_paper, recorded)) > len(on_paper) / 2:
                self._transaction.warnings.append(
                    _(
                        "This sheet differs little from match {id}. "
                        "If it corrects that one: xeri match delete {id}"
                    ).format(id=other.id)
                )
                return

    def _note_faults(self, plan: _Plan) -> None:
        settled = {each.place for each in plan.reading.rounds[: plan.known]}
        for place, refusal, is_slip in plan.reading.faults:
            if not is_slip:
                self._problems.add(place, refusal)
            elif place in settled or (plan.earlier and not plan.new_rounds):
                continue
            elif self._options.unchecked:
                self._transaction.warnings.append(f"{place}: {refusal.message}")
            else:
                self._problems.add(place, refusal, keeping_slips())

    def _store(self, paper: ScoreSheet, plan: _Plan) -> Match | None:
        transaction = self._transaction
        if plan.earlier and not plan.new_rounds:
            warn_of_deleted(transaction, [plan.earlier.id] if plan.earlier.row.void else [])
            return None
        if plan.reading.is_running:
            transaction.news.append(_("The numbers were read as running totals."))
        sheet = plan.earlier or self._open(paper, plan)
        transaction.match_id = sheet.id
        for place, line, warnings in plan.new_rounds:
            transaction.warnings.extend(f"{place}: {warning}" for warning in warnings)
            sheet.append(transaction, line)
        if sheet.replay.invalid or len(sheet.state.playing) != len(plan.lineups):
            raise Conflict(
                _("This sheet is match {id}, which can take no more of its rounds.").format(
                    id=sheet.id
                )
            )
        sheet.row.source = _Source.text(plan)
        sheet.update_cache(transaction.session)
        return snapshot(sheet)

    def _open(self, paper: ScoreSheet, plan: _Plan) -> Sheet:
        draft = NewMatch(
            store_rules(self._transaction.session, self._rules),
            self._terms,
            paper.on or self._options.on or today(),
            player_lookup.find_or_create(self._transaction, plan.lineups),
        )
        [match] = store_matches(self._transaction, [draft])
        return load_sheet(self._transaction.session, match)


class _Source(NamedTuple):
    """What a match keeps of the sheet that it came from, after the marks that find it."""

    sides: list[str]
    totals: SheetNumbers
    rounds: int
    mark: str

    @staticmethod
    def text(plan: _Plan) -> str:
        rounds = [each.totals for each in plan.reading.rounds]
        marks = (plan.earlier.row.source or "").split()[:-1] if plan.earlier else plan.marks.kept
        sides = ",".join(digest(side_key(lineup)) for lineup in plan.lineups)
        story = f"{sides}/{plan.reading.is_running:d}/{len(rounds)}/{_rounds_mark(rounds)}"
        return " ".join([*marks, story])

    @classmethod
    def of(cls, sheet: Sheet) -> "_Source":
        sides, running, rounds, mark = (sheet.row.source or "").split()[-1].split("/")
        return cls(sides.split(","), "running" if running == "1" else "round", int(rounds), mark)


def _known_rounds(reading: Reading, earlier: Sheet, source: _Source) -> int:
    """How many of the sheet's rounds the match has already; none if it is another match."""
    on_paper = [each.totals for each in reading.rounds]
    recorded = [round_totals(line) for line in earlier.rounds]
    as_imported = _rounds_mark(on_paper[: source.rounds]) == source.mark
    if as_imported and source.rounds in (len(on_paper), len(recorded)):
        return source.rounds  # Whatever was corrected here since then stands.
    if all(map(eq, on_paper, recorded)):
        is_whole = len(on_paper) >= len(recorded) or all(each.is_slip for each in reading.faults)
        return min(len(on_paper), len(recorded)) if is_whole else 0
    if as_imported:
        raise Conflict(
            _(
                "This sheet is match {id}, but its later rounds differ from those recorded. "
                "Compare them: xeri show {id}"
            ).format(id=earlier.id)
        )
    return 0


def _rounds_mark(rounds: Sequence[Sequence[int]]) -> str:
    return digest("|".join(",".join(map(str, totals)) for totals in rounds))


def _with_columns(sheet: ScoreSheet, columns: Sequence[int]) -> ScoreSheet:
    def narrowed(row: RoundRow) -> RoundRow:
        return row._replace(cells=[row.cells[column] for column in columns])

    return sheet._replace(
        names=[sheet.names[column] for column in columns],
        rows=[row for row in map(narrowed, sheet.rows) if any(row.cells)],
        foot=sheet.foot and narrowed(sheet.foot),
    )


def _seats(game: Game, sides: int) -> bool:
    with suppress(Refusal):
        game.check_sides([(str(side),) for side in range(sides)])
        return True
    return False


def _is_prose(cells: Sequence[str], game: Game) -> bool:
    return bool(cells) and not any(_is_entry(cell, game) for cell in cells[:_CELLS_TRIED])


def _is_entry(cell: str, game: Game) -> bool:
    try:
        game.score(Claim(["1", "2"], {0: cell[:200]}))
    except Refusal as refusal:
        return not isinstance(refusal, Unreadable) or cell in "-–—"
    return True
