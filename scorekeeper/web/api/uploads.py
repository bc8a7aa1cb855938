"""Turns a request's body into a file to read, and a file that was written into a response."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NamedTuple
from urllib.parse import quote

from fastapi import Depends, Query, Request, Response

from scorekeeper.errors import Refusal, Unreadable, quoted
from scorekeeper.hints import Hint
from scorekeeper.i18n import _

_ANY_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}

UPLOAD: dict[str, Any] = {"requestBody": {"required": True, "content": _ANY_FILE}}
"""The description of a route whose body is a file."""
DOWNLOAD: dict[int | str, Any] = {200: {"content": _ANY_FILE}}

_LONGEST_STEM = 40
_SHORTEST_QUOTE = 70
_NOT_IN_A_FILE_NAME = re.compile(r"[^\w .-]|^[ .]+|[ .]+$")
_WINDOWS_DEVICE = re.compile(r"(?i)^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$))")


class UploadedFile(NamedTuple):
    name: str
    content: bytes

    @contextmanager
    def saved(self) -> Iterator[Path]:
        """Yield the upload as a temporary file under its own name, which messages quote."""
        if not self.content:
            raise Unreadable(_("The file is empty."), field="file")
        with temporary_file(self.name) as path:
            path.write_bytes(self.content)
            yield path


async def _uploaded_file(
    request: Request,
    file: Annotated[str, Query(description="The file's name, such as results.xlsx.")] = "upload",
) -> UploadedFile:
    return UploadedFile(file, await request.body())


Upload = Annotated[UploadedFile, Depends(_uploaded_file)]


@contextmanager
def temporary_file(name: str) -> Iterator[Path]:
    """Yield a path in a folder of its own. A refusal never gives that folder away."""
    with TemporaryDirectory() as folder:
        path = Path(folder, _file_name(name))
        try:
            yield path
        except Refusal as refusal:
            raise _without_folder(refusal, path) from None


def _without_folder(refusal: Refusal, path: Path) -> Refusal:
    """Return the refusal with only the file's name, in its text and in its hints."""
    # A message shortens a long path, so the file's name may have been cut off with its end.
    quoted_path = rf'"{re.escape(str(path.parent)[:_SHORTEST_QUOTE])}[^"]*"'
    text = re.sub(quoted_path, lambda _found: quoted(path.name), refusal.text)
    text = text.replace(str(path), path.name)
    hints = (
        Hint(hint.purpose, hint.action) if str(path) in hint.arguments.values() else hint
        for hint in refusal.hints
        if "db" not in hint.arguments
    )
    return type(refusal)(text, *hints, field=refusal.field, **refusal.details)


def download(path: Path) -> Response:
    headers = named_as(path.name)
    return Response(path.read_bytes(), headers=headers, media_type="application/octet-stream")


def named_as(name: str, *, inline: bool = False) -> dict[str, str]:
    """Return the header that names an answer's file. A browser shows an ``inline`` one first."""
    kind = "inline" if inline else "attachment"
    return {"Content-Disposition": f"{kind}; filename*=utf-8''{quote(_file_name(name))}"}


def _file_name(typed: str) -> str:
    """Return a name that is close to the one given, and is a plain file's name on any system."""
    name = Path(_NOT_IN_A_FILE_NAME.sub("_", typed) or "upload")
    return _WINDOWS_DEVICE.sub("_", name.stem[:_LONGEST_STEM]) + name.suffix[:8]
