"""Results and score sheets from spreadsheets, and the finished matches for one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from sqlalchemy import func
from sqlmodel import Session, col, select

from scorekeeper.club.imports.duplicates import export_keys
from scorekeeper.club.imports.result_list import ListImport
from scorekeeper.club.imports.score_sheets import SheetImport
from scorekeeper.club.records.imports import (
    Finished,
    Imported,
    ImportOptions,
    Listing,
    ResultList,
    ScoreSheet,
)
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.matches import OPEN, Status
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.club.transaction import Transaction, UseCases
from scorekeeper.games.rule_sets import load_rules
from scorekeeper.notation.rule_files import preset_names
from scorekeeper.store.tables import MatchRow, RulesRow, SideRow


class Imports(UseCases):
    """An import is all or nothing, and its refusal lists every bad row under ``rows``."""

    def results(self, name: str, results: ResultList, options: ImportOptions) -> Imported:
        return self._import(
            name, options, lambda transaction: ListImport(transaction, results, options).run()
        )

    def sheets(self, name: str, sheets: Sequence[ScoreSheet], options: ImportOptions) -> Imported:
        return self._import(
            name, options, lambda transaction: SheetImport(transaction, options).run(sheets)
        )

    @contextmanager
    def listing(self, tournament: str | None = None) -> Iterator[Listing]:
        """The finished matches of the club or of one tournament, as they stood at one moment."""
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
            yield Listing(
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
        with self._transaction(
            Action.IMPORT, name, **shown, unchecked=options.unchecked
        ) as transaction:
            done = replace(run(transaction), dry_run=options.dry_run, notices=transaction.notices())
            if options.dry_run:
                done = replace(done, matches=())
                transaction.dry_run()
        return done


def _finished(session: Session, ids: Sequence[int]) -> Iterator[Finished]:
    keys = dict(export_keys(session))
    for sheet in load_sheets(session, ids):
        rules = sheet.rules
        is_preset = rules.definition == _preset_definition(rules.name)
        yield Finished(snapshot(sheet), keys[sheet.id], "" if is_preset else rules.definition)


@cache
def _preset_definition(name: str) -> str | None:
    return load_rules(name).definition if name in preset_names() else None
