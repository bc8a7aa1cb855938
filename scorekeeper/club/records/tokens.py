"""What a token allows, and to whom it was given."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    """The kinds of token. The values are stored, so they never change."""

    ORGANISER = "organiser"
    ASSISTANT = "assistant"
    """Enters the rounds and results of any match."""
    MATCH = "match"
    """Enters the rounds and the final score of one match."""
    TABLE = "table"
    """Does the same for whichever match of a tournament is at one table."""
    CLUB = "club"
    """Starts matches and rematches."""
    SIGN_UP = "sign-up"
    """Asks for a place in one tournament."""


STAFF = (Role.ORGANISER, Role.ASSISTANT)
"""The roles that sign in at the desk."""


class Grant(NamedTuple):
    """A token that is in force, without its secret."""

    id: int
    role: Role
    match: int | None = None
    tournament_id: int | None = None
    table: int | None = None
    name: str | None = None
    """The person whom the organiser gave it to."""
    browser: str | None = None
    """The browser that signed in with it, such as ``Firefox, Android``. A link has none."""
    single_use: bool = False
    issued_at: datetime | None = None

    @property
    def author(self) -> str:
        """Who the log says made a change with this token. Like the whole log, it is in English."""
        number = self.match or self.table
        who = self.name or (f"{self.role} {number}" if number else self.role.value)
        return f"{who} ({self.browser})" if self.browser else who


class Registration(NamedTuple):
    """Where a tournament's sign-ups and check-ins stand."""

    tournament_id: int
    """Links hold this rather than the name, which can change."""
    is_open: bool
    """Whether a sign-up link is in force."""
    waiting: dict[int, str]
    """The entrants who await approval, by the id of their sign-up, oldest first."""
    present: frozenset[str]
