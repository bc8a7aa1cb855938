"""The routes that read an uploaded file of results or of entrants."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, Field

from scorekeeper import limits
from scorekeeper.club import Club, Notices
from scorekeeper.club.records.imports import Imported, ImportOptions, SheetNumbers
from scorekeeper.club.records.layouts import Shape
from scorekeeper.errors import Refusal
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notation.dates import DateOrder
from scorekeeper.notices import Notice
from scorekeeper.views import import_phrases
from scorekeeper.views.json_output.files import EntrantListJson, entrant_list_json, imported_json
from scorekeeper.views.pages.desk.importing import import_preview
from scorekeeper.web.api.fields import LARGEST_ID, day, offered_rules
from scorekeeper.web.api.routing import Router, answer_type, with_notices
from scorekeeper.web.api.uploads import UPLOAD, Upload
from scorekeeper.web.dependencies import CurrentClub
from scorekeeper.web.errors import for_visitors

if TYPE_CHECKING:
    from scorekeeper.files.spreadsheets.importing import Spreadsheet

ENTRANT_LIST_BYTES = 2 * 1024 * 1024

router = Router("Importing")


class ImportQuery(BaseModel):
    dry_run: bool = False
    rules: str | None = None
    target: int | None = Field(None, ge=0, le=LARGEST_ID)
    date: str | None = None
    totals: SheetNumbers | None = None
    unchecked: bool = False
    whole_names: bool = False
    correct: bool = False
    shape: Shape | None = None
    columns: str | None = None
    tab: str | None = None
    dates: DateOrder | None = None
    encoding: str | None = None


class _Import:
    """One import of a file. A spreadsheet is kept, since its layout is of use after a refusal."""

    def __init__(self, club: Club, query: ImportQuery) -> None:
        self._club = club
        self._query = query
        self.spreadsheet: Spreadsheet | None = None

    def run(self, path: Path) -> Imported:
        from scorekeeper.files.export_importing import import_export
        from scorekeeper.files.json_export import is_json_export
        from scorekeeper.files.spreadsheets.importing import ReadOptions, Spreadsheet

        club, query = self._club, self._query
        options = ImportOptions(
            rules=offered_rules(club, query.rules),
            on=day(query.date),
            **query.model_dump(include=set(ImportOptions._fields) - {"rules"}),
        )
        reading = ReadOptions(**query.model_dump(include=set(ReadOptions._fields)))
        if is_json_export(path):
            return import_export(club, path, options, reading)
        self.spreadsheet = Spreadsheet(club, path, options, reading)
        return self.spreadsheet.record()


def _summarised(done: Imported) -> Notices:
    undo = Hint(_("To take this import back"), HintAction.UNDO, change=done.change)
    summary = Notice(*import_phrases.summary(done), undo if done.change else "")
    return done.notices._replace(news=(*done.notices.news, summary))


@router.write(
    "POST",
    "/import",
    imported_json,
    notices=_summarised,
    body_bytes=limits.FILE_BYTES,
    openapi_extra=UPLOAD,
)
def import_file(
    club: CurrentClub, upload: Upload, query: Annotated[ImportQuery, Depends()]
) -> Imported:
    """Bring in results, score sheets or an export."""
    with upload.saved() as path:
        return _Import(club, query).run(path)


@router.guarded(
    "POST",
    "/import/preview",
    response_class=HTMLResponse,
    body_bytes=limits.FILE_BYTES,
    openapi_extra=UPLOAD,
)
def preview_import(
    club: CurrentClub, upload: Upload, query: Annotated[ImportQuery, Depends()]
) -> str:
    """Show a dry run as part of the desk's page, with menus that overrule how the file is read."""
    attempt = _Import(club, query.model_copy(update={"dry_run": True}))
    outcome: Imported | Refusal
    try:
        with upload.saved() as path:
            outcome = attempt.run(path)
    except Refusal as refusal:
        outcome = for_visitors(refusal)
    if attempt.spreadsheet is None:
        return import_preview(outcome)
    return import_preview(outcome, attempt.spreadsheet.layouts, attempt.spreadsheet.tabs, query.tab)


@router.guarded(
    "POST",
    "/entrant-lists",
    response_model=answer_type(EntrantListJson),
    body_bytes=ENTRANT_LIST_BYTES,
    openapi_extra=UPLOAD,
)
def read_entrant_list(
    club: CurrentClub, upload: Upload, whole_names: bool = False, encoding: str | None = None
) -> JSONResponse:
    """Say how a list or a spreadsheet of entrants is read. Nothing is recorded."""
    from scorekeeper.files.spreadsheets.entrant_lists import entrants_in_file

    with upload.saved() as path:
        is_known = club.imports.known_names()
        read = entrants_in_file(path, is_known, whole_names=whole_names, encoding=encoding)
    answer = entrant_list_json(read.entrants, read.skipped_rows)
    return JSONResponse(with_notices(answer, Notices(warnings=read.warnings)))
