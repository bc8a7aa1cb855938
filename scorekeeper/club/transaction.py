"""One use case's transaction, with its line in the log and its notices."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import NoReturn, Self

from sqlmodel import Session

from scorekeeper.club.records.log import Action, Change
from scorekeeper.club.records.notices import Notices, as_notices
from scorekeeper.hints import as_flag
from scorekeeper.notation.spelling import printable
from scorekeeper.store import checkpoints, journal
from scorekeeper.store.database import Database
from scorekeeper.store.tables import ChangeRow, JournalRow

Seating = dict[int, tuple[int, set[int]]]
"""The id of the match at each table of a tournament, and the ids of its players."""


_author: ContextVar[str | None] = ContextVar("author", default=None)


@contextmanager
def authored_by(author: str | None) -> Iterator[None]:
    """Have the log name this author for every change made in the block."""
    token = _author.set(author)
    try:
        yield
    finally:
        _author.reset(token)


class _RollBack(Exception):
    pass


class Transaction:
    """A change being made. It collects the sentences that its caller will be told."""

    def __init__(self, session: Session, action: Action, typed: str) -> None:
        self.session = session
        self.action = action
        self.typed = typed
        self.author = _author.get()
        self.match_id: int | None = None
        self.news: list[str] = []
        self.warnings: list[str] = []
        self.upcoming: list[str] = []
        self.earlier_seating: Seating | None = None
        self.journal = journal.Journal()
        self._change: ChangeRow | None = None

    def log(self) -> int:
        """Return the id of this change. The first call logs it, so set ``match_id`` before it."""
        if self._change is None:
            self._change = self._new_change()
            self.session.flush()
        return self._change.id

    @staticmethod
    def log_together(session: Session, transactions: Iterable["Transaction"]) -> None:
        """Log several changes with one trip to the database."""
        for transaction in transactions:
            transaction._change = transaction._new_change()
        session.flush()

    @contextmanager
    def journaling(self) -> Iterator[Self]:
        """Keep the earlier values of what the block alters, and store them with the change."""
        journal.start_recording(self.session, self.journal)
        yield self
        journal.finish_recording(self.session)
        checkpoints.drop_for_new_dates(self.session, self.journal)
        if self._change and (body := self.journal.as_json()):
            self.session.add(JournalRow(change_id=self._change.id, body=body))

    def start_again(self) -> None:
        """Forget what was noted so far, after the session has rolled back to a savepoint."""
        for noted in (self.journal, self.news, self.warnings, self.upcoming):
            noted.clear()

    def dry_run(self) -> NoReturn:
        """Roll everything back. The use case goes on after its ``with`` block."""
        raise _RollBack

    def notices(self) -> Notices:
        return Notices(*map(as_notices, (self.news, dict.fromkeys(self.warnings), self.upcoming)))

    def _new_change(self) -> ChangeRow:
        change = ChangeRow(
            at=datetime.now(UTC),
            action=self.action,
            typed=self.typed,
            match_id=self.match_id,
            author=self.author,
            journaled=True,
        )
        self.session.add(change)
        return change


class UseCases:
    """The base of each group of use cases, such as ``club.matches``."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @contextmanager
    def _transaction(
        self, action: Action, /, *words: object, **options: object
    ) -> Iterator[Transaction]:
        """Begin a change. ``words`` and ``options`` are its arguments, for the log."""
        with (
            suppress(_RollBack),
            self._database.writing() as session,
            Transaction(session, action, as_typed(*words, **options)).journaling() as transaction,
        ):
            yield transaction


def as_change(row: ChangeRow) -> Change:
    return Change(row.id, row.at, row.action, row.typed, row.match_id, row.undone, row.author)


def as_typed(*words: object, **options: object) -> str:
    """Write arguments as the log stores them: ``Maria: 26 | Nikos: 9 --unchecked``."""
    flags = [
        as_flag(name) + ("" if value is True else f" {value}")
        for name, value in options.items()
        if value is not None and value is not False
    ]
    return printable(" ".join([" | ".join(map(str, words)), *flags]).strip())
