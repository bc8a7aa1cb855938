"""The main tables. No score is ever erased, and ``verify`` recomputes the columns marked *cached*.

Defining a table takes a few milliseconds of every start, so those that a round never needs are in
modules of their own. ``all_tables`` gathers them.

Changing anything here needs a migration: see docs/architecture.md.
"""

from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index, MetaData, Table, false, orm
from sqlmodel import Field, SQLModel

# Alembic's batch mode loses constraints that have no name.
_metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

NEVER_REUSE_IDS = {"sqlite_autoincrement": True}
UNSAVED: Any = None
ZERO_AT_FIRST = {"server_default": "0"}


class Row(SQLModel, registry=orm.registry(metadata=_metadata)):
    """Keeps our tables apart from those of any program that imports us."""

    model_config = {"defer_build": True}  # Tables never validate, so spare start-up the schemas.


def table_of(row: type[Row]) -> Table:
    """For statements that touch many rows without making an object of each."""
    return _metadata.tables[str(row.__tablename__)]


class PlayerRow(Row, table=True):
    __tablename__ = "players"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(default=UNSAVED, primary_key=True)
    name: str
    key: str = Field(unique=True)


class RulesRow(Row, table=True):
    __tablename__ = "rule_sets"

    id: int = Field(default=UNSAVED, primary_key=True)
    name: str
    family: str
    definition: str


class ChangeRow(Row, table=True):
    """One line of the log."""

    __tablename__ = "changes"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(default=UNSAVED, primary_key=True)
    at: datetime
    action: str
    typed: str
    match_id: int | None = Field(default=None, foreign_key="matches.id", index=True)
    undone: bool = False
    author: str | None = None
    """Who made it through the service. It is empty for a command or a program."""
    journaled: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """Whether it kept what an undo needs. Version 1.0 did not."""


class JournalRow(Row, table=True):
    """The earlier values of what a change altered. A change that only added lines has none."""

    __tablename__ = "journals"

    change_id: int = Field(primary_key=True, foreign_key="changes.id")
    body: dict[str, Any] = Field(sa_type=JSON)


class SettingRow(Row, table=True):
    """One of the club's settings, such as its default game."""

    __tablename__ = "settings"

    key: str = Field(primary_key=True)
    value: str


class HouseRulesRow(Row, table=True):
    """The rule set that a name of the club's own stands for now."""

    __tablename__ = "house_rules"

    key: str = Field(primary_key=True)
    rules_id: int = Field(foreign_key="rule_sets.id")


class MatchRow(Row, table=True):
    __tablename__ = "matches"
    __table_args__ = (
        Index("ix_matches_fixture", "tournament_id", "fixture"),
        NEVER_REUSE_IDS,
    )

    id: int = Field(default=UNSAVED, primary_key=True)
    rules_id: int = Field(foreign_key="rule_sets.id")
    played_on: date = Field(index=True)
    target: int | None = None
    max_rounds: int | None = None
    may_draw: bool = True
    first_dealer: int | None = None
    second_partner_deals: bool | None = None
    """Whether the side that dealt first began with the partner who is named second."""
    void: bool = False
    voided_by: int | None = None
    """The change that made it void; taking that change back brings the match back."""
    source: str | None = Field(default=None, index=True)
    """For an imported match, what tells it from every other, so that it is imported once."""
    tournament_id: int | None = Field(default=None, foreign_key="tournaments.id")
    fixture: str | None = None
    """The key of its place in the tournament's schedule."""
    section: str | None = None
    round: int | None = None
    table_number: int | None = None
    stage: int | None = None
    rounds_to_final: int | None = None
    seated_at: datetime | None = None
    """When it was given its table, which starts its clock."""
    minutes: int | None = None
    status: str = Field(index=True)  # cached
    ending: str | None = None  # cached


class SideRow(Row, table=True):
    __tablename__ = "sides"

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    position: int = Field(primary_key=True)
    player_id: int = Field(foreign_key="players.id", index=True)
    partner_id: int | None = Field(default=None, foreign_key="players.id", index=True)
    entrant: int | None = None
    """In a tournament, the entrant's number; where partners are drawn, each has their own."""
    partner_entrant: int | None = None
    total: int = Field(default=0, sa_type=BigInteger)  # cached, as are the rest
    against: int = Field(default=0, sa_type=BigInteger)
    margin: int = Field(default=0, sa_type=BigInteger)
    xeris: int = 0
    verdict: str | None = None
    """Set only while the match counts in the standings."""
    place: int = Field(default=0, sa_column_kwargs=ZERO_AT_FIRST)
    xeri_rounds: int = Field(default=0, sa_column_kwargs=ZERO_AT_FIRST)


class LineRow(Row, table=True):
    """One line of a score sheet. A correction removes it and adds another at its position."""

    __tablename__ = "lines"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(default=UNSAVED, primary_key=True)
    match_id: int = Field(foreign_key="matches.id", index=True)
    position: int
    kind: str
    body: dict[str, Any] = Field(sa_type=JSON)
    added_by: int = Field(foreign_key="changes.id")
    removed_by: int | None = Field(default=None, foreign_key="changes.id")


class TournamentRow(Row, table=True):
    __tablename__ = "tournaments"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(default=UNSAVED, primary_key=True)
    name: str
    key: str = Field(index=True)
    format: str
    options: dict[str, Any] = Field(sa_type=JSON)
    draws: dict[str, Any] = Field(sa_type=JSON)
    """The seeding, the rounds as drawn, withdrawals, and what waits for the next draw."""
    rules_id: int = Field(foreign_key="rule_sets.id")
    target: int | None = None
    max_rounds: int | None = None
    played_on: date | None = None
    """With none, each match is dated by the day it ends."""
    dealer: int | None = None
    """The entrant who deals first in their matches."""
    tables: int | None = None
    seeding: str
    seed: int | None = None
    deleted_by: int | None = None
    minutes: int | None = None
    first_table: int | None = None


class EntrantRow(Row, table=True):
    __tablename__ = "entrants"

    tournament_id: int = Field(primary_key=True, foreign_key="tournaments.id")
    number: int = Field(primary_key=True)
    player_id: int = Field(foreign_key="players.id", index=True)
    partner_id: int | None = Field(default=None, foreign_key="players.id", index=True)
    team: str | None = None
