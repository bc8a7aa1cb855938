"""Writes and reads the JSON export's file: its format, its version, and one record to a line."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from scorekeeper import limits
from scorekeeper.club import Club
from scorekeeper.club.export.schema_v2 import SECTIONS, VERSION
from scorekeeper.club.records.export import Exported, Imported
from scorekeeper.club.records.imports import OnProgress
from scorekeeper.database_files import first_bytes, open_binary
from scorekeeper.errors import NotFound, OverLimit, Unreadable, quoted
from scorekeeper.files.backups import saving_whole_club
from scorekeeper.files.json_stream import JsonStream, MalformedJson
from scorekeeper.i18n import _

FORMAT = "xeri-export"

_LONG_EXPORT = 2_000
"""From this many matches on, an import reports its progress."""
_HEADING = {"format", "version"}
_JSON_OBJECT = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*["}]')
_MARK = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"%b"' % FORMAT.encode())


class _Section(NamedTuple):
    offset: int
    records: int


def export_json(club: Club, path: Path, *, force: bool = False) -> Exported:
    """Write all of a club's records to a file."""
    with (
        saving_whole_club(club, path, is_ours=_begins_as_export, force=force) as scratch,
        scratch.open("w", encoding="utf-8", newline="\n") as out,
        club.export.records() as sections,
    ):
        out.write(f'{{"format": "{FORMAT}", "version": {VERSION}')
        counts = {name: _write_section(out, name, records) for name, records in sections.items()}
        out.write("}\n")
    return Exported(counts["players"], counts["matches"], counts["tournaments"])


def import_json(
    club: Club, path: Path, *, dry_run: bool = False, progress: OnProgress | None = None
) -> Imported:
    """Import all of an export, or none of it. Raises ``Unreadable`` for a faulty file."""
    sections, steps = _find_sections(path), 0

    def records(section: str) -> Iterator[object]:
        if section not in sections:  # An earlier version has fewer sections.
            return
        with _reading(path) as stream:
            stream.skip_to(sections[section].offset)
            yield from stream.items()

    def report(matches: int) -> None:
        nonlocal steps
        steps, total = steps + matches, sections["matches"].records
        if progress and total >= _LONG_EXPORT:
            progress(steps, 2 * total)

    return club.export.load(records, name=path.name, dry_run=dry_run, report=report)


def is_json_export(path: Path) -> bool:
    """Return whether a file is for ``import_json`` rather than for the spreadsheet reader."""
    return path.suffix.lower() == ".json" or bool(_JSON_OBJECT.match(first_bytes(path)))


def _begins_as_export(path: Path) -> bool:
    return bool(_MARK.match(first_bytes(path)))


def _write_section(out: TextIO, name: str, records: Iterable[object]) -> int:
    out.write(f',\n"{name}": [')
    count = 0
    for count, record in enumerate(records, 1):
        out.write((",\n" if count > 1 else "\n") + json.dumps(record, ensure_ascii=False))
    out.write("\n]")
    return count


def _find_sections(path: Path) -> dict[str, _Section]:
    """Check that the whole file is an export that we can read, and return its sections."""
    sections: dict[str, _Section] = {}
    heading: dict[str, Any] = {}
    with _reading(path) as stream:
        if not _begins_as_export(path) and path.stat().st_size > limits.FILE_BYTES:
            size = f"{limits.FILE_BYTES >> 20} MB"
            raise OverLimit(_("{name} is larger than {size}.").format(name=quoted(path), size=size))
        for key in stream.keys():  # noqa: SIM118 (not a dict)
            if key in sections or key in heading:
                raise stream.malformed()
            if key in SECTIONS[VERSION]:
                sections[key] = _Section(stream.offset, sum(1 for _record in stream.items()))
            elif key in _HEADING and _is_known(path, key, value := stream.value()):
                heading[key] = value
            else:
                raise stream.malformed()
        stream.end()
        if heading.keys() != _HEADING or sections.keys() != set(SECTIONS[heading["version"]]):
            raise stream.malformed()
    return sections


def _is_known(path: Path, key: str, value: object) -> bool:
    if key == "format":
        return value == FORMAT
    if type(value) is int and value > VERSION:
        raise Unreadable(
            _("{path} was exported by a newer release. Upgrade xeri to import it.").format(
                path=quoted(path)
            )
        )
    return type(value) is int and value in SECTIONS


@contextmanager
def _reading(path: Path) -> Iterator[JsonStream]:
    try:
        with TextIOWrapper(open_binary(path), encoding="utf-8-sig") as text:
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
    except MalformedJson as fault:
        message = (
            _("{path} is damaged or cut short at line {line}. Export it again.")
            if _begins_as_export(path)
            else _("{path} is not a xeri export. No other JSON file can be imported.")
        )
        raise Unreadable(message.format(path=quoted(path), line=fault.line)) from None
