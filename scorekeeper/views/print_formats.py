"""Names the formats and paper sizes of printouts, and recognises the files that xeri wrote."""

from importlib.util import find_spec
from pathlib import PurePath
from typing import Literal

from scorekeeper.errors import Unreadable, quoted
from scorekeeper.i18n import _

Format = Literal["html", "pdf", "png"]
Paper = Literal["a4", "letter"]

MEDIA_TYPES: dict[Format, str] = {"html": "text/html", "pdf": "application/pdf", "png": "image/png"}
MILLIMETRES: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}

HTML_MARK = '<meta name="generator" content="xeri">'
PDF_MARK = "%ξε\n".encode()
"""The second line of a PDF is a comment of any four bytes that are not ASCII. These are ours."""
PNG_MARK = b"tEXtSoftware\0xeri"
MARKED_WITHIN = 200
"""Each mark lies within this many bytes of the start of its file."""

_BY_EXTENSION: dict[str, Format] = {
    "": "html",
    ".htm": "html",
    ".html": "html",
    ".pdf": "pdf",
    ".png": "png",
}


def format_of(path: PurePath) -> Format:
    """Return the format that a file's extension asks for, or raise ``Unreadable``."""
    if found := _BY_EXTENSION.get(path.suffix.lower()):
        return found
    wording = _("xeri cannot print a {extension} file. End the name in .pdf, .png or .html.")
    raise Unreadable(wording.format(extension=quoted(path.suffix)), field="out")


def is_marked(first_bytes: bytes) -> bool:
    """Tell whether a file that begins so is a printout of xeri's, which may be overwritten."""
    return any(mark in first_bytes for mark in (HTML_MARK.encode(), PDF_MARK, PNG_MARK))


def can_write(format: Format) -> bool:  # noqa: A002 (the API's word for it)
    """Tell whether this installation has what a format needs, without importing it."""
    return format == "html" or find_spec("plutoprint") is not None


def require(format: Format) -> None:  # noqa: A002
    """Raise ``Unreadable`` unless this installation can write the format."""
    if not can_write(format):
        raise Unreadable(
            _(
                "PDF and PNG need the plutoprint library, which is not installed here. It is not"
                " made for every kind of computer. Make the HTML page instead, and print it or"
                " save it as a PDF from a browser."
            ),
            field="format",
        )
