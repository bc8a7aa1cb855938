"""Telling whether the club already has a result.

A match answers to several marks: those it was imported under, which outlast corrections and
renamings; its sides, scores and day as they are now; and the key that our exports give it.
Marks are stored in ``MatchRow.source``, so the way they are made can never change.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from datetime import UTC, date, datetime
from functools import cache
from hashlib import blake2b
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import func
from sqlmodel import Session, col, select

from scorekeeper.club.records.matches import Status
from scorekeeper.club.transaction import Transaction
from scorekeeper.i18n import ngettext
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import ChangeRow, LineRow, MatchRow, PlayerRow, SideRow, table_of

_EXPORT_KEY = re.compile("k[0-9a-f]{20}")


class Marks(NamedTuple):
    kept: list[str]
    sought: list[str]


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=10).hexdigest()


def side_key(names: Iterable[str]) -> str:
    return "+".join(sorted(map(fold, names)))


def score_mark(scores: Iterable[tuple[str, int]]) -> str:
    """From each side's key and total, in any order."""
    return digest("|".join([f"{side}:{total}" for side, total in sorted(scores)]))


def dated_marks(mark: str, in_file: date | None, given: date | None) -> Marks:
    """A file without dates is the same file with ``--date`` or without, but not with another."""
    if in_file:
        return Marks([f"{mark}@{in_file}"], [f"{mark}@{in_file}"])
    if given:
        return Marks([f"{mark}@{given}", f"{mark}@given"], [f"{mark}@{given}", f"{mark}@none"])
    return Marks([f"{mark}@none"], [f"{mark}@none", f"{mark}@given"])


def date_the_undated(transaction: Transaction, matches: Container[int], day: date | None) -> None:
    """Those of these matches that were imported without a date take the one now given."""
    if day is None:
        return
    undated = select(MatchRow).where(col(MatchRow.source).contains("@none"))
    rows = [row for row in transaction.session.exec(undated) if row.id in matches]
    for row in rows:
        before, _none, after = (row.source or "").partition("@none")
        *earlier, mark = before.split()
        row.source = " ".join([*earlier, *dated_marks(mark, None, day).kept]) + after
        row.played_on = day
    if rows:
        transaction.log()
        message = ngettext(
            "{count} match now has its date.", "{count} matches now have their dates.", len(rows)
        )
        transaction.news.append(message.format(count=len(rows)))


def export_key(match: int, first_entered: datetime) -> str:
    """Return the key that a match has in a CSV or XLSX export. This formula never changes.

    An id alone recurs in another club, but never with the same time of its first entry.
    """
    return f"k{digest(f'{match}@{_in_utc(first_entered)}')}"


def export_keys(session: Session) -> Iterator[tuple[int, str]]:
    """Yield the id and the export key of each match that has any line."""
    firsts = (
        select(LineRow.match_id, func.min(LineRow.added_by).label("change"))
        .group_by(col(LineRow.match_id))
        .subquery()
    )
    query = select(firsts.c.match_id, ChangeRow.at).join_from(
        firsts, ChangeRow, col(ChangeRow.id) == firsts.c.change
    )
    for match, at in session.connection().execute(query):
        yield match, export_key(match, at)


def is_export_key(text: str) -> bool:
    """Anyone's file may have a column called Key, with numbers that another file uses too."""
    return _EXPORT_KEY.fullmatch(text) is not None


def _in_utc(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


class KnownResults:
    """Each match answers for one row, so that a second, identical row is a second match."""

    def __init__(self, session: Session) -> None:
        # Each index reads every match, so it is built only if some row gets as far as asking it.
        self._index = cache(lambda marks_of: _by_mark(marks_of(session)))
        self.claimed: set[int] = set()

    def claim(self, marks: Iterable[str]) -> bool:
        for mark in marks:
            for marks_of in (_stored_marks, export_keys if is_export_key(mark) else _present_marks):
                matches = self._index(marks_of).get(mark)
                while matches:
                    if (match := matches.pop()) not in self.claimed:
                        self.claimed.add(match)
                        return True
        return False


class OtherTabs:
    """A dated result that stands on a tab of everything and on a player's own is one match."""

    def __init__(self) -> None:
        self.repeats = 0
        self._tab: str | None = None
        self._earlier, self._here = Counter[str](), Counter[str]()

    def count_as_repeat(self, tab: str | None, mark: str) -> bool:
        if tab is None:
            return False
        if tab != self._tab:
            self._earlier |= self._here
            self._tab, self._here = tab, Counter()
        self._here[mark] += 1
        repeated = self._here[mark] <= self._earlier[mark]
        self.repeats += repeated
        return repeated


def _by_mark(marks: Iterable[tuple[int, str]]) -> dict[str, list[int]]:
    index: dict[str, list[int]] = {}
    for match, mark in marks:
        index.setdefault(mark, []).append(match)
    return index


def _stored_marks(session: Session) -> Iterator[tuple[int, str]]:
    imported = select(MatchRow.id, MatchRow.source).where(col(MatchRow.source).is_not(None))
    for match, source in session.connection().execute(imported):
        for mark in (source or "").split():
            yield match, mark


def _present_marks(session: Session) -> Iterator[tuple[int, str]]:
    keys = dict(session.exec(select(PlayerRow.id, PlayerRow.key)).all())
    sides = table_of(SideRow)
    query = (
        sides.select()
        .with_only_columns(
            sides.c.match_id,
            col(MatchRow.played_on),
            sides.c.player_id,
            sides.c.partner_id,
            sides.c.total,
        )
        .join_from(sides, table_of(MatchRow))
        .where(col(MatchRow.status) == Status.FINISHED, sides.c.verdict.is_not(None))
        .order_by(sides.c.match_id)
    )
    for (match, day), rows in groupby(session.connection().execute(query), itemgetter(0, 1)):
        scores = [
            ("+".join(sorted(keys[each] for each in people if each)), total)
            for _match, _day, *people, total in rows
        ]
        yield match, f"{score_mark(scores)}@{day}"
