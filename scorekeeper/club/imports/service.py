"""Imports results and score sheets, and lists the finished matches for a spreadsheet."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from sqlalchemy import func
from sqlmodel import Session, col, select

from scorekeeper.club.imports.duplicates import export_keys
from scorekeeper.club.imports.result_list import CheckedList
from scorekeeper.club.imports.score_sheets import SheetImport
from scorekeeper.club.imports.skipped_rows import skipped_row_warnings
from scorekeeper.club.records.imports import (
    FinishedMatch,
    FinishedMatches,
    Imported,
    ImportOptions,
    ResultList,
    ScoreSheet,
)
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.matches import OPEN, Status
from scorekeeper.club.sheets import player_lookup
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.club.transaction import Transaction, UseCases
from scorekeeper.games.rule_sets import rules_by_name
from scorekeeper.notation.rule_files import preset_names
from scorekeeper.store.tables import ChangeRow, MatchRow, RulesRow, SideRow


class Imports(UseCases):
    """An import is all or nothing, and its refusal lists every bad row under ``rows``."""

    def results(self, name: str, results: ResultList, options: ImportOptions) -> Imported:
        """Record a list's new results. Other writers can go on while its rows are checked."""
        with self._database.reading() as session:
            latest = _latest_change(session)
            checked = CheckedList(session, name, results, options)

        def store(transaction: Transaction) -> Imported:
            if _only_scores_since(transaction.session, latest):
                return checked.store(transaction)
            return CheckedList(transaction.session, name, results, options).store(transaction)

        return self._import(name, options, store)

    def sheets(self, name: str, sheets: Sequence[ScoreSheet], options: ImportOptions) -> Imported:
        """Record score sheets. Each opens a match, or continues the one that it opened before."""
        return self._import(
            name, options, lambda transaction: SheetImport(transaction, options).run(sheets)
        )

    def known_names(self) -> Callable[[str], bool]:
        """Return a function that says whether the club now has a player of some name."""
        with self._database.reading() as session:
            return player_lookup.known_names(session)

    @contextmanager
    def finished_matches(self, tournament: str | None = None) -> Iterator[FinishedMatches]:
        """Yield the finished matches of the club or of a tournament, as they are at one moment."""
        with self._database.reading() as session:
            chosen = []
            if tournament is not None:
                from scorekeeper.club.tournaments.loading import load_tournament

                chosen.append(
                    col(MatchRow.tournament_id) == load_tournament(session, tournament).row.id
                )
            finished = [*chosen, col(MatchRow.status) == Status.FINISHED]
            ids = session.exec(
                select(MatchRow.id).where(*finished).order_by(col(MatchRow.id))
            ).all()
            still_open = select(func.count()).where(*chosen, col(MatchRow.status).in_(OPEN))
            last_seat = select(func.max(SideRow.position)).join(MatchRow).where(*finished)
            games = select(RulesRow.family).join(MatchRow).where(*finished).distinct()
            yield FinishedMatches(
                _finished(session, ids),
                finished=len(ids),
                still_open=session.exec(still_open).one(),
                most_sides=(session.exec(last_seat).one() or 1) + 1,
                games=sorted(session.exec(games)),
            )

    def _import(
        self, name: str, options: ImportOptions, run: Callable[[Transaction], Imported]
    ) -> Imported:
        shown = {"rules": options.rules, "target": options.target, "date": options.on}
        flags = {"unchecked": options.unchecked, "correct": options.correct}
        with self._transaction(Action.IMPORT, name, **shown, **flags) as transaction:
            before = _latest_change(transaction.session)
            done = run(transaction)
            transaction.warnings[:0] = skipped_row_warnings(done.skipped_rows)
            done = replace(done, notices=transaction.notices())
            if options.dry_run:
                done = replace(done, dry_run=True, matches=())
                transaction.dry_run()
            after = _latest_change(transaction.session)
            return replace(done, change=after if after > before else None)
        return done


def _latest_change(session: Session) -> int:
    return session.exec(select(func.max(ChangeRow.id))).one() or 0


def _only_scores_since(session: Session, change: int) -> bool:
    """Return whether all that happened since a change could as well have come after an import."""
    harmless = (Action.NEW_MATCH, Action.ROUND, Action.RESULT, Action.ADJUST)
    later = select(ChangeRow.id).where(
        ChangeRow.id > change, col(ChangeRow.action).not_in(harmless)
    )
    return session.exec(later.limit(1)).first() is None


def _finished(session: Session, ids: Sequence[int]) -> Iterator[FinishedMatch]:
    keys = dict(export_keys(session))
    for sheet in load_sheets(session, ids):
        rules = sheet.rules
        is_preset = rules.definition == _preset_definition(rules.name)
        yield FinishedMatch(snapshot(sheet), keys[sheet.id], "" if is_preset else rules.definition)


@cache
def _preset_definition(name: str) -> str | None:
    return rules_by_name(name).definition if name in preset_names() else None
