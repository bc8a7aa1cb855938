"""Reads the lines of a file or of standard input for a command."""

import sys
from collections.abc import Iterator
from pathlib import Path

from scorekeeper import limits
from scorekeeper.cli.invocation import Invocation
from scorekeeper.errors import OverLimit, WrongArguments, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.text_files import decode, read_stream, read_text


def numbered_lines(invocation: Invocation, source: str) -> Iterator[tuple[int, str]]:
    """Yield every line that is not blank, with its number. ``-`` stands for standard input."""
    if source == "-" and invocation.nested:
        raise WrongArguments(_("The shell reads standard input itself. Name a file."))
    if source == "-":
        text = decode(read_stream(sys.stdin.buffer, source), source)
    else:
        text = read_text(Path(source))
    if text.rstrip().count("\n") >= limits.FILE_ROWS:
        raise OverLimit(
            _("{name} has more than {limit} rows.").format(
                name=quoted(source), limit=limits.FILE_ROWS
            )
        )
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.strip():
            yield number, line
