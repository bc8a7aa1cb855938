"""Writes a static site into a folder, and touches no file there that xeri did not publish.

Each published file begins with a comment that holds its own path. So a copy that someone keeps
under another name is theirs, and no list of files can get lost or go out of date.
"""

import secrets
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from scorekeeper.database_files import first_bytes, is_protected, own_file_refusal
from scorekeeper.errors import Conflict, quoted
from scorekeeper.files.atomic_write import explaining_failures, refuse_to_replace
from scorekeeper.i18n import _

_COMMENTS = {".html": "<!-- {} -->\n", ".css": "/* {} */\n"}


def write_site(folder: Path, files: Mapping[str, str], *, force: bool = False) -> int:
    """Write files by their paths in the site, and remove those that it no longer has.

    Returns how many were removed. Raises ``Conflict``, before writing anything, if someone else's
    file is in the way and ``force`` is not set.
    """
    with explaining_failures(folder):
        published = set(_published_in(folder))
        for name in files.keys() - published:
            _refuse_if_taken(folder, name, force)
        # The front page comes last, so that it never leads to a page that is not there yet.
        for name in sorted(files, key=lambda name: name == "index.html"):
            path, content = folder / name, _marked(name, files[name])
            if name not in published or path.read_bytes() != content:
                _write(path, content)
        for name in (stale := published - files.keys()):
            (folder / name).unlink()
        return len(stale)


def site_as_zip(files: Mapping[str, str]) -> bytes:
    """Return a ZIP file that unpacks into what ``write_site`` writes."""
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, _marked(name, text))
    return packed.getvalue()


def _marked(name: str, text: str = "") -> bytes:
    return (_COMMENTS[Path(name).suffix].format(f"xeri publish: {name}") + text).encode()


def _published_in(folder: Path) -> Iterator[str]:
    for pattern in ("*.css", "*.html", "*/*.html"):
        for path in folder.glob(pattern):
            name = path.relative_to(folder).as_posix()
            if name.isascii() and path.suffix in _COMMENTS and not _is_linked(folder, name):
                mark = _marked(name).rstrip()  # Git on Windows may change the line's ending.
                if first_bytes(path, len(mark)) == mark:
                    yield name


def _is_linked(folder: Path, name: str) -> bool:
    return (folder / name).resolve() != folder.resolve() / name


def _refuse_if_taken(folder: Path, name: str, force: bool) -> None:
    path = folder / name
    for parent in {folder, path.parent}:
        if parent.exists() and not parent.is_dir():
            raise Conflict(_("{path} is not a folder.").format(path=quoted(parent)))
    if _is_linked(folder, name):
        raise Conflict(_("{path} leads elsewhere through a link.").format(path=quoted(path)))
    if is_protected(path.resolve()):
        raise own_file_refusal(path)
    refuse_to_replace(path, force=force)


def _write(path: Path, content: bytes) -> None:
    """Replace a file whole. It is not flushed to the disk, since a site can be written again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".xeri-{secrets.token_hex(8)}")
    try:
        scratch.write_bytes(content)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
