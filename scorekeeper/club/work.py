"""One use case's transaction, with its line in the log and its notices."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from sqlmodel import Session

from scorekeeper.club.results import Notices
from scorekeeper.notation.spelling import printable
from scorekeeper.store.database import Database
from scorekeeper.store.tables import ChangeRow


class Work:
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
    def log_together(session: Session, works: Iterable["Work"]) -> None:
        """With one trip to the database, where each on its own would make one."""
        for work in works:
            work._change = work._new_change()
        session.flush()

    def _new_change(self) -> ChangeRow:
        change = ChangeRow(
            at=datetime.now(UTC), action=self.action, typed=self.typed, match_id=self.match_id
        )
        self.session.add(change)
        return change

    def notices(self) -> Notices:
        return Notices(tuple(self.news), tuple(dict.fromkeys(self.warnings)), tuple(self.upcoming))


class Desk:
    """A family of use cases on one database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @contextmanager
    def _changing(self, action: str, *words: object, **options: object) -> Iterator[Work]:
        with self._database.writing() as session:
            yield Work(session, action, as_typed(*words, **options))


def as_typed(*words: object, **options: object) -> str:
    """A change as the log shows it: ``Maria: 26 | Nikos: 9 --unchecked``."""
    flags = [
        f"--{name.replace('_', '-')}" + ("" if value is True else f" {value}")
        for name, value in options.items()
        if value is not None and value is not False
    ]
    return printable(" ".join([" | ".join(map(str, words)), *flags]).strip())
