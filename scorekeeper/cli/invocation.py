"""Holds what every command needs: the shared options, the club and the output streams."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TextIO, TypeVar

import typer

from scorekeeper.cli import streams
from scorekeeper.errors import Refusal
from scorekeeper.i18n import switch_language
from scorekeeper.views.json_output.base import Json
from scorekeeper.views.json_output.refusals import refusal_json

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from scorekeeper.club import Club

REFUSED, WRONG_USAGE = 1, 2
"""The exit statuses of a refusal and of a wrong command line."""

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Invocation:
    database: str | None
    language: str
    as_json: bool = False
    nested: bool = False
    """Whether the shell, a prompt or the demo runs the command. They give their own guidance."""
    out: TextIO = field(default_factory=lambda: sys.stdout)
    err: TextIO = field(default_factory=lambda: sys.stderr)
    clubs: dict[str | None, "Club"] = field(default_factory=dict)
    """The open clubs by location, which the commands of one shell share."""
    typed_language: str | None = None
    """The value of a ``--lang`` that follows the command's name, which ``settings`` keeps."""
    language_is_chosen: bool = False
    """Whether ``--lang`` or XERI_LANG names the language. Otherwise the club's setting does."""

    @property
    def club(self) -> "Club":
        """Open the club. From here on, the command speaks the club's language."""
        club = self.unopened_club
        if not self.language_is_chosen and (language := club.settings.get().lang):
            switch_language(language)
        return club

    @property
    def unopened_club(self) -> "Club":
        """Return the club without reading its database, which may be missing or damaged."""
        from scorekeeper.club import Club

        if self.database not in self.clubs:
            self.clubs[self.database] = Club(self.database, warn=self.warn)
        return self.clubs[self.database]

    @property
    def can_prompt(self) -> bool:
        return not self.as_json and sys.stdin.isatty() and self.out.isatty()

    def close(self) -> None:
        for club in self.clubs.values():
            club.close()

    def answer(
        self,
        result: _Result,
        as_json: Callable[[_Result], Json],
        as_text: Callable[[_Result], "RenderableType"] | None = None,
    ) -> None:
        """Print a result, and whatever notices came with it."""
        news, warnings, upcoming = getattr(result, "notices", ((), (), ()))
        if self.as_json:
            self.emit(as_json(result))
        else:
            for sentence in news:
                self.say(sentence)
            if as_text:
                self.show(as_text(result))
            for sentence in upcoming:
                self.say(sentence, "bold")
        for sentence in warnings:
            self.warn(sentence)

    def report(self, refusal: Refusal, closing_line: str = "") -> None:
        """Print a refusal: as JSON on standard output, or as text on standard error."""
        if self.as_json:
            self.emit(refusal_json(refusal, for_terminal=True))
            return
        self.warn(refusal.message, "red")
        if closing_line:
            self.warn(closing_line, "")

    def emit(self, answer: Json) -> None:
        """Print an answer as one line of JSON."""
        self.write(json.dumps(answer, ensure_ascii=not streams.is_unicode(self.out)))

    def write(self, text: str) -> None:
        """Print text as it is, without wrapping it."""
        with streams.writing(self.out):
            print(text, file=self.out, flush=True)

    def show(self, renderable: "RenderableType") -> None:
        with streams.writing(self.out):
            console_on(self.out).print(renderable)

    def say(self, sentence: str, style: str = "") -> None:
        with streams.writing(self.out):
            console_on(self.out).print(sentence, style=style)

    def hint(self, sentence: str) -> None:
        """Say what to type next, unless a script or a prompt is running the command."""
        if not (self.as_json or self.nested):
            self.say(sentence, "dim")

    def warn(self, sentence: str, style: str = "yellow") -> None:
        with streams.writing(self.err):
            console_on(self.err).print(sentence, style=style)


class Context(typer.Context):
    obj: Invocation


def console_on(stream: TextIO) -> "Console":
    """Return a console that never reads a plain string as markup or emoji."""
    from rich.console import Console

    return Console(
        file=stream, width=streams.width_of(stream), markup=False, emoji=False, highlight=False
    )
