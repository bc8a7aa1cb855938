"""The tables that hold seasons and their nights."""

from datetime import date

from sqlalchemy import JSON
from sqlmodel import Field

from scorekeeper.store.tables import NEVER_REUSE_IDS, UNSAVED, Row


class SeasonRow(Row, table=True):
    __tablename__ = "seasons"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(default=UNSAVED, primary_key=True)
    name: str
    key: str = Field(unique=True)
    points: list[int] = Field(sa_type=JSON)
    """What first place is worth, then second, and so on."""
    attend: int
    best: int | None = None


class NightRow(Row, table=True):
    """One night of a season. It is either a tournament, or a name with typed placings."""

    __tablename__ = "nights"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(default=UNSAVED, primary_key=True)
    season_id: int = Field(foreign_key="seasons.id")
    tournament_id: int | None = Field(default=None, foreign_key="tournaments.id", index=True)
    name: str | None = None
    played_on: date | None = None
    places: list[list[int]] | None = Field(default=None, sa_type=JSON)  # cached
    """Each entrant who came and their place, once the tournament is finished."""


class PlacingRow(Row, table=True):
    """One side's place in a night of which only the placings are known."""

    __tablename__ = "placings"

    night_id: int = Field(primary_key=True, foreign_key="nights.id")
    number: int = Field(primary_key=True)
    place: int
    player_id: int = Field(foreign_key="players.id")
    partner_id: int | None = Field(default=None, foreign_key="players.id")
