"""Tells the live pages what is being played and what has just changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import NamedTuple

from sqlalchemy import ColumnElement, func
from sqlmodel import Session, col, or_, select

from scorekeeper.club.records.log import Action
from scorekeeper.club.records.matches import OPEN, Match, Status
from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.club.records.whereabouts import Whereabouts
from scorekeeper.club.sheets import match_lookup, player_lookup
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.club.tournaments import snapshots
from scorekeeper.club.tournaments.loading import LoadedTournament, load_tournament
from scorekeeper.club.tournaments.whereabouts import whereabouts_of_entrants
from scorekeeper.club.transaction import UseCases
from scorekeeper.errors import NotFound, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_lineup
from scorekeeper.notation.rule_files import preset_names
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import (
    ChangeRow,
    EntrantRow,
    LineRow,
    MatchRow,
    PlayerRow,
    RulesRow,
    TournamentRow,
)

RESULTS_PER_PAGE = 24

_CHANGES_READ = 500
_RECENT = timedelta(hours=3)
_PLAYS_ON = (col(MatchRow.id) == ChangeRow.match_id) & (col(MatchRow.status) == Status.PLAYING)

LogPosition = tuple[int, datetime]
"""A place in the log. The time tells it from the same id in a restored backup."""


class RecentChanges(NamedTuple):
    position: LogPosition | None
    scored: frozenset[int] = frozenset()
    """The matches that took a round and play on. That changes no other match and no standings."""
    anything_else: bool = False


class CurrentTournament(NamedTuple):
    tournament: Tournament
    """It has its open matches and its standings."""
    entrants: Sequence[Whereabouts]


class CurrentPlay(NamedTuple):
    tournaments: tuple[CurrentTournament, ...]
    """Those that are being played or have just ended, newest first."""
    friendlies: tuple[Match, ...]


class CurrentPlayer(NamedTuple):
    name: str
    tournaments: tuple[CurrentTournament, ...]
    """The current ones that the player is entered in, each with that one entrant."""
    open_matches: tuple[Match, ...]


class Results(NamedTuple):
    matches: tuple[Match, ...]
    page: int
    has_older: bool


class Tables(NamedTuple):
    """The tables at which a tournament is played."""

    tournament: str
    tournament_id: int
    numbers: range


class LastWrite(NamedTuple):
    """The change in the log that wrote the last line of a score sheet."""

    change: int
    at: datetime


class Live(UseCases):
    """Reads the club for the live pages. Nothing here writes."""

    def changes_since(self, since: LogPosition | None) -> RecentChanges:
        """Return what any process has changed since the ``position`` of an earlier answer."""
        newest = (
            select(ChangeRow.id, ChangeRow.at, ChangeRow.action, MatchRow.id)
            .outerjoin(MatchRow, _PLAYS_ON)
            .order_by(col(ChangeRow.id).desc())
        )
        with self._database.reading() as session:
            rows = session.exec(newest.limit(1)).all()
            now = (rows[0][0], rows[0][1]) if rows else None
            if now == since or now is None or since is None:
                return RecentChanges(now, anything_else=now != since)
            recent = newest.where(ChangeRow.id >= since[0]).limit(_CHANGES_READ)
            rows = session.exec(recent).all()
        scored = [
            match for _id, _at, action, match in rows[:-1] if action == Action.ROUND and match
        ]
        continues = bool(rows) and tuple(rows[-1][:2]) == since
        return RecentChanges(now, frozenset(scored), not continues or len(scored) < len(rows) - 1)

    def known_rules(self, typed: str) -> str:
        """Return the name of the preset or the club's own rules that a visitor means.

        Pass on only what this returns. The visitor's own text could be taken for a file's path.
        """
        with self._database.reading() as session:
            stored = session.exec(select(RulesRow.name, RulesRow.family)).all()
        for name in chain(*stored, preset_names()):
            if fold(name) == fold(typed):
                return name
        unknown = _("The club has no rules called {name}.").format(name=quoted(typed))
        raise NotFound(unknown, field="rules")

    def current_play(self) -> CurrentPlay:
        """Return everything that the board shows."""
        with self._database.reading() as session:
            return CurrentPlay(
                tuple(
                    CurrentTournament(_now(each), list(whereabouts_of_entrants(each).values()))
                    for each in _current_tournaments(session)
                ),
                _open_matches(session, col(MatchRow.tournament_id).is_(None)),
            )

    def whereabouts(self, name: str) -> CurrentPlayer:
        """Return where a player is playing now, and what they wait for in each tournament."""
        with self._database.reading() as session:
            player = player_lookup.find_player(session, name)
            entered = select(EntrantRow.tournament_id).where(
                or_(EntrantRow.player_id == player.id, EntrantRow.partner_id == player.id)
            )
            tournaments = (
                CurrentTournament(snapshots.with_standings(each), [whereabouts])
                for each in _current_tournaments(session, col(TournamentRow.id).in_(entered))
                for entrant, whereabouts in whereabouts_of_entrants(each).items()
                if player.id in each.people[entrant]
            )
            playing = _open_matches(session, match_lookup.has_any_of([player.id]))
            return CurrentPlayer(player.name, tuple(tournaments), playing)

    def player_names(self) -> Sequence[str]:
        """Return every player's name, in alphabetical order."""
        with self._database.reading() as session:
            return session.exec(select(PlayerRow.name).order_by(PlayerRow.key)).all()

    def tournament_names(self) -> Sequence[str]:
        """Return the name of every tournament that is not deleted, newest first."""
        kept = select(TournamentRow.name).where(col(TournamentRow.deleted_by).is_(None))
        with self._database.reading() as session:
            return session.exec(kept.order_by(col(TournamentRow.id).desc())).all()

    def results(self, page: int = 1, player: str = "", tournament: str = "") -> Results:
        """Return a page of the finished matches, by date and then by when they ended."""
        wanted = [col(MatchRow.status) == Status.FINISHED]
        with self._database.reading() as session:
            for name in read_lineup(player) if player else ():
                wanted.append(
                    match_lookup.has_any_of([player_lookup.find_player(session, name).id])
                )
            if tournament:
                held = load_tournament(session, tournament).row.id
                wanted.append(col(MatchRow.tournament_id) == held)
            ids = _latest(session, wanted, page * RESULTS_PER_PAGE + 1)
            shown = ids[(page - 1) * RESULTS_PER_PAGE :][:RESULTS_PER_PAGE]
            matches = tuple(map(snapshot, load_sheets(session, shown)))
            return Results(matches, page, len(ids) > page * RESULTS_PER_PAGE)

    def match_with_last_write(self, match: int) -> tuple[Match, LastWrite | None]:
        """Return a match, and which change wrote the last line of its sheet."""
        with self._database.reading() as session:
            sheet = match_lookup.visible_sheet(session, match)
            if not sheet.lines:
                return snapshot(sheet), None
            change = session.get_one(ChangeRow, sheet.lines[-1].row.added_by)
            return snapshot(sheet), LastWrite(change.id, change.at)

    def tables_of(self, name: str) -> Tables:
        """Return a tournament's tables. With no limit set, it has enough for its largest round."""
        with self._database.reading() as session:
            tournament = load_tournament(session, name)
            row, first = tournament.row, tournament.row.first_table or 1
            count = row.tables or _most_matches_at_once(tournament)
            return Tables(row.name, row.id, range(first, first + count))

    def match_at_table(self, tournament: int, table: int) -> int | None:
        """Return the id of the open match at a table. ``tournament`` is the tournament's id."""
        seated = select(MatchRow.id).where(
            MatchRow.tournament_id == tournament,
            MatchRow.table_number == table,
            col(MatchRow.status).in_(OPEN),
        )
        with self._database.reading() as session:
            return session.exec(seated).first()


def _most_matches_at_once(tournament: LoadedTournament) -> int:
    state, by_round = tournament.state, Counter[int]()
    entrants = max(len(state.facts.entrants), state.format.least_entrants)
    for planned in state.sequence.plan(entrants, longest=True):
        by_round[planned.number] += planned.pairings
    return max([1, len(tournament.to_play_now()), *by_round.values()])


def _open_matches(session: Session, condition: ColumnElement[bool]) -> tuple[Match, ...]:
    ids = session.exec(select(MatchRow.id).where(col(MatchRow.status).in_(OPEN), condition))
    return tuple(map(snapshot, load_sheets(session, sorted(ids))))


def _latest(session: Session, wanted: list[ColumnElement[bool]], count: int) -> Sequence[int]:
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


def _current_tournaments(session: Session, *wanted: ColumnElement[bool]) -> list[LoadedTournament]:
    """Load the tournaments with an open match or a recent change, and the newest until it ends."""
    changes = select(ChangeRow).order_by(col(ChangeRow.id).desc()).limit(_CHANGES_READ).subquery()
    recent = select(changes.c.match_id).where(changes.c.at > datetime.now(UTC) - _RECENT)
    busy = {
        tournament
        for condition in (col(MatchRow.status).in_(OPEN), col(MatchRow.id).in_(recent))
        for tournament in session.exec(select(MatchRow.tournament_id).where(condition).distinct())
    }
    kept = select(TournamentRow).where(col(TournamentRow.deleted_by).is_(None), *wanted)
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
        snapshots.with_open_matches(tournament),
        ranks=standings.ranks,
        first_stage=standings.first_stage,
        groups=standings.groups,
    )
