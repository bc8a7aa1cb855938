"""Tells the live pages what is being played and what has just changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import chain
from typing import Unpack

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, or_, select

from engine.tournament.format import Shape
from scorekeeper.club.records.live import (
    CurrentPlay,
    CurrentPlayer,
    CurrentTournament,
    Friendlies,
    LastWrite,
    LogPosition,
    RecentChanges,
    Results,
    ScoredMatch,
    Tables,
)
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.matches import OPEN, Status
from scorekeeper.club.records.tournaments import Forecast, Tournament
from scorekeeper.club.records.whereabouts import Whereabouts
from scorekeeper.club.sheets import match_lookup, player_lookup
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.recent import IS_FRIENDLY, contest, latest_finished, open_matches
from scorekeeper.club.sheets.results import between
from scorekeeper.club.sheets.rules_lookup import rules_named
from scorekeeper.club.sheets.snapshots import snapshot, snapshot_with_tonight
from scorekeeper.club.tournaments import snapshots
from scorekeeper.club.tournaments.create import plan_for
from scorekeeper.club.tournaments.forecasts import forecast_for
from scorekeeper.club.tournaments.loading import LoadedTournament, load_tournament
from scorekeeper.club.tournaments.settings import Settings
from scorekeeper.club.tournaments.whereabouts import whereabouts_of_entrants
from scorekeeper.club.transaction import UseCases
from scorekeeper.errors import NotFound, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.rule_files import preset_names
from scorekeeper.notation.spelling import fold
from scorekeeper.store.season_rows import SeasonRow
from scorekeeper.store.tables import (
    ChangeRow,
    EntrantRow,
    MatchRow,
    PlayerRow,
    RulesRow,
    TournamentRow,
)

RESULTS_PER_PAGE = 24
MOST_IN_CROSS_TABLES = 1_000
"""The matches of a round robin of 45. A larger cross table is too slow and too wide to read."""

_CHANGES_READ = 500
_FRIENDLIES_READ = 20
_RECENT = timedelta(hours=3)
_PLAYS_ON = (col(MatchRow.id) == ChangeRow.match_id) & (col(MatchRow.status) == Status.PLAYING)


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

    def latest_beyond_rounds(self) -> LogPosition | None:
        """Return the newest change that is more than a round of a match that goes on."""
        newest = (
            select(ChangeRow.id, ChangeRow.at)
            .outerjoin(MatchRow, _PLAYS_ON)
            .where(or_(ChangeRow.action != Action.ROUND, col(MatchRow.id).is_(None)))
            .order_by(col(ChangeRow.id).desc())
        )
        with self._database.reading() as session:
            row = session.exec(newest.limit(1)).first()
            return (row[0], row[1]) if row else None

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
                open_matches(session, IS_FRIENDLY),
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
            playing = open_matches(session, match_lookup.has_any_of([player.id]))
            return CurrentPlayer(player.name, tuple(tournaments), playing)

    def entrants_of(self, tournament: str) -> Sequence[Whereabouts]:
        """Return where each of a tournament's entrants is playing, or what they wait for."""
        with self._database.reading() as session:
            return list(whereabouts_of_entrants(load_tournament(session, tournament)).values())

    def forecast(
        self,
        format_name: str,
        entrants: int,
        rules: str | None = None,
        target: int | None = None,
        max_rounds: int | None = None,
        **settings: Unpack[Settings],
    ) -> Forecast | None:
        """Say what a tournament would take, or raise the refusal that making it would get."""
        with self._database.reading() as session:
            named = rules and rules_named(session, rules).name
            return forecast_for(
                plan_for(session, entrants, format_name, named, target, max_rounds, settings)
            )

    def player_names(self) -> Sequence[str]:
        """Return every player's name, in alphabetical order."""
        with self._database.reading() as session:
            return session.exec(select(PlayerRow.name).order_by(PlayerRow.key)).all()

    def season_names(self) -> Sequence[str]:
        """List the seasons' names, newest first."""
        with self._database.reading() as session:
            return session.exec(select(SeasonRow.name).order_by(col(SeasonRow.id).desc())).all()

    def tournament_names(self) -> Sequence[str]:
        """Return the name of every tournament that is not deleted, newest first."""
        kept = select(TournamentRow.name).where(col(TournamentRow.deleted_by).is_(None))
        with self._database.reading() as session:
            return session.exec(kept.order_by(col(TournamentRow.id).desc())).all()

    def results(
        self,
        page: int = 1,
        player: str = "",
        tournament: str = "",
        since: date | None = None,
        until: date | None = None,
    ) -> Results:
        """Return a page of the finished matches, by date and then by when they ended."""
        wanted = between(since, until)
        with self._database.reading() as session:
            for name in player_lookup.read_side(session, player) if player else ():
                wanted.append(
                    match_lookup.has_any_of([player_lookup.find_player(session, name).id])
                )
            if tournament:
                held = load_tournament(session, tournament).row.id
                wanted.append(col(MatchRow.tournament_id) == held)
            ids = latest_finished(session, page * RESULTS_PER_PAGE + 1, *wanted)
            shown = ids[(page - 1) * RESULTS_PER_PAGE :][:RESULTS_PER_PAGE]
            matches = tuple(map(snapshot, load_sheets(session, shown)))
            return Results(matches, page, len(ids) > page * RESULTS_PER_PAGE)

    def scored_match(self, match: int) -> ScoredMatch:
        """Return what the form for a match's rounds needs to know."""
        with self._database.reading() as session:
            sheet = match_lookup.visible_sheet(session, match)
            shown, row = snapshot_with_tonight(session, sheet), sheet.row
            last = session.get_one(ChangeRow, sheet.lines[-1].row.added_by) if sheet.lines else None
            is_over = not (shown.is_open or shown.placing)
            others = open_matches(session, IS_FRIENDLY) if is_over else ()
            return ScoredMatch(
                shown,
                LastWrite(last.id, last.at) if last else None,
                row.tournament_id,
                next((each.id for each in others if contest(each) == contest(shown)), None),
            )

    def friendlies(self) -> Friendlies:
        """Return the matches outside tournaments that a family may want to go on with."""
        with self._database.reading() as session:
            playing = open_matches(session, IS_FRIENDLY)
            sheets = load_sheets(session, latest_finished(session, _FRIENDLIES_READ, IS_FRIENDLY))
            seen, ended = set(map(contest, playing)), []
            for sheet in sheets:
                if (sides := contest(snapshot(sheet))) not in seen:
                    seen.add(sides)
                    ended.append(snapshot_with_tonight(session, sheet))
            return Friendlies(playing, tuple(ended))

    def tournament(self, name: str) -> tuple[Tournament, bool]:
        """Return a tournament for its page, and whether it is a league too large to have whole."""
        with self._database.reading() as session:
            tournament = load_tournament(session, name)
            is_league = tournament.state.format.shape is Shape.CROSS_TABLE
            abridged = is_league and len(tournament.matches) > MOST_IN_CROSS_TABLES
            return snapshots.with_everything(tournament, abridged=abridged), abridged

    def outline(self, name: str) -> Tournament:
        """Return a tournament without its matches and its standings."""
        with self._database.reading() as session:
            return snapshots.outline(load_tournament(session, name))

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
