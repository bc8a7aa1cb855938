"""One use case's transaction, with its line in the log and its notices."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from sqlmodel import Session

from scorekeeper.club.records.notices import Notices, as_notices
from scorekeeper.notation.spelling import printable
from scorekeeper.store.database import Database
from scorekeeper.store.tables import ChangeRow


class Transaction:
    def __init__(self, session: Session, action: str, typed: str) -> None:
        self.session = session
        self.action = action
        self.typed = typed
        self.match_id: int | None = None
        self.news: list[str] = []
        self.warnings: list[str] = []
        self.upcoming: list[str] = []
        self._change: ChangeRow | None = None

    def log(self) -> int:
        """The id of this change. The first call logs it, so set ``match_id`` before that."""
        if self._change is None:
            self._change = self._new_change()
            self.session.flush()
        return self._change.id

    @staticmethod
    def log_together(session: Session, transactions: Iterable["Transaction"]) -> None:
        """With one trip to the database, where each on its own would make one."""
        for transaction in transactions:
            transaction._change = transaction._new_change()
        session.flush()

    def _new_change(self) -> ChangeRow:
        change = ChangeRow(
            at=datetime.now(UTC), action=self.action, typed=self.typed, match_id=self.match_id
        )
        self.session.add(change)
        return change

    def notices(self) -> Notices:
        return Notices(*map(as_notices, (self.news, dict.fromkeys(self.warnings), self.upcoming)))


class UseCases:
    """A family of use cases on one database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @contextmanager
    def _change_as(self, action: str, *words: object, **options: object) -> Iterator[Transaction]:
        with self._database.writing() as session:
            yield Transaction(session, action, as_typed(*words, **options))


def as_typed(*words: object, **options: object) -> str:
    """A change as the log shows it: ``Maria: 26 | Nikos: 9 --unchecked``."""
    flags = [
        f"--{name.replace('_', '-')}" + ("" if value is True else f" {value}")
        for name, value in options.items()
        if value is not None and value is not False
    ]
    return printable(" ".join([" | ".join(map(str, words)), *flags]).strip())
