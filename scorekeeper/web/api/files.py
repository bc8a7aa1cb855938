"""The routes that export the club, back it up and restore it."""

from typing import Annotated, NamedTuple

from fastapi import Query, Response

from scorekeeper.club.records.backups import Restoration
from scorekeeper.club.records.notices import Notices, as_notices
from scorekeeper.files.backups import back_up
from scorekeeper.files.export_formats import Format, export_as
from scorekeeper.notation.dates import today
from scorekeeper.views import backup_phrases
from scorekeeper.views.json_output.backups import RestorationJson
from scorekeeper.web.api.access import REFRESH_PAGES
from scorekeeper.web.api.routing import Router
from scorekeeper.web.api.uploads import DOWNLOAD, UPLOAD, Upload, download, temporary_file
from scorekeeper.web.dependencies import CurrentClub

BACKUP_BYTES = 500 * 1024 * 1024

router = Router("Files")


@router.guarded("GET", "/export", response_class=Response, responses=DOWNLOAD)
def export(
    club: CurrentClub,
    format_: Annotated[Format, Query(alias="format")] = "json",
    tournament: str | None = None,
    separator: str | None = None,
) -> Response:
    suffix = "json" if format_ == "brackets" else format_
    with temporary_file(f"{tournament or 'xeri'} {today()}.{suffix}") as path:
        export_as(club, path, format_, tournament=tournament or None, separator=separator)
        return download(path)


@router.guarded("GET", "/backup", response_class=Response, responses=DOWNLOAD)
def backup(club: CurrentClub) -> Response:
    with temporary_file(f"xeri {today()}.backup") as path:
        back_up(club, path)
        return download(path)


class _Restored(NamedTuple):
    restoration: Restoration
    file: str

    @property
    def kept(self) -> str | None:
        """The name of the file that was kept, without the server's folder."""
        return self.restoration.kept.name if self.restoration.kept else None

    @property
    def notices(self) -> Notices:
        return Notices(as_notices(backup_phrases.restored(self.restoration, self.file, self.kept)))

    def as_json(self) -> RestorationJson:
        return {"file": self.file, "matches": self.restoration.matches, "kept": self.kept}


@router.write(
    "POST",
    "/restore",
    _Restored.as_json,
    atomic=False,
    body_bytes=BACKUP_BYTES,
    openapi_extra=UPLOAD,
    dependencies=[REFRESH_PAGES],
)
def restore(club: CurrentClub, upload: Upload) -> _Restored:
    """Replace every record with those of a backup."""
    with upload.saved() as path:
        return _Restored(club.backups.restore(path), path.name)
