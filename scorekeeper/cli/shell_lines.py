"""Splits a typed line into words, and runs it as a command."""

import shlex

from scorekeeper.cli import app
from scorekeeper.cli.commands import COMMANDS
from scorekeeper.cli.invocation import WRONG_USAGE, Invocation
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.i18n import _

_FIRST_WORDS = {path.split()[0] for path in COMMANDS}


def run_line(line: str, invocation: Invocation) -> int:
    """Run a command, with or without ``xeri`` before it. A bare entry is a round."""
    try:
        words = split_line(line)
    except Unreadable as refusal:
        invocation.report(refusal)
        return WRONG_USAGE
    if words[:1] == ["xeri"]:
        del words[0]
    is_entry = (
        words and ":" in line and words[0] not in _FIRST_WORDS and not words[0].startswith("-")
    )
    return app.run(["round", *words] if is_entry else words, invocation)


def split_line(line: str) -> list[str]:
    """Split a line into words as a shell does, but let a name like O'Neill keep its apostrophe."""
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
