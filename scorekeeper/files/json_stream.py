"""Reads JSON one value at a time, so that a file of any size takes little memory."""

import json
import re
from collections import deque
from collections.abc import Iterator
from typing import TextIO

_CHUNK = 1 << 18
_LONGEST_VALUE = 1 << 23
_SPACE = re.compile(r"[ \t\r\n]*")
_decode = json.JSONDecoder().raw_decode


class MalformedJson(Exception):
    """The text is not the JSON that was expected."""

    def __init__(self, line: int) -> None:
        self.line = line


class JsonStream:
    """A position in a JSON text. Every method that reads may raise ``MalformedJson``."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._text = ""
        self._at = 0
        self._characters_dropped = 0
        self._lines_dropped = 0

    @property
    def offset(self) -> int:
        """The number of characters that have been read."""
        return self._characters_dropped + self._at

    def skip_to(self, offset: int) -> None:
        """Move forward to an offset that an earlier reading of the same text gave."""
        while offset > self._characters_dropped + len(self._text):
            self._at = len(self._text)
            if not self._read_more():
                raise self.malformed()
        self._at = offset - self._characters_dropped

    def keys(self) -> Iterator[str]:
        """Yield an object's keys. The caller reads each key's value before asking for the next."""
        for _member in self._members("{", "}"):
            key = self.value()
            if not isinstance(key, str) or not self._take(":"):
                raise self.malformed()
            yield key

    def items(self) -> Iterator[object]:
        """Yield an array's items."""
        for _member in self._members("[", "]"):
            yield self.value()

    def value(self) -> object:
        """Read one whole value."""
        self._peek()
        while True:
            try:
                value, end = _decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if len(self._text) - self._at < _LONGEST_VALUE and self._read_more():
                    continue
                raise self.malformed(error.pos) from None
            except (RecursionError, ValueError):  # Nested too deeply, or an endless number.
                raise self.malformed() from None
            if end < len(self._text) or not self._read_more():  # A number may go on.
                self._at = end
                return value

    def skip_value(self) -> None:
        """Pass over one value. An array may be of any length."""
        if self._peek() == "[":
            deque(self.items(), maxlen=0)
        else:
            self.value()

    def end(self) -> None:
        """Check that nothing but spaces is left."""
        if self._peek():
            raise self.malformed()

    def malformed(self, at: int | None = None) -> MalformedJson:
        """Return the error for a fault at the present position, or at another in the buffer."""
        return MalformedJson(self._lines_dropped + self._text.count("\n", 0, at or self._at) + 1)

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        if not self._take(opening):
            raise self.malformed()
        if self._take(closing):
            return
        yield
        while self._take(","):
            yield
        if not self._take(closing):
            raise self.malformed()

    def _take(self, mark: str) -> bool:
        found = self._peek() == mark
        self._at += found
        return found

    def _peek(self) -> str:
        """Return the next character that is not a space, or an empty string at the end."""
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._at = space.end()
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _read_more(self) -> bool:
        more = self._stream.read(max(_CHUNK, len(self._text) - self._at))
        if more:
            self._characters_dropped += self._at
            self._lines_dropped += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
