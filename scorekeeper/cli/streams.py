"""Sets up the standard streams, so that Greek and suits can be printed in any encoding."""

import codecs
import io
import os
import shutil
import sys
import unicodedata
from typing import TextIO

_UNLIMITED_WIDTH = 10_000
_LOOKALIKES = dict(zip("♣♦♥♠█·–−½─│›→", "CDHS#.--=-|>>", strict=True))


def allow_any_character() -> None:
    """Make the standard streams print a lookalike for any character that they cannot encode."""
    codecs.register_error("lookalike", _lookalikes)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="lookalike")


def is_unicode(stream: TextIO) -> bool:
    return (stream.encoding or "utf-8").lower().startswith("utf")


def width_of(stream: TextIO) -> int:
    """Return the width to lay text out in. A pipe has no limit, unless COLUMNS sets one."""
    columns = shutil.get_terminal_size((_UNLIMITED_WIDTH, 0)).columns
    return max(columns, 20) if stream.isatty() or _columns_are_set() else _UNLIMITED_WIDTH


def _columns_are_set() -> bool:
    return os.environ.get("COLUMNS", "").isdecimal()


def _lookalikes(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_lookalike, error.object[error.start : error.end])), error.end


def _lookalike(char: str) -> str:
    """Return a single ASCII character, so that tables stay aligned. Μαρία becomes Maria."""
    base = unicodedata.normalize("NFD", char)[0]
    name = unicodedata.name(base, "")
    if base.isascii():
        return base
    if name.startswith("GREEK") and "LETTER" in name:
        initial = name.split()[-1][0]
        return initial if base.isupper() else initial.lower()
    return _LOOKALIKES.get(char, "+" if name.startswith("BOX") else "?")
