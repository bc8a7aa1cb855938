"""Draws a printout's HTML as a PDF or a PNG with plutoprint, which is slow to import."""

import struct
import zlib
from base64 import b64encode
from functools import cache
from io import BytesIO

import plutoprint

from scorekeeper.errors import OverLimit
from scorekeeper.i18n import _
from scorekeeper.resources import DATA
from scorekeeper.views.print_formats import PDF_MARK, PNG_MARK

_FONTS = (
    ("xeri sans", "normal", "LiberationSans-Regular.ttf"),
    ("xeri sans", "bold", "LiberationSans-Bold.ttf"),
    ("xeri serif", "bold", "SourceSerifPro-Bold.ttf"),
)
# A picture is the page as a screen shows it, without the desk that the sheet lies on.
_PICTURE = (
    "html body { margin: 0 !important; min-height: 0 !important; max-width: none !important }"
)
_DOTS_PER_PIXEL = 2
_TALLEST_PICTURE = 24_000
_PNG_HEADER_BYTES = 33


class _Nothing(plutoprint.ResourceFetcher):
    """Answers whatever a page asks for, so that neither the network nor a file is ever read."""

    def fetch_url(self, url: str) -> plutoprint.ResourceData:
        return plutoprint.ResourceData(b"")


def pdf(html: str) -> bytes:
    book, written = _laid_out(html, plutoprint.MEDIA_TYPE_PRINT), BytesIO()
    book.set_metadata(plutoprint.PDF_METADATA_CREATOR, "xeri")
    book.write_to_pdf_stream(written)
    version, comment, rest = written.getvalue().split(b"\n", 2)
    # The offsets in a PDF hold only if the mark is as long as the comment that it replaces.
    fits = len(comment) + 1 == len(PDF_MARK)
    return version + b"\n" + PDF_MARK + rest if fits else written.getvalue()


def png(html: str) -> bytes:
    book, written = _laid_out(html, plutoprint.MEDIA_TYPE_SCREEN, _PICTURE), BytesIO()
    if book.get_document_height() * _DOTS_PER_PIXEL > _TALLEST_PICTURE:
        raise OverLimit(_("This is too long for one picture. Make a PDF instead."), field="format")
    book.write_to_png_stream(written, round(book.get_document_width()) * _DOTS_PER_PIXEL)
    length, checksum = struct.pack(">I", len(PNG_MARK) - 4), struct.pack(">I", zlib.crc32(PNG_MARK))
    picture, chunk = written.getvalue(), length + PNG_MARK + checksum
    return picture[:_PNG_HEADER_BYTES] + chunk + picture[_PNG_HEADER_BYTES:]


def _laid_out(html: str, media: plutoprint.MediaType, style: str = "") -> plutoprint.Book:
    book = plutoprint.Book(plutoprint.PAGE_SIZE_A4, plutoprint.PAGE_MARGINS_NONE, media)
    book.custom_resource_fetcher = _Nothing()
    book.load_html(html, user_style=_font_faces() + style)
    return book


@cache
def _font_faces() -> str:
    """Return a style sheet that holds the fonts themselves.

    If a fetcher handed them over, plutoprint would free them after Python has ended, and crash.
    """
    rules = []
    for family, weight, file in _FONTS:
        url = f"data:font/ttf;base64,{b64encode((DATA / 'fonts' / file).read_bytes()).decode()}"
        rules.append(
            f'@font-face {{ font-family: "{family}"; font-weight: {weight}; src: url("{url}") }}'
        )
    return "".join(rules)
