"""Finds the matches that are open, and those that ended last."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, func
from sqlmodel import Session, col, select

from scorekeeper.club.records.matches import OPEN, Match, Status
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.store.tables import LineRow, MatchRow

IS_FRIENDLY = col(MatchRow.tournament_id).is_(None)


def open_matches(session: Session, *wanted: ColumnElement[bool]) -> tuple[Match, ...]:
    ids = session.exec(select(MatchRow.id).where(col(MatchRow.status).in_(OPEN), *wanted))
    return tuple(map(snapshot, load_sheets(session, sorted(ids))))


def latest_finished(session: Session, count: int, *wanted: ColumnElement[bool]) -> Sequence[int]:
    """Return the ids of finished matches, by date and then by when they ended, newest first."""
    wanted = (col(MatchRow.status) == Status.FINISHED, *wanted)
    newest_day = col(MatchRow.played_on).desc()
    # Finding the first day that is needed spares looking at the lines of all older matches.
    days = select(col(MatchRow.played_on)).where(*wanted).order_by(newest_day)
    first_day = min(session.exec(days.limit(count)), default=None)
    if first_day is None:
        return []
    ended = select(func.max(LineRow.added_by)).where(LineRow.match_id == MatchRow.id)
    latest = select(MatchRow.id).where(*wanted, MatchRow.played_on >= first_day)
    order = (newest_day, ended.scalar_subquery().desc(), col(MatchRow.id).desc())
    return session.exec(latest.order_by(*order).limit(count)).all()


def contest(match: Match) -> tuple[str, frozenset[str]]:
    """Return what a match shares with its rematch: the rules, and the sides still playing."""
    return match.rules, frozenset(side.name for side in match.sides if side.playing)
