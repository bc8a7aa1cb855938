"""Draws a printout's HTML as a PDF or a PNG with plutoprint, which is slow to import."""

import struct
import zlib
from io import BytesIO

import plutoprint

from scorekeeper.errors import OverLimit
from scorekeeper.i18n import _
from scorekeeper.resources import DATA
from scorekeeper.views.print_formats import PDF_MARK, PNG_MARK

_FONTS = {
    "font:sans": ("xeri sans", "normal", "LiberationSans-Regular.ttf"),
    "font:sans-bold": ("xeri sans", "bold", "LiberationSans-Bold.ttf"),
    "font:serif-bold": ("xeri serif", "bold", "SourceSerifPro-Bold.ttf"),
}
_FONT_FACES = "".join(
    f'@font-face {{ font-family: "{family}"; font-weight: {weight}; src: url({url}); }}'
    for url, (family, weight, _file) in _FONTS.items()
)
# A picture is the page as a screen shows it, without the desk that the sheet lies on.
_PICTURE = (
    "html body { margin: 0 !important; min-height: 0 !important; max-width: none !important }"
)
_DOTS_PER_PIXEL = 2
_TALLEST_PICTURE = 24_000
_PNG_HEADER_BYTES = 33


class _OnlyOurFonts(plutoprint.ResourceFetcher):
    """Answers whatever a page asks for, so that neither the network nor a file is ever read."""

    def fetch_url(self, url: str) -> plutoprint.ResourceData:
        if url not in _FONTS:
            return plutoprint.ResourceData(b"")
        return plutoprint.ResourceData((DATA / "fonts" / _FONTS[url][2]).read_bytes(), "font/ttf")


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
    picture, kind_and_text = written.getvalue(), PNG_MARK
    length, checksum = struct.pack(">I", len(PNG_MARK) - 4), struct.pack(">I", zlib.crc32(PNG_MARK))
    chunk = length + kind_and_text + checksum
    return picture[:_PNG_HEADER_BYTES] + chunk + picture[_PNG_HEADER_BYTES:]


def _laid_out(html: str, media: plutoprint.MediaType, style: str = "") -> plutoprint.Book:
    book = plutoprint.Book(plutoprint.PAGE_SIZE_A4, plutoprint.PAGE_MARGINS_NONE, media)
    book.custom_resource_fetcher = _OnlyOurFonts()
    book.load_html(html, user_style=_FONT_FACES + style)
    return book
