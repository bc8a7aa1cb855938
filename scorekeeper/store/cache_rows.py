"""The tables that hold only what was worked out from the finished matches."""

from datetime import date
from typing import Any

from sqlalchemy import JSON, BigInteger
from sqlmodel import Field

from scorekeeper.store.tables import ZERO_AT_FIRST, Row


class TallyRow(Row, table=True):
    """Cached: the sums of one lineup's finished matches under one rule set."""

    __tablename__ = "tallies"

    rules_id: int = Field(primary_key=True, foreign_key="rule_sets.id")
    first_id: int = Field(primary_key=True, foreign_key="players.id")
    second_id: int = Field(primary_key=True, foreign_key="players.id")
    """The higher of the two partners' ids; for someone playing alone, their own again."""
    won: int
    drawn: int
    lost: int
    points_for: int = Field(sa_type=BigInteger)
    points_against: int = Field(sa_type=BigInteger)
    margin: int = Field(sa_type=BigInteger)
    xeris: int
    places: int = Field(sa_column_kwargs=ZERO_AT_FIRST)
    xeri_rounds: int = Field(sa_column_kwargs=ZERO_AT_FIRST)


class CheckpointRow(Row, table=True):
    """Cached: where a player or a partnership stood at the end of a day. Any day's may be lacking.

    There is a row only for those who played since the checkpoint before.
    """

    __tablename__ = "checkpoints"

    subject: str = Field(primary_key=True)
    """What was worked out, such as ``ratings``."""
    rules: str = Field(primary_key=True)
    first_id: int = Field(primary_key=True)
    second_id: int = Field(primary_key=True)
    day: date = Field(primary_key=True, index=True)
    body: list[Any] = Field(sa_type=JSON)
