"""Hints: what a person can do next, as data that each front end shows in its own way.

>>> hint = Hint("To bring it back", HintAction.RESTORE_MATCH, match=3)
>>> hint.as_sentence()
'To bring it back: xeri match restore 3'
>>> Hint("If time ran out", HintAction.RETRY, stopped=True).as_sentence()
'If time ran out, add --stopped.'
"""

import re
import shlex
import sys
from enum import StrEnum

from scorekeeper.i18n import _


class HintAction(StrEnum):
    """What a hint suggests. Apart from ``RETRY``, the value is the name of the command."""

    RETRY = "retry"
    """Make the same request again, with the hint's arguments added."""
    NEW_MATCH = "new"
    RESULT = "result"
    FIX = "fix"
    UNDO = "undo"
    SHOW_MATCH = "show"
    LIST_MATCHES = "matches"
    LOG = "log"
    SETTINGS = "settings"
    SET_MATCH = "match set"
    LEAVE_MATCH = "match leave"
    DELETE_MATCH = "match delete"
    RESTORE_MATCH = "match restore"
    RENAME_PLAYER = "player rename"
    MERGE_PLAYERS = "player merge"
    ADD_ENTRANT = "tournament add"
    NEXT_DRAW = "tournament next"
    UNPAIR = "tournament unpair"
    SET_TOURNAMENT = "tournament set"
    WITHDRAW = "tournament withdraw"
    SETTLE = "tournament settle"
    RESTORE_TOURNAMENT = "tournament restore"
    NEW_SEASON = "season new"
    IMPORT = "import"
    RESTORE_BACKUP = "restore"
    VERIFY = "verify"


# The arguments that a command takes by position. Every other argument is written as a flag.
_POSITIONAL = {
    HintAction.NEW_MATCH: ("first", "second"),
    HintAction.SHOW_MATCH: ("match",),
    HintAction.SET_MATCH: ("match",),
    HintAction.LEAVE_MATCH: ("match", "name"),
    HintAction.DELETE_MATCH: ("match",),
    HintAction.RESTORE_MATCH: ("match",),
    HintAction.RENAME_PLAYER: ("old", "new"),
    HintAction.MERGE_PLAYERS: ("mistyped", "into"),
    HintAction.ADD_ENTRANT: ("tournament", "entrant"),
    HintAction.NEXT_DRAW: ("tournament",),
    HintAction.UNPAIR: ("tournament",),
    HintAction.SET_TOURNAMENT: ("tournament",),
    HintAction.WITHDRAW: ("tournament", "entrant"),
    HintAction.SETTLE: ("tournament", "first", "second"),
    HintAction.RESTORE_TOURNAMENT: ("tournament",),
    HintAction.NEW_SEASON: ("season",),
    HintAction.IMPORT: ("file",),
    HintAction.RESTORE_BACKUP: ("file",),
}

Argument = str | int | bool | None
"""``None`` stands for a value that the person has to supply."""


class Hint:
    """An action with its arguments. ``purpose`` says when or why to take it, without a stop."""

    def __init__(self, purpose: str, action: HintAction, /, **arguments: Argument) -> None:
        self.purpose = purpose
        self.action = action
        self.arguments = arguments

    def __repr__(self) -> str:
        return f"Hint({self.purpose!r}, {self.action!r}, **{self.arguments!r})"

    def as_sentence(self) -> str:
        """Word the hint for a terminal, with a command line that can be pasted."""
        positional = _POSITIONAL.get(self.action, ())
        words = [_value(name, self.arguments.get(name)) for name in positional]
        words += [
            as_flag(name) if value is True else f"{as_flag(name)} {_value(name, value)}"
            for name, value in self.arguments.items()
            if name not in positional
        ]
        if self.action is HintAction.RETRY:
            wording = _("{purpose}, add {options}.")
            return wording.format(purpose=self.purpose, options=" ".join(words))
        return f"{self.purpose}: {' '.join(['xeri', self.action, *words])}"


def as_flag(name: str) -> str:
    """Spell an argument's name as a flag: ``best_of`` is ``--best-of``."""
    return "--" + name.replace("_", "-")


def as_argument(text: str, *, windows: bool = sys.platform == "win32") -> str:
    """Quote a text, if it needs it, so that a suggested command can be pasted into a shell."""
    if re.fullmatch(r"[\w+.:\\/-]+" if windows else r"[\w+.-]+", text):
        return text
    if windows:
        return _quoted_for_cmd(text)
    # Double quotes work in every shell, unless they would expand something.
    return shlex.quote(text) if set(text) & set('"$`\\!') else f'"{text}"'


def _quoted_for_cmd(text: str) -> str:
    """Quote a text for cmd.exe, which has no single quotes."""
    # %NAME% is expanded even inside quotes, but not once quotes stand within the name.
    pieces = text.split("%") if text.count("%") > 1 else [text]
    # Backslashes are doubled before a quote, the closing one included, and a quote is doubled too.
    escaped = (re.sub(r'(\\+)(?="|$)', r"\1\1", piece).replace('"', '""') for piece in pieces)
    return "%".join(f'"{piece}"' for piece in escaped)


def _value(name: str, value: Argument) -> str:
    if value is not None:
        return as_argument(str(value))
    match name:
        case "match" | "change":
            return "ID"
        case "target" | "port" | "table":
            return "N"
        case "file" | "db":
            return _("FILE")
        case "columns":
            return "A,B"
        case "date":
            return _("DATE")
    return _("NAME")
