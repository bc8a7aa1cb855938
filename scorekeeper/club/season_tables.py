"""Finds a season by name, and works its table out from the places of its nights."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import func
from sqlmodel import Session, col, select

from engine.season import Placed, Scheme, season_table
from scorekeeper.club.records.seasons import Night, Season, SeasonRank
from scorekeeper.club.sheets.player_lookup import player_names
from scorekeeper.errors import NotFound, quoted
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_name, side_name
from scorekeeper.notation.spelling import did_you_mean, fold
from scorekeeper.store.season_rows import NightRow, PlacingRow, SeasonRow
from scorekeeper.store.tables import EntrantRow, MatchRow, TournamentRow, table_of


class StoredNight(NamedTuple):
    row: NightRow
    name: str
    date: date | None


def season_called(session: Session, name: str) -> SeasonRow | None:
    return session.exec(select(SeasonRow).where(SeasonRow.key == fold(read_name(name)))).first()


def find_season(session: Session, name: str) -> SeasonRow:
    if row := season_called(session, name):
        return row
    raise NotFound(
        _("There is no season called {name}.").format(name=quoted(name)),
        did_you_mean(name, session.exec(select(SeasonRow.name)))
        or Hint(_("To start it"), HintAction.NEW_SEASON, season=name),
        field="season",
    )


def nights_of(session: Session, season: SeasonRow) -> list[StoredNight]:
    """Return the nights in order of date, without those whose tournament was deleted."""
    first_day = (
        select(func.min(MatchRow.played_on))
        .where(MatchRow.tournament_id == TournamentRow.id, ~col(MatchRow.void))
        .scalar_subquery()
    )
    query = (
        select(NightRow, TournamentRow.name, func.coalesce(TournamentRow.played_on, first_day))
        .outerjoin(TournamentRow)
        .where(NightRow.season_id == season.id, col(TournamentRow.deleted_by).is_(None))
        .order_by(col(NightRow.id))
    )
    nights = [
        StoredNight(row, row.name or name, row.played_on or day)
        for row, name, day in session.exec(query)
    ]
    # Without a date, typed placings are of the past and a tournament is yet to be drawn.
    return sorted(nights, key=lambda each: each.date or (date.min if each.row.name else date.max))


def season_with_table(session: Session, season: SeasonRow) -> Season:
    nights = nights_of(session, season)
    placed = list(_placed_in(session, season, nights))
    table = season_table(Scheme(season.points, season.attend, season.best), placed)
    return Season(
        season.name,
        tuple(season.points),
        season.attend,
        season.best,
        nights=tuple(map(_night, nights, placed)),
        rows=tuple(
            SeasonRank(rank, name, points, tuple(map(scores.get, range(len(nights)))))
            for rank, name, points, scores in table
        ),
    )


def _night(night: StoredNight, placed: Sequence[Placed]) -> Night:
    is_tournament = night.row.tournament_id is not None
    winners = tuple(side_name(side.players) for side in placed if side.place == 1)
    finished = not is_tournament or night.row.places is not None
    return Night(night.name, night.date, is_tournament, finished, winners)


def _placed_in(
    session: Session, season: SeasonRow, nights: Sequence[StoredNight]
) -> Iterator[list[Placed]]:
    names, connection = player_names(session), session.connection()

    def lineup(player: int, partner: int | None) -> tuple[str, ...]:
        return (names[player], names[partner]) if partner else (names[player],)

    night, entrant, placing = (table_of(each).c for each in (NightRow, EntrantRow, PlacingRow))
    ours = night.season_id == season.id
    entered = select(night.id, entrant.number, entrant.player_id, entrant.partner_id)
    lineups = {
        (night_id, number): lineup(*people)
        for night_id, number, *people in connection.execute(
            entered.where(ours, entrant.tournament_id == night.tournament_id)
        )
    }
    typed = defaultdict[int, list[Placed]](list)
    listed = select(night.id, placing.place, placing.player_id, placing.partner_id)
    for night_id, place, *people in connection.execute(
        listed.where(ours, placing.night_id == night.id).order_by(placing.number)
    ):
        typed[night_id].append(Placed(place, lineup(*people)))
    for row, _name, _date in nights:
        played = (Placed(place, lineups[row.id, number]) for number, place in row.places or ())
        yield typed[row.id] or list(played)
