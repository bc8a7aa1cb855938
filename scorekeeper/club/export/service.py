"""Exports a whole club, and imports one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import func
from sqlmodel import Session, select

from scorekeeper.club.export import dump
from scorekeeper.club.export.checked_matches import CheckedMatches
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
    TournamentRow,
    table_of,
)
from scorekeeper.store.web_rows import ReceiptRow, TokenRow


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
        """Yield each section's records as they are at one moment, ready to be written as JSON."""
        with self._database.reading() as session:
            yield dump.sections(session)

    def load(
        self,
        source: Source,
        *,
        name: str,
        dry_run: bool = False,
        report: Callable[[int], None] = lambda _matches: None,
    ) -> Imported:
        """Import all of an export's records, or none.

        ``name`` is what the log calls the export if it is merged. Raises ``Conflict`` if matches
        would count twice, and another ``Refusal`` for a faulty record. Other writers can go on
        while the matches are checked. ``report`` hears of each match twice: checked, and stored.
        """
        with self._database.reading() as session:
            if effect_of(session, source) is Effect.NOTHING:
                return _nothing_new(source)
        checked = CheckedMatches(source, report)
        with self._transaction(Action.IMPORT, name) as transaction:
            effect = effect_of(transaction.session, source)
            if effect is Effect.NOTHING:  # Someone else has imported it meanwhile.
                return _nothing_new(source)
            with copies.giving_own_ids(transaction.session.connection(), self._database.backend):
                imported = _load(transaction, source, checked, effect)
                if dry_run:
                    transaction.dry_run()
            # Unless it merged, the club is now an exact copy, so nothing is added to its log.
            if effect is Effect.MERGED and (imported.matches or imported.players):
                return replace(imported, change=transaction.log())
        return imported


def _nothing_new(source: Source) -> Imported:
    return Imported(Effect.NOTHING, known_matches=sum(1 for _match in source("matches")))


def _load(
    transaction: Transaction, source: Source, checked: CheckedMatches, effect: Effect
) -> Imported:
    before = _sizes(transaction.session)
    with _replacing_everything(transaction.session) if effect is Effect.UPDATED else nullcontext():
        loader = ExportLoader(transaction, source, checked, merging=effect is Effect.MERGED)
        loader.run()
        after = _sizes(transaction.session)
        is_smaller = after.matches < before.matches or after.lines < before.lines
        if is_smaller and after.undos == before.undos:
            raise Conflict(_("This export is later than the club, yet lacks some of its records."))
    return Imported(
        effect,
        players=max(after.players - before.players, 0),
        matches=max(after.matches - before.matches, 0),
        tournaments=max(after.tournaments - before.tournaments, 0),
        known_matches=before.matches if effect is Effect.UPDATED else len(loader.known_matches),
        notices=transaction.notices(),
    )


@contextmanager
def _replacing_everything(session: Session) -> Iterator[None]:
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
