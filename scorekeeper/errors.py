"""Refusals: what the program says when it will not do something. A refusal changes nothing."""

from typing import ClassVar, Self

from scorekeeper.hints import Hint
from scorekeeper.i18n import _
from scorekeeper.notices import Notice


class Refusal(Exception):
    """Says why a request was refused, and what can be done about it.

    It is raised with sentences and hints, in the order in which they are read. ``message`` has
    them all, with each hint worded as a command. A page shows ``text`` and ``hints`` instead, and
    marks ``field``. ``code`` and ``details`` are for programs.
    """

    code: ClassVar[str]

    def __init__(self, *parts: str | Hint, field: str | None = None, **details: object) -> None:
        self.message = Notice(*parts, field=field)
        self.details = details
        super().__init__(self.message)

    @property
    def text(self) -> str:
        """The cause alone, without any command or flag."""
        return self.message.text

    @property
    def hints(self) -> tuple[Hint, ...]:
        return self.message.hints

    @property
    def field(self) -> str | None:
        """The name of the argument at fault, if there is one."""
        return self.message.field

    def at_line(self, line: int) -> Self:
        """Return the same refusal with the number of the line in a file that caused it."""
        placed = self.preceded_by(_("Line {line}:").format(line=line))
        placed.details["line"] = line
        return placed

    def preceded_by(self, *parts: str) -> Self:
        return self._with_message(*parts, self.message)

    def followed_by(self, *parts: str | Hint) -> Self:
        return self._with_message(self.message, *parts)

    def _with_message(self, *parts: str | Hint) -> Self:
        return type(self)(*parts, field=self.field, **self.details)


class Unreadable(Refusal):
    """The text or file cannot be read."""

    code = "unreadable"


class WrongArguments(Unreadable):
    """The arguments do not go together, or one that is needed is missing."""


class Ambiguous(Refusal):
    """It can be read in more than one way."""

    code = "ambiguous"


class Impossible(Refusal):
    """It reads, but no real round or match ends so."""

    code = "impossible"


class Illegal(Refusal):
    """A play breaks a rule of the game."""

    code = "illegal"


class NotFound(Refusal):
    """It names something that does not exist."""

    code = "not-found"


class Conflict(Refusal):
    """It clashes with what is already recorded."""

    code = "conflict"


class OverLimit(Refusal):
    """It is larger than the program takes."""

    code = "limit"


class StorageFailure(Refusal):
    """The database or a file cannot be used."""

    code = "storage"


class OutcomeUnknown(StorageFailure):
    """The connection was lost during a commit. Unlike any other refusal, it may have recorded."""


def quoted(text: object) -> str:
    """Put a person's input in quotes, shortened and safe to show inside a message."""
    shown = "".join(char if char.isprintable() else "�" for char in " ".join(str(text).split()))
    return f'"{shown}"' if len(shown) <= 80 else f'"{shown[:77]}..."'
