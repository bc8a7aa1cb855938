"""Reads text files in whichever encoding people have saved them."""

import codecs
from pathlib import Path
from typing import BinaryIO

from scorekeeper import limits
from scorekeeper.database_files import open_binary
from scorekeeper.errors import NotFound, OverLimit, Unreadable, quoted
from scorekeeper.i18n import _

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_GREEK_LETTERS = {0xA2, *range(0xB8, 0xFF)}  # In Windows-1253.


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), path.name)


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        with open_binary(path) as stream:
            return read_stream(stream, path.name, limit)
    except FileNotFoundError:
        raise NotFound(_("There is no file {path}.").format(path=quoted(path))) from None
    except (OSError, ValueError) as error:
        raise Unreadable(
            _("{path} cannot be read: {reason}.").format(
                path=quoted(path), reason=getattr(error, "strerror", None) or error
            )
        ) from None


def read_stream(stream: BinaryIO, name: str, limit: int = limits.FILE_BYTES) -> bytes:
    content = stream.read(limit + 1)
    if len(content) > limit:
        size = f"{limit >> 20} MB" if limit >= 1 << 20 else f"{limit >> 10} KB"
        raise OverLimit(_("{name} is larger than {size}.").format(name=quoted(name), size=size))
    return content


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    """Return the text with plain line ends. Without an ``encoding``, it is detected."""
    try:
        text = content.decode(encoding or detect_encoding(content))
    except UnicodeError:
        text = None
    except (LookupError, ValueError):
        message = _("{name} is not an encoding. Some examples are utf-8, cp1254 and mac-greek.")
        raise Unreadable(message.format(name=quoted(encoding)), field="encoding") from None
    if text is None and encoding:
        message = _("{name} is not in the encoding {encoding}.")
        raise Unreadable(message.format(name=quoted(name), encoding=encoding), field="encoding")
    if text is None or "\0" in text:
        raise Unreadable(
            _("{name} is not a text file. Save it as UTF-8.").format(name=quoted(name))
        )
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def detect_encoding(content: bytes) -> str:
    """Return the likeliest of UTF-8, UTF-16, UTF-32 and the Greek and Western code pages."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:4096]
    if start.count(0) * 20 > len(start):  # Digits, commas and spaces each bring a zero byte.
        return "utf-16-be" if start[0::2].count(0) > start[1::2].count(0) else "utf-16-le"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        return _code_page(content)
    return "utf-8"


def _code_page(content: bytes) -> str:
    """Tell Greek, whose words are runs of high bytes, from Western accents among plain letters.

    Statistical detection is no use here: a score sheet holds only a few short names.
    """
    shape = content.translate(
        bytes(0xC0 if byte in _GREEK_LETTERS else byte for byte in range(256))
    )
    if b"\xb6\xc0\xc0" in shape:  # The one letter, Ά, that ISO's Greek has elsewhere.
        return "iso8859-7"
    return "cp1253" if b"\xc0\xc0\xc0" in shape else "cp1252"
