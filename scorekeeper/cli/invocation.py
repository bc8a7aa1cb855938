"""What a command runs with: the options that hold everywhere, the club, and where output goes."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TextIO, TypeVar

import typer

from scorekeeper.cli import streams
from scorekeeper.views.json_output.base import Json

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from scorekeeper.club import Club

_Result = TypeVar("_Result")


class WrongUsage(Exception):
    """The command line itself is wrong."""


@dataclass(frozen=True)
class Invocation:
    database: str | None
    language: str
    as_json: bool = False
    nested: bool = False
    """Run from the shell, a prompt or the demo, which give their own guidance."""
    out: TextIO = field(default_factory=lambda: sys.stdout)
    err: TextIO = field(default_factory=lambda: sys.stderr)
    clubs: dict[str | None, "Club"] = field(default_factory=dict)
    """Kept open across the commands of one shell."""

    @property
    def club(self) -> "Club":
        from scorekeeper.club import Club

        if self.database not in self.clubs:
            self.clubs[self.database] = Club(self.database)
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

    def emit(self, answer: Json) -> None:
        line = json.dumps(answer, ensure_ascii=not streams.is_unicode(self.out))
        print(line, file=self.out, flush=True)

    def show(self, renderable: "RenderableType") -> None:
        console_on(self.out).print(renderable)

    def say(self, sentence: str, style: str = "") -> None:
        console_on(self.out).print(sentence, style=style)

    def hint(self, sentence: str) -> None:
        """What to type next."""
        if not (self.as_json or self.nested):
            self.say(sentence, "dim")

    def warn(self, sentence: str, style: str = "yellow") -> None:
        console_on(self.err).print(sentence, style=style)


class Context(typer.Context):
    obj: Invocation


def console_on(stream: TextIO) -> "Console":
    """A console on which a plain string is only ever text."""
    from rich.console import Console

    return Console(
        file=stream, width=streams.width_of(stream), markup=False, emoji=False, highlight=False
    )
