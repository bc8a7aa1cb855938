"""Exporting a whole club, and importing one."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from sqlalchemy import func
from sqlmodel import Session, select

from scorekeeper.club.export import dump
from scorekeeper.club.export.compare_logs import effect_of
from scorekeeper.club.export.load import ExportLoader
from scorekeeper.club.export.schema_v2 import Source
from scorekeeper.club.records.export import Effect, Imported
from scorekeeper.club.records.log import Action
from scorekeeper.club.transaction import Transaction, UseCases
from scorekeeper.errors import Conflict
from scorekeeper.i18n import _
from scorekeeper.store import copies
from scorekeeper.store.tables import (
    ChangeRow,
    LineRow,
    MatchRow,
    PlayerRow,
    ReceiptRow,
    TokenRow,
    TournamentRow,
    table_of,
)


class _Sizes(NamedTuple):
    players: int
    matches: int
    tournaments: int
    lines: int
    undos: int
    """Only an undo ever deletes records."""


class Export(UseCases):
    @contextmanager
    def records(self) -> Iterator[dict[str, dump.Records]]:
        """Each section's records, ready for JSON, all of one moment."""
        with self._database.reading() as session:
            yield dump.sections(session)

    def take_in(self, source: Source, *, name: str, dry_run: bool = False) -> Imported:
        """All or nothing. ``name`` is what the log calls the export, if it is merged."""
        with self._transaction(Action.IMPORT, name) as transaction:
            effect = effect_of(transaction.session, source)
            if effect is Effect.NOTHING:
                return Imported(effect, known_matches=sum(1 for _match in source("matches")))
            with copies.giving_own_ids(transaction.session.connection(), self._database.backend):
                imported = _take_in(transaction, source, effect)
                if dry_run:
                    transaction.dry_run()
            # Otherwise the club is now the export's exact twin, and its log must be too.
            if effect is Effect.MERGED and (imported.matches or imported.players):
                transaction.log()
        return imported


def _take_in(transaction: Transaction, source: Source, effect: Effect) -> Imported:
    before = _sizes(transaction.session)
    with _starting_afresh(transaction.session) if effect is Effect.UPDATED else nullcontext():
        intake = ExportLoader(transaction, source, merging=effect is Effect.MERGED)
        intake.run()
        after = _sizes(transaction.session)
        is_smaller = after.matches < before.matches or after.lines < before.lines
        if is_smaller and after.undos == before.undos:
            raise Conflict(_("This export is later than the club, yet lacks some of its records."))
    return Imported(
        effect,
        players=max(after.players - before.players, 0),
        matches=max(after.matches - before.matches, 0),
        tournaments=max(after.tournaments - before.tournaments, 0),
        known_matches=before.matches if effect is Effect.UPDATED else len(intake.known_matches),
        notices=transaction.notices(),
    )


@contextmanager
def _starting_afresh(session: Session) -> Iterator[None]:
    """Empty the club, and afterwards put back what no export holds."""
    connection = session.connection()
    unexported = (table_of(TokenRow), table_of(ReceiptRow))
    kept = {table: connection.execute(table.select()).all() for table in unexported}
    copies.delete_rows(connection)
    yield
    for table, rows in kept.items():
        for key in table.foreign_keys:  # An undo may have deleted what a row refers to.
            targets = {None, *connection.scalars(select(key.column))}
            rows = [row for row in rows if getattr(row, key.parent.name) in targets]
        if rows:
            connection.execute(table.insert(), [row._asdict() for row in rows])


def _sizes(session: Session) -> _Sizes:
    tables = (PlayerRow, MatchRow, TournamentRow, LineRow)
    counts = [select(func.count()).select_from(each) for each in tables]
    counts.append(select(func.count()).where(ChangeRow.action == Action.UNDO))
    return _Sizes(*(session.exec(each).one() for each in counts))
