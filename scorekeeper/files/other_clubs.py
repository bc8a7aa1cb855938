"""Recognises a backup or an export that another club made."""

import re
import zlib
from contextlib import suppress
from datetime import datetime
from io import TextIOWrapper
from pathlib import Path

from scorekeeper.club import Club
from scorekeeper.club.imports.duplicates import is_export_key
from scorekeeper.database_files import first_bytes, open_binary
from scorekeeper.files.json_stream import JsonStream, MalformedJson

_BYTES_SEARCHED_FOR_KEYS = 256 * 1024
_PARTS_WITH_KEYS = ("xl/worksheets/sheet1.xml", "xl/sharedStrings.xml")


def is_another_clubs(club: Club, path: Path) -> bool:
    """Return whether a file that xeri wrote is provably from another club.

    A file that is damaged, or that holds no records, proves nothing.
    """
    start = first_bytes(path, _BYTES_SEARCHED_FOR_KEYS)
    if club.backups.is_backup(path):
        change = club.ownership.first_change_in_backup(path)
    elif re.match(rb"(\xef\xbb\xbf)?\s*\{", start):
        change = _first_change_in_json(path)
    else:
        text = _start_of_workbook(path) if start.startswith(b"PK") else start
        keys = set(filter(is_export_key, re.findall(r"\w+", text.decode(errors="replace"))))
        return bool(keys) and not club.ownership.has_any_key(keys)
    return change is not None and not club.ownership.has_change(*change)


def _first_change_in_json(path: Path) -> tuple[datetime, str] | None:
    with (
        suppress(MalformedJson, ValueError, OverflowError),
        TextIOWrapper(open_binary(path), encoding="utf-8-sig") as text,
    ):
        stream = JsonStream(text)
        for key in stream.keys():  # noqa: SIM118 (not a dict)
            if key == "log":
                match next(stream.items(), None):
                    case {"at": str(at), "typed": str(typed)} if typed.isprintable():
                        return datetime.fromisoformat(at).astimezone(), typed
                break
            stream.skip_value()
    return None


def _start_of_workbook(path: Path) -> bytes:
    from zipfile import BadZipFile, ZipFile

    found = []
    damage = (BadZipFile, zlib.error, EOFError, RuntimeError)
    with suppress(*damage), open_binary(path) as stream, ZipFile(stream) as archive:
        for name in set(archive.namelist()).intersection(_PARTS_WITH_KEYS):
            with archive.open(name) as part:
                found.append(part.read(_BYTES_SEARCHED_FOR_KEYS))
    return b" ".join(found)
