"""The routes that take and give files. An upload is the request's whole body."""

from typing import Annotated

from fastapi import Query, Response

from scorekeeper import limits
from scorekeeper.club.records.backups import Restoration
from scorekeeper.club.records.imports import Imported, ImportOptions, SheetNumbers
from scorekeeper.files.backups import back_up
from scorekeeper.files.export_formats import Format, export_as
from scorekeeper.files.spreadsheets.dates import DateOrder
from scorekeeper.notation.dates import today
from scorekeeper.views.json_output.backups import RestorationJson
from scorekeeper.views.json_output.files import EntrantListJson, imported_json
from scorekeeper.web.api.fields import LARGEST_ID, day, offered_rules
from scorekeeper.web.api.routing import Router
from scorekeeper.web.api.uploads import DOWNLOAD, UPLOAD, Upload, download, temporary_file
from scorekeeper.web.dependencies import CurrentClub

ENTRANT_LIST_BYTES = 2 * 1024 * 1024
BACKUP_BYTES = 500 * 1024 * 1024

router = Router("Files")


@router.guarded("GET", "/export", response_class=Response, responses=DOWNLOAD)
def export(
    club: CurrentClub,
    format_: Annotated[Format, Query(alias="format")] = "json",
    tournament: str | None = None,
) -> Response:
    suffix = "json" if format_ == "brackets" else format_
    with temporary_file(f"{tournament or 'xeri'} {today()}.{suffix}") as path:
        export_as(club, path, format_, tournament=tournament or None)
        return download(path)


@router.guarded("GET", "/backup", response_class=Response, responses=DOWNLOAD)
def backup(club: CurrentClub) -> Response:
    with temporary_file(f"xeri {today()}.backup") as path:
        back_up(club, path)
        return download(path)


def _restoration_json(restored: tuple[Restoration, str]) -> RestorationJson:
    """Describe a restore. It names the file that was kept, but not the server's folder."""
    restoration, file = restored
    kept = restoration.kept.name if restoration.kept else None
    return {"file": file, "matches": restoration.matches, "kept": kept}


@router.write(
    "POST",
    "/restore",
    _restoration_json,
    atomic=False,
    body_bytes=BACKUP_BYTES,
    openapi_extra=UPLOAD,
)
def restore(club: CurrentClub, upload: Upload) -> tuple[Restoration, str]:
    """Replace every record with those of a backup."""
    with upload.saved() as path:
        return club.backups.restore(path), path.name


def _entrant_list_json(entrants: list[str]) -> EntrantListJson:
    return {"entrants": entrants}


@router.write(
    "POST",
    "/entrant-lists",
    _entrant_list_json,
    atomic=False,
    body_bytes=ENTRANT_LIST_BYTES,
    openapi_extra=UPLOAD,
)
def read_entrant_list(upload: Upload) -> list[str]:
    """Say how a list or a spreadsheet of entrants is read. Nothing is recorded."""
    from scorekeeper.files.spreadsheets.entrant_lists import read_entrants

    with upload.saved() as path:
        return read_entrants(path)


@router.write("POST", "/import", imported_json, body_bytes=limits.FILE_BYTES, openapi_extra=UPLOAD)
def import_file(
    club: CurrentClub,
    upload: Upload,
    dry_run: bool = False,
    dates: DateOrder | None = None,
    unchecked: bool = False,
    rules: str | None = None,
    target: Annotated[int | None, Query(ge=0, le=LARGEST_ID)] = None,
    date: str | None = None,
    totals: SheetNumbers | None = None,
) -> Imported:
    """Bring in results, score sheets or an export."""
    from scorekeeper.files.json_export import import_json, is_json_export
    from scorekeeper.files.spreadsheets.importing import import_spreadsheet

    options = ImportOptions(
        offered_rules(club, rules), target, day(date), totals, unchecked, dry_run
    )
    with upload.saved() as path:
        if not is_json_export(path):
            return import_spreadsheet(club, path, options, dates=dates)
        taken = import_json(club, path, dry_run=dry_run)
        return Imported(taken.matches, taken.known_matches, dry_run=dry_run, notices=taken.notices)
