"""Splits a typed line into words, and runs it as a command."""

import re
import sys
from itertools import takewhile

from scorekeeper import limits
from scorekeeper.cli import app
from scorekeeper.cli.commands import COMMANDS
from scorekeeper.cli.invocation import WRONG_USAGE, Invocation
from scorekeeper.errors import OverLimit, Refusal, Unreadable, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.shorthand import bare_figures, table_and_scores

_FIRST_WORDS = {path.split()[0] for path in COMMANDS}


def run_line(line: str, invocation: Invocation) -> int:
    """Run a command, with or without ``xeri`` before it. A bare entry is a round.

    A line such as ``table 3, 105-80`` is that table's final score.
    """
    try:
        words = split_line(line)
    except Refusal as refusal:
        invocation.report(refusal)
        return WRONG_USAGE
    if words[:1] == ["xeri"]:
        del words[0]
    return app.run([*_implied_command(words), *words], invocation)


def _implied_command(words: list[str]) -> list[str]:
    if not words or words[0] in _FIRST_WORDS or words[0].startswith("-"):
        return []
    text = " ".join(takewhile(lambda word: not word.startswith("--"), words))
    if table_and_scores(text):
        return ["result"]
    return ["round"] if ":" in text or len(bare_figures(text)) > 1 else []


def split_line(line: str, *, windows: bool = sys.platform == "win32") -> list[str]:
    """Split a line into words at the spaces outside quotes.

    Unlike in a POSIX shell, O'Neill keeps its apostrophe and ``Backups\\club`` its backslash.
    """
    if len(line) > limits.LINE_CHARACTERS:
        wording = _("A line holds {limit} characters at most.")
        raise OverLimit(wording.format(limit=limits.LINE_CHARACTERS))
    single_quotes = any(word.startswith("'") for word in line.split())
    words: list[list[str]] = [[]]
    for piece in _pieces(windows, single_quotes).finditer(line):
        kind = piece.lastgroup
        if kind is None:
            words.append([])
        elif kind == "unclosed":
            wording = _("{line} opens a quotation and never closes it.")
            raise Unreadable(wording.format(line=quoted(line)))
        elif kind == "double":
            words[-1].append(re.sub(r'"(")' if windows else r'\\([\\"])', r"\1", piece[kind]))
        else:
            words[-1].append(piece[kind])
    return ["".join(pieces) for pieces in words if pieces]


def _pieces(windows: bool, single_quotes: bool) -> re.Pattern[str]:
    """Return the pattern of the spaces between words, and of the pieces that make up a word."""
    patterns = [r"[ \t\r\n]+"]
    if windows:  # A backslash is part of a path there, and "" is a quote inside quotes.
        patterns += [r'"(?P<double>(?:[^"]|"")*+)"']
    else:  # It escapes only punctuation that no path would have after it.
        patterns += [r'"(?P<double>(?:[^"\\]|\\.)*+)"', r"(?P<share>(?<!\S)\\\\)"]
        patterns += [r"\\(?P<escaped>[^\w.])"]
    patterns += (
        [r"'(?P<single>[^']*)'", "(?P<unclosed>[\"'])"] if single_quotes else ['(?P<unclosed>")']
    )
    return re.compile("|".join([*patterns, r"(?P<plain>\w+|.)"]), re.DOTALL)
