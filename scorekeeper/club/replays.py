"""Goes through a game's results in order of date, resuming from the latest checkpoint.

A rating or a run of wins depends on every earlier result. So whoever replays several hundred
results stores where each player then stood, and the next reader goes on from there. A change to a
result drops the checkpoints from its day on, so the outcome is always that of a full replay.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import groupby
from math import isclose
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, func, select
from sqlmodel import Session, col

from scorekeeper.club.sheets.player_lookup import People
from scorekeeper.club.sheets.results import WAS_PLAYED, Result, Scope, between, results
from scorekeeper.notation.spelling import fold
from scorekeeper.store.bulk import insert_rows
from scorekeeper.store.cache_rows import CheckpointRow
from scorekeeper.store.database import Database
from scorekeeper.store.tables import ChangeRow, MatchRow, table_of

MATCHES_PER_CHECKPOINT = 400

Body = list[Any]
"""Where a player or a partnership stands, in the form that JSON takes."""
Bodies = dict[People, Body]

_TABLE = table_of(CheckpointRow)
_STORED = _TABLE.c


class Subject(NamedTuple):
    """Something that is worked out by a replay."""

    name: str
    advance: Callable[[Session, Mapping[People, Body], Sequence[Result]], Bodies]
    """Given where everyone stood and some more results, says where those who played now stand."""


class Replay:
    """One subject in one game, worked out up to the end of a day, or else up to now."""

    def __init__(
        self, session: Session, subject: Subject, scope: Scope, until: date | None = None
    ) -> None:
        self._session = session
        self._key = (subject.name, fold(scope.name))
        self._stored = [*_rows_of(*self._key), _STORED.day <= (until or date.max)]
        self.latest, resumed_after = self._read_latest()
        """Where everyone stands at the end."""
        self._steps: list[tuple[date, Bodies]] = []
        wanted = [scope.condition, WAS_PLAYED, *between(None, until)]
        wanted += [col(MatchRow.played_on) > resumed_after] if resumed_after else []
        for stretch in _stretches(results(session, *wanted)):
            self._steps.append((stretch[-1].day, subject.advance(session, self.latest, stretch)))
            self.latest |= self._steps[-1][1]
        # The last stretch is not stored, since its day may get more results.
        if len(self._steps) > 1:
            session.info.setdefault("unsaved", []).append(self)

    def steps_of(self, people: People, since: date | None) -> list[Body]:
        """Return someone's body after each stretch in which they played, from this day on."""
        theirs = (_STORED.first_id == people[0], _STORED.second_id == people[-1])
        query = select(_STORED.body).where(
            *self._stored, *theirs, _STORED.day >= (since or date.min)
        )
        earlier = self._session.scalars(query.order_by(_STORED.day))
        return [*earlier, *(bodies[people] for _day, bodies in self._steps if people in bodies)]

    def save(self, session: Session) -> None:
        rows = [
            (*self._key, people[0], people[-1], day, body)
            for day, bodies in self._steps[:-1]
            for people, body in bodies.items()
        ]
        # Another reader may have stored the same meanwhile.
        again = (*_rows_of(*self._key), _STORED.day >= self._steps[0][0])
        session.connection().execute(delete(_TABLE).where(*again))
        insert_rows(session.connection(), _TABLE, _STORED.keys(), rows)

    def _read_latest(self) -> tuple[Bodies, date | None]:
        who = (_STORED.first_id, _STORED.second_id)
        last = select(*who, func.max(_STORED.day).label("day")).where(*self._stored).group_by(*who)
        same = [_STORED[column.name] == column for column in last.subquery().c]
        query = select(*who, _STORED.day, _STORED.body).where(*_rows_of(*self._key), *same)
        rows = self._session.connection().execute(query).all()
        bodies = {_people(first, second): body for first, second, _day, body in rows}
        return bodies, max((row.day for row in rows), default=None)


@contextmanager
def reading_with_checkpoints(database: Database) -> Iterator[Session]:
    """Read the club, and then store the new checkpoints if nobody has written or is writing."""
    with database.reading() as session:
        yield session
        if "unsaved" not in session.info:
            return
        seen = _latest_change(session)

    def save(writer: Session) -> None:
        if _latest_change(writer) == seen:
            for replay in session.info["unsaved"]:
                replay.save(writer)

    database.write_if_free(save)


def stored_replays(session: Session) -> Sequence[tuple[str, str]]:
    """Return the name of each subject that has checkpoints, with the name of their rules."""
    pairs = select(_STORED.subject, _STORED.rules).distinct()
    return sorted((subject, rules) for subject, rules in session.execute(pairs))


def first_wrong_day(session: Session, subject: Subject, rules: str) -> date | None:
    """Replay a subject from the start, and return the first checkpoint that differs, if any."""
    ours, scope = _rows_of(subject.name, rules), Scope.stored(session, rules)
    latest: Bodies = {}
    later: list[ColumnElement[bool]] = []
    days: Iterable[date] = session.scalars(select(_STORED.day).where(*ours).distinct())
    for day in sorted(days):
        stretch = results(session, scope.condition, WAS_PLAYED, *later, *between(None, day))
        latest |= (right := subject.advance(session, latest, list(stretch)))
        # With the day alone, the query uses that index and does not read the subject's other rows.
        rows = session.execute(select(_TABLE).where(_STORED.day == day))
        stored = {_people(*row[2:4]): row.body for row in rows if row[:2] == (subject.name, rules)}
        if stored.keys() != right.keys() or not all(_agree(stored[k], right[k]) for k in right):
            return day
        later = [col(MatchRow.played_on) > day]
    return None


def _stretches(found: Iterable[Result]) -> Iterator[list[Result]]:
    """Split results into stretches of whole days, each long enough to be worth a checkpoint."""
    stretch: list[Result] = []
    for _day, its_results in groupby(found, attrgetter("day")):
        if len(stretch) >= MATCHES_PER_CHECKPOINT:
            yield stretch
            stretch = []
        stretch += its_results
    if stretch:
        yield stretch


def _agree(stored: object, right: object) -> bool:
    """Compare two bodies. The last digits of a float may differ between machines."""
    if stored == right:
        return True
    if isinstance(stored, list) and isinstance(right, list):
        return len(stored) == len(right) and all(map(_agree, stored, right))
    return isinstance(stored, float) and isinstance(right, float) and isclose(stored, right)


def _rows_of(subject: str, rules: str) -> list[ColumnElement[bool]]:
    return [_STORED.subject == subject, _STORED.rules == rules]


def _people(first: int, second: int) -> People:
    return (first,) if first == second else (first, second)


def _latest_change(session: Session) -> object:
    latest = select(col(ChangeRow.id), col(ChangeRow.at)).order_by(col(ChangeRow.id).desc())
    return session.execute(latest.limit(1)).first()
