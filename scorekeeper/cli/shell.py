"""The ``shell`` command: one process for many commands, so that each answers at once."""

import shlex
import sys
from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.cli import app
from scorekeeper.cli.commands import COMMANDS
from scorekeeper.cli.invocation import Context, Invocation, WrongUsage
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.i18n import _

_GROUPS = {path.split()[0] for path in COMMANDS}


def shell(ctx: Context) -> None:
    if ctx.obj.nested:
        raise WrongUsage(_("This is already the shell."))
    invocation = replace(ctx.obj, nested=True)
    if invocation.can_prompt:
        from scorekeeper.cli.shell_prompt import converse

        converse(invocation)
        return
    for line in _piped_lines():
        run_line(line, invocation)


def run_line(line: str, invocation: Invocation) -> int:
    """Run a command, with or without ``xeri`` before it. A bare entry is a round."""
    try:
        words = split_line(line)
    except Unreadable as refusal:
        app.report(invocation, refusal)
        return app.WRONG_USAGE
    if words[:1] == ["xeri"]:
        del words[0]
    is_entry = words and ":" in line and words[0] not in _GROUPS and not words[0].startswith("-")
    return app.run(["round", *words] if is_entry else words, invocation)


def split_line(line: str) -> list[str]:
    """Words as a shell parts them, except that O'Neill's apostrophe opens no quotation."""
    opens_single_quote = any(word.startswith("'") for word in line.split())
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.quotes = "\"'" if opens_single_quote else '"'
    try:
        return list(lexer)
    except ValueError:
        raise Unreadable(
            _("{line} opens a quotation and never closes it.").format(line=quoted(line))
        ) from None


def _piped_lines() -> Iterator[str]:
    for raw in sys.stdin.buffer:
        # Bytes that are no UTF-8 become surrogates, which no name or entry accepts.
        line = raw.decode("utf-8", "surrogateescape").lstrip("\ufeff").strip()
        if line in ("exit", "quit"):
            return
        if line and not line.startswith("#"):
            yield line
