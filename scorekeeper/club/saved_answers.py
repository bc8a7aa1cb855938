"""Makes any change safe to ask for twice, by keeping the answer that it gave the first time."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlmodel import Session, col, select

from scorekeeper.club.transaction import UseCases
from scorekeeper.store.tables import table_of
from scorekeeper.store.web_rows import SavedAnswerRow

KEPT_FOR = timedelta(days=2)

Answer = Mapping[str, Any]


class SavedAnswers(UseCases):
    def once(self, key: str, change: Callable[[], Answer], *, atomic: bool = True) -> Answer:
        """Make a change and return its answer, unless an answer was already saved under ``key``.

        The change and its answer are stored in one transaction, so a crash keeps both or neither.
        A change that reopens the database, as a restore does, cannot be ``atomic``.
        """
        with self._database.together() if atomic else nullcontext():
            with self._database.reading() as session:
                saved = select(SavedAnswerRow.answer).where(SavedAnswerRow.key == key)
                if (earlier := session.exec(saved).first()) is not None:
                    return earlier
            answer = change()
            with self._database.writing() as session:
                _save(session, key, answer)
            return answer


def _save(session: Session, key: str, answer: Answer) -> None:
    now, answers, connection = datetime.now(UTC), table_of(SavedAnswerRow), session.connection()
    connection.execute(answers.delete().where(col(SavedAnswerRow.at) < now - KEPT_FOR))
    connection.execute(answers.insert().values(key=key, at=now, answer=answer))
