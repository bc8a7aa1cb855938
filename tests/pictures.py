"""Makes and measures PNG pictures."""

import struct
import zlib


def png(width=3, height=2):
    """Return a red picture."""

    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress((b"\0" + b"\xc8\0\0" * width) * height))
    return b"\x89PNG\r\n\x1a\n" + head + rows + chunk(b"IEND", b"")


def png_size(content):
    assert content.startswith(b"\x89PNG")
    return struct.unpack_from(">II", content, 16)
