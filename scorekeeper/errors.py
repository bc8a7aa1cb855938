"""Refusals: what the program says when it will not do something. A refusal changes nothing."""

from typing import ClassVar, Self

from scorekeeper.i18n import _


class Refusal(Exception):
    """``message`` is for people; ``code`` and ``details`` are for programs."""

    code: ClassVar[str]

    def __init__(self, *sentences: str, **details: object) -> None:
        self.message = " ".join(filter(None, sentences))
        self.details = details
        super().__init__(self.message)

    def at_line(self, line: int) -> Self:
        """The same refusal, placed in a file."""
        message = _("Line {line}: {message}").format(line=line, message=self.message)
        return type(self)(message, **{**self.details, "line": line})

    def followed_by(self, *sentences: str) -> Self:
        return type(self)(self.message, *sentences, **self.details)


class Unreadable(Refusal):
    """The text or file cannot be read."""

    code = "unreadable"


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


def quoted(text: object) -> str:
    """Someone's input, shortened and safe to show inside a message."""
    shown = "".join(char if char.isprintable() else "�" for char in " ".join(str(text).split()))
    return f'"{shown}"' if len(shown) <= 80 else f'"{shown[:77]}..."'
