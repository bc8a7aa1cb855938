"""Loads a stored tournament: its row, an outline of its matches, and the engine's state."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import select as select_columns
from sqlmodel import Session, col, select

from engine.match import Ending, Terms, Verdict
from engine.tournament.outcomes import DoubleWalkover, Outcome, Played, Side, Walkover
from engine.tournament.schedule import Fixture
from engine.tournament.state import Tournament
from scorekeeper.club.records.matches import Status
from scorekeeper.club.sheets.player_lookup import People, player_names
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.tournaments.settings import ARRANGEMENTS
from scorekeeper.club.tournaments.stored_facts import facts_of, stored_draws
from scorekeeper.errors import NotFound, quoted
from scorekeeper.games.rule_sets import restore_rules
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notation.names import Lineup, read_name, side_name
from scorekeeper.notation.spelling import did_you_mean, fold
from scorekeeper.store.tables import (
    EntrantRow,
    MatchRow,
    RulesRow,
    SideRow,
    TournamentRow,
    table_of,
)


class ScheduledMatch(NamedTuple):
    """The match that holds a place in the schedule."""

    id: int
    status: str
    ending: str | None
    table: int | None
    sides: tuple[Side, ...]
    forfeited_to: Side | None = None
    """Who has the walkover, if a withdrawal ended the match."""


class LoadedTournament:
    def __init__(self, session: Session, row: TournamentRow) -> None:
        self.session = session
        self.row = row
        stored_rules = session.get_one(RulesRow, row.rules_id)
        self.rules = restore_rules(stored_rules.name, stored_rules.definition)
        self.reload()

    def reload(self) -> None:
        """Read the matches again, after outcomes were written on their sheets."""
        lowest_wins = self.rules.game.terms.lowest_wins
        self.matches, outcomes = _load_matches(self.session, self.row.id, lowest_wins)
        self.state = Tournament(facts_of(self.row, outcomes))

    @property
    def settings(self) -> dict[str, Any]:
        """The options that the organiser chose, without any defaults."""
        arranged = {name: getattr(self.row, name) for name in ARRANGEMENTS}
        return {
            name: value
            for name, value in (self.row.options | arranged).items()
            if value is not None
        }

    @property
    def terms(self) -> Terms:
        return self.rules.game.terms._replace(
            target=self.row.target, max_rounds=self.row.max_rounds
        )

    @cached_property
    def people(self) -> dict[int, People]:
        """The player ids of everyone who was ever entered, by entrant number."""
        entrants = table_of(EntrantRow)
        rows = self.session.exec(
            select(entrants.c.number, entrants.c.player_id, entrants.c.partner_id).where(
                entrants.c.tournament_id == self.row.id
            )
        )
        return {number: (one,) if other is None else (one, other) for number, one, other in rows}

    @cached_property
    def lineups(self) -> dict[int, Lineup]:
        names = player_names(self.session, (each for side in self.people.values() for each in side))
        return {number: tuple(names[each] for each in side) for number, side in self.people.items()}

    @cached_property
    def teams(self) -> dict[int, str]:
        named = select(EntrantRow.number, EntrantRow.team).where(
            EntrantRow.tournament_id == self.row.id, col(EntrantRow.team).is_not(None)
        )
        return {number: team for number, team in self.session.exec(named) if team}

    def with_known_xeris(self) -> set[int]:
        """Return the entrants who have a round in a finished match whose xeris were entered."""
        sides = (
            select(SideRow.entrant, SideRow.partner_entrant)
            .join(MatchRow)
            .where(MatchRow.tournament_id == self.row.id)
            .where(col(SideRow.verdict).is_not(None), SideRow.xeri_rounds > 0)
        )
        return {each for side in self.session.exec(sides) for each in side if each is not None}

    def entrants_changed(self) -> None:
        for cached in ("people", "lineups", "teams"):
            self.__dict__.pop(cached, None)

    def label_of(self, entrant: int) -> str:
        """Return what an entrant is called: its team's name, or else its players'."""
        return self.teams.get(entrant) or self.name_of(entrant)

    def name_of(self, *entrants: int) -> str:
        """Return the name of one entrant, or of a side made of two."""
        return side_name(tuple(name for entrant in entrants for name in self.lineups[entrant]))

    def people_of(self, side: Side) -> People:
        return tuple(player for entrant in side for player in self.people[entrant])

    def to_play_now(self) -> list[Fixture]:
        """Return the matches that are due, and those of later rounds that have begun."""
        begun = (self.state.by_key.get(key) for key in self.begun)
        return [*self.state.ready, *(each for each in begun if each and each.is_early)]

    @property
    def begun(self) -> list[str]:
        """The keys of the matches that have a score and no outcome yet."""
        return [key for key, each in self.matches.items() if each.status == Status.PLAYING]

    def move_to(self, state: Tournament) -> None:
        # Writing the same draws again would make the next draw seem to rest on this change.
        if (draws := stored_draws(state.facts)) != stored_draws(self.state.facts):
            self.row.draws = draws
        self.state = state
        self.row.options = dict(state.facts.options)


def entrants_of(sheet: Sheet) -> list[Side]:
    return [tuple(filter(None, (side.entrant, side.partner_entrant))) for side in sheet.sides]


def tournament_called(session: Session, name: str, deleted: bool = False) -> TournamentRow | None:
    """Find a tournament by name. Of several deleted ones, return the latest."""
    named = select(TournamentRow).where(
        TournamentRow.key == fold(read_name(name)),
        col(TournamentRow.deleted_by).is_not(None)
        if deleted
        else col(TournamentRow.deleted_by).is_(None),
    )
    return session.exec(named.order_by(col(TournamentRow.id).desc())).first()


def how_to_restore(name: str) -> Hint:
    return Hint(_("To bring it back"), HintAction.RESTORE_TOURNAMENT, tournament=name)


def load_tournament(session: Session, name: str) -> LoadedTournament:
    if row := tournament_called(session, name):
        return LoadedTournament(session, row)
    if tournament_called(session, name, deleted=True):
        raise NotFound(_("{name} was deleted.").format(name=quoted(name)), how_to_restore(name))
    names = session.exec(select(TournamentRow.name).where(col(TournamentRow.deleted_by).is_(None)))
    raise NotFound(
        _("There is no tournament called {name}.").format(name=quoted(name)),
        did_you_mean(name, names),
    )


class _Part(NamedTuple):
    side: Side
    verdict: str | None
    margin: int
    total: int
    xeris: int


def _load_matches(
    session: Session, tournament_id: int, lowest_wins: bool
) -> tuple[dict[str, ScheduledMatch], dict[str, Outcome]]:
    """Read plain rows, since every result in a bracket of thousands reads all its matches."""
    session.flush()
    connection, match, side = session.connection(), table_of(MatchRow).c, table_of(SideRow).c
    ours = (match.tournament_id == tournament_id, ~match.void)
    sides = (
        select_columns(side.match_id, side.entrant, side.partner_entrant)
        .add_columns(side.verdict, side.margin, side.total, side.xeris)
        .where(side.match_id == match.id, *ours)
        .order_by(side.match_id, side.position)
    )
    parts: defaultdict[int, list[_Part]] = defaultdict(list)
    for match_id, one, other, verdict, margin, total, xeris in connection.execute(sides).all():
        entrants = (one,) if other is None else (one, other)
        parts[match_id].append(_Part(entrants, verdict, margin, total, xeris))
    matches = select_columns(
        match.fixture, match.id, match.status, match.ending, match.table_number
    )
    scheduled, outcomes = {}, {}
    for key, match_id, status, ending, table in connection.execute(matches.where(*ours)).all():
        seated = parts.get(match_id, ())
        forfeited_to = None
        # The engine derives the walkovers that follow from withdrawals.
        if ending == Ending.WITHDRAWAL:
            forfeited_to = next((part.side for part in seated if part.verdict == Verdict.WON), None)
        elif ending:
            outcomes[key] = _outcome([part for part in seated if part.verdict], ending, lowest_wins)
        sides_seated = tuple([part.side for part in seated])
        scheduled[key] = ScheduledMatch(match_id, status, ending, table, sides_seated, forfeited_to)
    return scheduled, outcomes


def _outcome(parts: Sequence[_Part], ending: str, lowest_wins: bool) -> Outcome:
    sides, verdicts, margins, totals, xeris = zip(*parts, strict=True)
    if ending != Ending.WALKOVER:
        points = tuple(-total for total in totals) if lowest_wins else totals
        places = [-margin for margin in margins]
        if ending == Ending.WINNER:  # The totals do not say who won.
            places[verdicts.index(Verdict.WON)] = min(places) - 1
        return Played(sides, tuple(places), points, xeris)
    if Verdict.WON in verdicts:
        return Walkover(sides, sides[verdicts.index(Verdict.WON)])
    return DoubleWalkover(sides)
