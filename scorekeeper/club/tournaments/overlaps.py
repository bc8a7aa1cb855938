"""Warns when two tournaments under way want the same table or the same player."""

from collections.abc import Iterator
from math import ceil

from sqlmodel import Session, col, select

from engine.tournament.state import Tournament
from scorekeeper.club.records.matches import OPEN
from scorekeeper.club.sheets.player_lookup import player_names
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.tournaments.stored_facts import facts_of
from scorekeeper.club.transaction import Transaction
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, ngettext, some_of
from scorekeeper.notices import Notice
from scorekeeper.store.tables import MatchRow, TournamentRow

_PLAYERS_NAMED = 6


def warn_of_overlaps(transaction: Transaction, tournament: LoadedTournament) -> None:
    others = list(_others_under_way(transaction.session, tournament.row.id))
    for other in others:
        ours, theirs = _table_numbers(tournament), _table_numbers(other)
        if shared := range(max(ours.start, theirs.start), min(ours.stop, theirs.stop)):
            wording = ngettext(
                "{name} is under way, and also uses table {tables}.",
                "{name} is under way, and also uses tables {tables}.",
                len(shared),
            )
            tables = f"{shared[0]}–{shared[-1]}" if len(shared) > 1 else shared[0]
            free = max(_table_numbers(each).stop for each in others)
            name, purpose = tournament.row.name, _("To use other tables")
            move = Hint(purpose, HintAction.SET_TOURNAMENT, tournament=name, first_table=free)
            transaction.warnings.append(
                Notice(wording.format(name=other.row.name, tables=tables), move)
            )
        if both := _players(tournament) & _players(other):
            names = sorted(player_names(transaction.session, both).values())
            transaction.warnings.append(
                _("Also playing in {name}, which is under way: {names}.").format(
                    name=other.row.name, names=some_of(names[:_PLAYERS_NAMED], len(names))
                )
            )


def _others_under_way(session: Session, apart_from: int) -> Iterator[LoadedTournament]:
    playing = select(MatchRow.tournament_id).where(col(MatchRow.status).in_(OPEN)).distinct()
    busy = set(session.exec(playing))
    kept = col(TournamentRow.deleted_by).is_(None), TournamentRow.id != apart_from
    for row in session.exec(
        select(TournamentRow).where(*kept).order_by(col(TournamentRow.id))
    ).all():
        # The draws alone tell that most earlier tournaments are over, without reading a match.
        drawn = Tournament(facts_of(row, {}))
        if row.id in busy or (drawn.started and drawn.draws_left):
            other = LoadedTournament(session, row)
            if not other.state.finished:
                yield other


def _table_numbers(tournament: LoadedTournament) -> range:
    """Return the tables that it was given, or else as many as its entrants can fill."""
    state, first = tournament.state, tournament.row.first_table or 1
    if seats := state.options.get("table_size"):
        needed = ceil(len(state.facts.active) / seats)
    else:
        needed = len(state.facts.active) // (4 if state.format.partners_drawn else 2)
    return range(first, first + (tournament.row.tables or needed))


def _players(tournament: LoadedTournament) -> set[int]:
    """Return the players who may still have a match to play."""
    state = tournament.state
    awaited = {
        entrant
        for each in state.fixtures
        if not each.outcome
        for side in each.sides
        for entrant in side
    }
    entrants = set(state.facts.active) - (set(state.schedule.exits) - awaited)
    return {player for entrant in entrants for player in tournament.people[entrant]}
