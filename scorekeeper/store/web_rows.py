"""The tables that only the web service fills: access, sign-ups and repeated requests."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, false
from sqlmodel import Field

from scorekeeper.store.tables import NEVER_REUSE_IDS, UNSAVED, Row


class TokenRow(Row, table=True):
    """The right to write through the web service. Only the secret's digest is kept."""

    __tablename__ = "tokens"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(default=UNSAVED, primary_key=True)
    digest: str
    match_id: int | None = Field(default=None, foreign_key="matches.id", index=True)
    revoked: bool = False
    role: str = Field(default="organiser", sa_column_kwargs={"server_default": "organiser"})
    tournament_id: int | None = None
    """Here and below this is no foreign key, so that it never holds up an undo."""
    table_number: int | None = None
    name: str | None = None
    browser: str | None = None
    single_use: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    issued_at: datetime | None = None


class SignUpRow(Row, table=True):
    """Someone who has asked for a place in a tournament, and awaits approval."""

    __tablename__ = "sign_ups"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(default=UNSAVED, primary_key=True)
    tournament_id: int
    entrant: str


class CheckInRow(Row, table=True):
    """An entrant who has been ticked as present."""

    __tablename__ = "check_ins"

    tournament_id: int = Field(primary_key=True)
    entrant: int = Field(primary_key=True)


class SavedAnswerRow(Row, table=True):
    """The answer to a write that came with an idempotency key. A round has a receipt instead."""

    __tablename__ = "saved_answers"

    key: str = Field(primary_key=True)
    at: datetime = Field(index=True)
    answer: dict[str, Any] = Field(sa_type=JSON)


class ReceiptRow(Row, table=True):
    """A write that came with an idempotency key, so that sending it again changes nothing."""

    __tablename__ = "receipts"

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    key: str = Field(primary_key=True)
