"""Guards the standard streams, so that no encoding and no failed write gives a traceback."""

import codecs
import errno
import io
import os
import shutil
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from scorekeeper.i18n import _

_UNLIMITED_WIDTH = 10_000
_LOOKALIKES = dict(zip("♣♦♥♠█·–−½─│›→", "CDHS#.--=-|>>", strict=True))


class OutputFailed(Exception):
    """Standard output cannot be written. ``message`` is empty if its reader has simply gone."""

    def __init__(self, error: OSError) -> None:
        # A pipe is closed early by `| head`. Windows reports that as an invalid argument.
        closed = error.errno in (errno.EPIPE, errno.EINVAL)
        wording = _("The answer could not be written: {reason}. Any change was still recorded.")
        self.message = "" if closed else wording.format(reason=error.strerror)


def set_up() -> None:
    """Open any stream that is missing, and print a lookalike for what cannot be encoded."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    codecs.register_error("lookalike", _lookalikes)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="lookalike")


@contextmanager
def writing(stream: TextIO) -> Iterator[None]:
    """Raise ``OutputFailed`` if a write fails. A failure of standard error is passed over."""
    try:
        yield
    except OSError as error:
        # What is left in the buffer is sent nowhere, or Python would complain again as it exits.
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        if stream is not sys.stderr:
            raise OutputFailed(error) from None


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
