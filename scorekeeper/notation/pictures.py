"""Checks a club's logo, and keeps it as a ``data:`` address that a page can show as it is."""

import base64
import struct
import zlib

from scorekeeper import limits
from scorekeeper.errors import OverLimit, Unreadable
from scorekeeper.i18n import _

_PNG = b"\x89PNG\r\n\x1a\n"
_JPEG = b"\xff\xd8\xff"
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)
_JPEG_SCAN, _JPEG_END = b"\xff\xda", b"\xff\xd9"


def read_logo(content: bytes) -> str:
    """Return the address for a PNG or a JPEG. Raises ``Unreadable`` or ``OverLimit``.

    SVG is not taken, because it can hold scripts and name other files.
    """
    if len(content) > limits.LOGO_BYTES:
        wording = _("The logo is larger than {count} MB. Save a smaller copy of it.")
        raise OverLimit(wording.format(count=limits.LOGO_BYTES >> 20), field="logo")
    if not content.startswith((_PNG, _JPEG)):
        raise Unreadable(_("The logo must be a PNG or a JPEG picture."), field="logo")
    kind, measure = ("png", _png_size) if content.startswith(_PNG) else ("jpeg", _jpeg_size)
    try:
        width, height = measure(content)
    except (ValueError, struct.error):
        width = height = 0
    if not (width and height):
        raise Unreadable(_("The logo's file is damaged or cut short."), field="logo")
    if max(width, height) > limits.LOGO_PIXELS:
        wording = _("The logo is {width} by {height} pixels. Neither side may be over {most}.")
        raise OverLimit(
            wording.format(width=width, height=height, most=limits.LOGO_PIXELS), field="logo"
        )
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def is_logo(address: str) -> bool:
    """Tell whether a text is what ``read_logo`` returns, as one from an export may not be."""
    try:
        return read_logo(base64.b64decode(address.partition(",")[2])) == address
    except (ValueError, Unreadable, OverLimit):
        return False


def _png_size(content: bytes) -> tuple[int, int]:
    """Return the width and the height, once every chunk has been found whole."""
    at, kinds = len(_PNG), list[bytes]()
    while kinds[-1:] != [b"IEND"]:
        length, kind = struct.unpack_from(">I4s", content, at)
        end = at + 8 + length
        if struct.unpack_from(">I", content, end) != (zlib.crc32(content[at + 4 : end]),):
            raise ValueError(kind)
        kinds.append(kind)
        at = end + 4
    if kinds[0] != b"IHDR" or b"IDAT" not in kinds:
        raise ValueError(kinds)
    return struct.unpack_from(">II", content, len(_PNG) + 8)


def _jpeg_size(content: bytes) -> tuple[int, int]:
    """Return the width and the height, if the picture's data follows them and has an end."""
    at = 2
    while True:
        prefix, marker, length = struct.unpack_from(">BBH", content, at)
        if prefix != 0xFF:
            raise ValueError(at)
        if marker in _JPEG_FRAMES:
            content.index(_JPEG_END, content.index(_JPEG_SCAN, at))
            height, width = struct.unpack_from(">HH", content, at + 5)
            return width, height
        at += 1 if marker == 0xFF else 2 + length
