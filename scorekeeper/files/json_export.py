"""The JSON export as a file: a mark, a version, and then the club's records, one to a line."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from scorekeeper import limits
from scorekeeper.club import Club
from scorekeeper.club.export.schema_v1 import SECTIONS
from scorekeeper.club.records.export import Exported, Imported
from scorekeeper.errors import NotFound, OverLimit, Unreadable, quoted
from scorekeeper.files.backups import saving_whole_club
from scorekeeper.files.json_stream import Broken, JsonStream
from scorekeeper.i18n import _

FORMAT = "xeri-export"
VERSION = 1

_JSON_OBJECT = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*["}]')
_MARK = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"%b"' % FORMAT.encode())


def export_json(club: Club, path: Path, *, force: bool = False) -> Exported:
    with (
        saving_whole_club(club, path, is_ours=_is_marked, force=force) as scratch,
        scratch.open("w", encoding="utf-8", newline="\n") as out,
        club.export.records() as sections,
    ):
        out.write(f'{{"format": "{FORMAT}", "version": {VERSION}')
        counts = {name: _write_section(out, name, records) for name, records in sections.items()}
        out.write("}\n")
    return Exported(counts["players"], counts["matches"], counts["tournaments"])


def import_json(club: Club, path: Path, *, dry_run: bool = False) -> Imported:
    offsets = _survey(path)

    def records(section: str) -> Iterator[object]:
        with _reading(path) as stream:
            stream.skip_to(offsets[section])
            yield from stream.items()

    return club.export.take_in(records, name=path.name, dry_run=dry_run)


def is_json_export(path: Path) -> bool:
    """Whether ``import_archive`` is the one to read this file, or to say why it cannot."""
    return path.suffix.lower() == ".json" or bool(_JSON_OBJECT.match(_opening(path)))


def _is_marked(path: Path) -> bool:
    return bool(_MARK.match(_opening(path)))


def _opening(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(256)
    except OSError:  # Whoever goes on to read it says why.
        return b""


def _write_section(out: TextIO, name: str, records: Iterable[object]) -> int:
    out.write(f',\n"{name}": [')
    count = 0
    for count, record in enumerate(records, 1):
        out.write((",\n" if count > 1 else "\n") + json.dumps(record, ensure_ascii=False))
    out.write("\n]")
    return count


def _survey(path: Path) -> dict[str, int]:
    """Where each section begins, once the whole file has proved to be an export we can read."""
    offsets: dict[str, int] = {}
    missing = {"format", "version", *SECTIONS}
    with _reading(path) as stream:
        if not _is_marked(path) and path.stat().st_size > limits.FILE_BYTES:
            size = f"{limits.FILE_BYTES >> 20} MB"
            raise OverLimit(_("{name} is larger than {size}.").format(name=quoted(path), size=size))
        for key in stream.keys():  # noqa: SIM118 (not a dict)
            if key not in missing:
                raise stream.broken()
            missing.remove(key)
            if key in SECTIONS:
                offsets[key] = stream.offset
                deque(stream.items(), maxlen=0)
            elif not _is_known(path, key, stream.value()):
                raise stream.broken()
        stream.end()
        if missing:
            raise stream.broken()
    return offsets


def _is_known(path: Path, key: str, value: object) -> bool:
    if key == "format":
        return value == FORMAT
    if type(value) is int and value > VERSION:
        raise Unreadable(
            _("{path} was exported by a newer release. Upgrade xeri to import it.").format(
                path=quoted(path)
            )
        )
    return type(value) is int and value == VERSION


@contextmanager
def _reading(path: Path) -> Iterator[JsonStream]:
    try:
        with path.open(encoding="utf-8-sig") as text:
            yield JsonStream(text)
    except FileNotFoundError:
        raise NotFound(_("There is no file {path}.").format(path=quoted(path))) from None
    except OSError as error:
        raise Unreadable(
            _("{path} cannot be read: {reason}.").format(path=quoted(path), reason=error.strerror)
        ) from None
    except UnicodeError:
        raise Unreadable(
            _("{name} is not a text file. Save it as UTF-8.").format(name=quoted(path))
        ) from None
    except Broken as broken:
        message = (
            _("{path} is damaged or cut short at line {line}. Export it again.")
            if _is_marked(path)
            else _("{path} is not a xeri export. Only JSON that xeri export wrote can be imported.")
        )
        raise Unreadable(message.format(path=quoted(path), line=broken.line)) from None
