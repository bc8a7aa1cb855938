"""The ``shell`` command: it starts once and then runs many commands, so each answers at once."""

import sys
from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.cli.invocation import Context, WrongUsage
from scorekeeper.cli.shell_lines import run_line
from scorekeeper.i18n import _


def shell(ctx: Context) -> None:
    if ctx.obj.nested:
        raise WrongUsage(_("This is already the shell."))
    invocation = replace(ctx.obj, nested=True)
    if invocation.can_prompt:
        from scorekeeper.cli.shell_prompt import prompt_for_commands

        prompt_for_commands(invocation)
        return
    for line in _piped_lines():
        run_line(line, invocation)


def _piped_lines() -> Iterator[str]:
    for raw in sys.stdin.buffer:
        # Bytes that are not UTF-8 become surrogates, which no name or entry accepts.
        line = raw.decode("utf-8", "surrogateescape").lstrip("\ufeff").strip()
        if line in ("exit", "quit"):
            return
        if line and not line.startswith("#"):
            yield line
