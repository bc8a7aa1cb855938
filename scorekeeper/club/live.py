"""Tells the live pages what is being played and what has just changed."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import NamedTuple

from sqlmodel import Session, col, select

from scorekeeper.club.records.log import Action
from scorekeeper.club.records.matches import OPEN, Match, Status
from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.club.tournaments import snapshots
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.transaction import UseCases
from scorekeeper.errors import NotFound, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.rule_files import preset_names
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import ChangeRow, MatchRow, RulesRow, TournamentRow

_CHANGES_READ = 500
_STILL_NEWS = timedelta(hours=3)
_PLAYS_ON = (col(MatchRow.id) == ChangeRow.match_id) & (col(MatchRow.status) == Status.PLAYING)

LogPosition = tuple[int, datetime]
"""A place in the log. The time tells it from the same id in a restored backup."""


class RecentChanges(NamedTuple):
    mark: LogPosition | None
    scored: frozenset[int] = frozenset()
    """Matches that took a round and play on, which touches no other match and no table."""
    anything_else: bool = False


class CurrentPlay(NamedTuple):
    tournaments: tuple[Tournament, ...]
    """Those being played or just over, each with its open matches and its standings."""
    friendlies: tuple[Match, ...]


class Live(UseCases):
    def news(self, since: LogPosition | None) -> RecentChanges:
        """Return what any process has changed since the ``mark`` of an earlier answer."""
        newest = (
            select(ChangeRow.id, ChangeRow.at, ChangeRow.action, MatchRow.id)
            .outerjoin(MatchRow, _PLAYS_ON)
            .order_by(col(ChangeRow.id).desc())
        )
        with self._database.reading() as session:
            rows = session.exec(newest.limit(1)).all()
            mark = (rows[0][0], rows[0][1]) if rows else None
            if mark == since or mark is None or since is None:
                return RecentChanges(mark, anything_else=mark != since)
            recent = newest.where(ChangeRow.id >= since[0]).limit(_CHANGES_READ)
            rows = session.exec(recent).all()
        scored = [
            match for _id, _at, action, match in rows[:-1] if action == Action.ROUND and match
        ]
        continues = bool(rows) and tuple(rows[-1][:2]) == since
        return RecentChanges(mark, frozenset(scored), not continues or len(scored) < len(rows) - 1)

    def check_rules(self, name: str) -> None:
        """Refuse any name that is neither a preset nor rules that the club has used."""
        with self._database.reading() as session:
            stored = session.exec(select(RulesRow.name, RulesRow.family)).all()
        if fold(name) not in map(fold, chain(preset_names(), *stored)):
            raise NotFound(_("The club has no rules called {name}.").format(name=quoted(name)))

    def results(self, count: int) -> Sequence[Match]:
        """Return the newest finished matches, newest first."""
        finished = select(MatchRow.id).where(MatchRow.status == Status.FINISHED)
        with self._database.reading() as session:
            ids = session.exec(finished.order_by(col(MatchRow.id).desc()).limit(count)).all()
            return [snapshot(sheet) for sheet in load_sheets(session, ids)]

    def scene(self) -> CurrentPlay:
        friendly = select(MatchRow.id).where(
            col(MatchRow.status).in_(OPEN), col(MatchRow.tournament_id).is_(None)
        )
        with self._database.reading() as session:
            sheets = load_sheets(session, sorted(session.exec(friendly)))
            return CurrentPlay(
                tuple(map(_now, _current_tournaments(session))), tuple(map(snapshot, sheets))
            )


def _current_tournaments(session: Session) -> list[LoadedTournament]:
    """Load the tournaments that have an open match or a recent change, and the newest one."""
    changes = select(ChangeRow).order_by(col(ChangeRow.id).desc()).limit(_CHANGES_READ).subquery()
    recent = select(changes.c.match_id).where(changes.c.at > datetime.now(UTC) - _STILL_NEWS)
    busy = {
        tournament
        for condition in (col(MatchRow.status).in_(OPEN), col(MatchRow.id).in_(recent))
        for tournament in session.exec(select(MatchRow.tournament_id).where(condition).distinct())
    }
    kept = select(TournamentRow).where(col(TournamentRow.deleted_by).is_(None))
    rows = session.exec(kept.order_by(col(TournamentRow.id).desc())).all()
    tournaments = [
        LoadedTournament(session, row) for row in rows if row.id in busy or row is rows[0]
    ]
    return [
        tournament
        for tournament in tournaments
        if tournament.row.id in busy or not tournament.state.finished
    ]


def _now(tournament: LoadedTournament) -> Tournament:
    standings = snapshots.with_standings(tournament)
    return replace(
        snapshots.with_open_matches(tournament), ranks=standings.ranks, groups=standings.groups
    )
