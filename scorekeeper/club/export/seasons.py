"""Writes seasons to an export, and loads them from one."""

from collections.abc import Iterator
from itertools import chain, count
from typing import Any

from sqlmodel import Session, col, select

from scorekeeper import limits
from scorekeeper.club.export import schema_v2
from scorekeeper.club.export.id_mapping import IdMapping
from scorekeeper.club.season_tables import season_called
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.tournaments.season_nights import final_places
from scorekeeper.errors import Impossible
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_name
from scorekeeper.notation.placings import check_places
from scorekeeper.notation.spelling import fold
from scorekeeper.store.season_rows import NightRow, PlacingRow, SeasonRow
from scorekeeper.store.tables import TournamentRow


def dump_seasons(session: Session) -> Iterator[dict[str, Any]]:
    for row in session.exec(select(SeasonRow).order_by(col(SeasonRow.id))).all():
        nights = select(NightRow).where(NightRow.season_id == row.id).order_by(col(NightRow.id))
        yield {
            "id": row.id,
            "name": row.name,
            "points": row.points,
            "attend": row.attend,
            "best": row.best,
            "nights": [_night(session, night) for night in session.exec(nights).all()],
        }


def _night(session: Session, row: NightRow) -> dict[str, Any]:
    placings = select(PlacingRow).where(PlacingRow.night_id == row.id)
    return {
        "id": row.id,
        "tournament": row.tournament_id,
        "name": row.name,
        "date": row.played_on and row.played_on.isoformat(),
        "placings": [
            {"place": each.place, "players": list(filter(None, (each.player_id, each.partner_id)))}
            for each in session.exec(placings.order_by(col(PlacingRow.number)))
        ],
    }


class SeasonLoader:
    """Stores an export's seasons, once its players and tournaments are stored."""

    def __init__(self, session: Session, players: IdMapping, tournaments: IdMapping) -> None:
        self._session = session
        self._players = players
        self._tournaments = tournaments
        self._seasons = IdMapping(session.connection(), SeasonRow, schema_v2.Season)
        self._nights = IdMapping(session.connection(), NightRow, schema_v2.Season)

    def load(self, record: schema_v2.Season) -> None:
        name = self._free_name(read_name(record.name))
        columns = record.model_dump(include={"points", "attend", "best"})
        season = SeasonRow(id=self._seasons.add(record.id), name=name, key=fold(name), **columns)
        self._store(season)
        for night in record.nights:
            row = NightRow(id=self._nights.add(night.id), season_id=season.id)
            if night.tournament:
                self._load_tournament(row, night.tournament)
            else:
                self._load_placings(row, night)

    def _load_tournament(self, row: NightRow, tournament: int) -> None:
        row.tournament_id = self._tournaments[tournament]
        stored = self._session.get_one(TournamentRow, row.tournament_id)
        row.places = final_places(LoadedTournament(self._session, stored))
        self._store(row)

    def _load_placings(self, row: NightRow, night: schema_v2.Night) -> None:
        check_places(each.place for each in night.placings)
        everyone = [player for each in night.placings for player in each.players]
        if len(set(everyone)) < len(everyone):
            raise Impossible(_("Someone has two places in one night."))
        row.name, row.played_on = read_name(night.name or ""), night.date
        self._store(row)
        for number, each in enumerate(night.placings, 1):
            people = dict(zip(("player_id", "partner_id"), each.players, strict=False))
            ids = {column: self._players[player] for column, player in people.items()}
            self._session.add(PlacingRow(night_id=row.id, number=number, place=each.place, **ids))
        self._session.flush()

    def _free_name(self, name: str) -> str:
        stem = name[: limits.NAME_CHARACTERS - len(" (1000)")].rstrip()
        names = chain([name], (f"{stem} ({number})" for number in count(2)))
        return next(each for each in names if not season_called(self._session, each))

    def _store(self, row: SeasonRow | NightRow) -> None:
        self._session.add(row)
        self._session.flush()
