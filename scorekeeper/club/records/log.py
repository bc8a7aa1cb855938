"""The log, which has one line for each change to the club."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from scorekeeper.club.records.notices import Notices


class Action(StrEnum):
    """The kinds of change. The values are stored and exported, so they never change."""

    NEW_MATCH = "new"
    ROUND = "round"
    RESULT = "result"
    ADJUST = "adjust"
    FIX = "fix"
    UNDO = "undo"
    SET_MATCH = "set"
    JOIN = "join"
    LEAVE = "leave"
    DELETE_MATCH = "delete"
    RESTORE_MATCH = "restore"
    RENAME_PLAYER = "rename"
    MERGE_PLAYERS = "merge"
    DELETE_PLAYER = "player delete"
    HOUSE_RULES = "house"
    SETTINGS = "settings"
    NEW_SEASON = "season new"
    SET_SEASON = "season set"
    ADD_NIGHTS = "season add"
    PLACINGS = "season night"
    REMOVE_NIGHT = "season remove"
    IMPORT = "import"
    REPAIR = "verify"
    NEW_TOURNAMENT = "tournament new"
    DRAW = "tournament next"
    ADD_ENTRANTS = "tournament add"
    WITHDRAW = "tournament withdraw"
    SUBSTITUTE = "tournament substitute"
    PAIR = "tournament pair"
    BYE = "tournament bye"
    UNPAIR = "tournament unpair"
    SET_TOURNAMENT = "tournament set"
    SWAP = "tournament swap"
    SETTLE = "tournament settle"
    STOP = "tournament stop"
    DELETE_TOURNAMENT = "tournament delete"
    RESTORE_TOURNAMENT = "tournament restore"


@dataclass(frozen=True)
class Change:
    """One line of the log. ``action`` is a value of ``Action``, and ``typed`` its arguments."""

    id: int
    at: datetime
    action: str
    typed: str
    match: int | None
    undone: bool
    author: str | None = None
    """Who made it through the service. A command or a program leaves no name."""

    @property
    def text(self) -> str:
        """The change as it was typed, such as ``round Maria: 26 | Nikos: 9``."""
        return f"{self.action} {self.typed}".strip()


@dataclass(frozen=True)
class Undone:
    change: int
    """The id of the undo itself. Undoing it brings everything back."""
    undone: tuple[Change, ...]
    """The change that was asked for and any that rested on it, oldest first."""
    notices: Notices = field(default=Notices(), compare=False)
