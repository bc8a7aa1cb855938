"""The results of importing, exporting and printing as JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, NotRequired, cast

from scorekeeper.views.json_output.base import Json
from scorekeeper.views.json_output.matches import MatchJson, match_json

if TYPE_CHECKING:
    from scorekeeper.club.records.imports import Imported, SkippedRow


class WrittenFileJson(Json):
    file: str


class PublishedJson(WrittenFileJson):
    pages: int
    removed: int
    """The number of earlier pages that the site no longer has."""


class TextJson(Json):
    text: str


class ExportedJson(WrittenFileJson):
    format: str
    matches: int


class ChoiceJson(Json):
    value: str
    label: str


class LayoutColumnJson(Json):
    letter: str
    heading: str
    meaning: ChoiceJson


class LayoutRowJson(Json):
    number: int
    cells: list[str]


class LayoutJson(Json):
    """How one table was read. To overrule it, send back `shape` and `columns`."""

    tab: str | None
    shape: ChoiceJson
    header_row: int | None
    columns: list[LayoutColumnJson]
    first_rows: list[LayoutRowJson]
    is_guess: bool
    question: str | None
    """What has to be settled before the table can be imported."""
    shape_choices: list[ChoiceJson]
    meaning_choices: list[ChoiceJson]


class SkippedRowJson(Json):
    row: int
    sheet: str | None
    reason: str
    text: str


class EntrantListJson(Json):
    entrants: list[str]
    """Written as a new tournament takes them, best seed first."""
    skipped_rows: list[SkippedRowJson]


class ImportedJson(Json):
    added: int
    skipped: int
    """The number of matches that the club had already."""
    continued: int
    corrected: int
    unchecked: int
    dry_run: bool
    change: int | None
    """The import's line in the log, which an undo takes. It is null if nothing was logged."""
    skipped_rows: list[SkippedRowJson]
    layouts: list[LayoutJson]
    matches: list[MatchJson]
    """For score sheets, each match as it now stands."""
    players: NotRequired[int]
    """Given only for a JSON export, as is `tournaments`."""
    tournaments: NotRequired[int]


def imported_json(done: "Imported") -> ImportedJson:
    answer: ImportedJson = {
        "added": done.added,
        "skipped": done.skipped,
        "continued": done.continued,
        "corrected": done.corrected,
        "unchecked": done.unchecked,
        "dry_run": done.dry_run,
        "change": done.change,
        "skipped_rows": _skipped_rows_json(done.skipped_rows),
        "layouts": [cast(LayoutJson, asdict(layout)) for layout in done.layouts],
        "matches": [match_json(match) for match in done.matches],
    }
    if done.players is not None and done.tournaments is not None:
        answer["players"], answer["tournaments"] = done.players, done.tournaments
    return answer


def entrant_list_json(entrants: Sequence[str], skipped: Sequence["SkippedRow"]) -> EntrantListJson:
    return {"entrants": list(entrants), "skipped_rows": _skipped_rows_json(skipped)}


def _skipped_rows_json(rows: Sequence["SkippedRow"]) -> list[SkippedRowJson]:
    return [
        {"row": place.row, "sheet": place.tab, "reason": reason, "text": text}
        for place, reason, text in rows
    ]
