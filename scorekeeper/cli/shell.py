"""The ``shell`` command: it starts once and then runs many commands, so each answers at once."""

import sys
from collections.abc import Iterator
from dataclasses import replace

from scorekeeper import limits
from scorekeeper.cli.invocation import Context
from scorekeeper.cli.shell_lines import run_line
from scorekeeper.errors import WrongArguments
from scorekeeper.i18n import _


def shell(ctx: Context) -> None:
    if ctx.obj.nested:
        raise WrongArguments(_("This is already the shell."))
    invocation = replace(ctx.obj, nested=True)
    if invocation.can_prompt:
        from scorekeeper.cli.shell_prompt import prompt_for_commands

        prompt_for_commands(invocation)
        return
    for line in _piped_lines():
        run_line(line, invocation)


def _piped_lines() -> Iterator[str]:
    """Yield each command on standard input. Of a line that is too long, only the start is kept."""
    most_bytes = 4 * limits.LINE_CHARACTERS + 8  # More than the longest line takes in UTF-8.
    while raw := sys.stdin.buffer.readline(most_bytes):
        rest = raw
        while len(rest) == most_bytes and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(most_bytes)
        # Bytes that are not UTF-8 become surrogates, which no name or entry accepts.
        line = raw.decode("utf-8", "surrogateescape").lstrip("\ufeff")
        if rest is raw:  # Stripping a line that was cut might bring it under the limit.
            line = line.strip()
        if line in ("exit", "quit"):
            return
        if line and not line.startswith("#"):
            yield line
