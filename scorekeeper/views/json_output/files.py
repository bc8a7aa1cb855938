"""The results of importing, exporting and printing as JSON."""

from typing import TYPE_CHECKING, NotRequired

from scorekeeper.views.json_output.base import Json
from scorekeeper.views.json_output.matches import MatchJson, match_json

if TYPE_CHECKING:
    from scorekeeper.club.records.imports import Imported


class WrittenFileJson(Json):
    file: str


class ExportedJson(WrittenFileJson):
    format: str
    matches: int


class EntrantListJson(Json):
    entrants: list[str]


class ImportedJson(Json):
    added: int
    skipped: int
    """The number of matches that the club had already."""
    continued: int
    unchecked: int
    dry_run: bool
    matches: list[MatchJson]
    """For score sheets, each match as it now stands."""
    players: NotRequired[int]
    """Given only for a JSON export, as is `tournaments`."""
    tournaments: NotRequired[int]


def imported_json(done: "Imported") -> ImportedJson:
    return {
        "added": done.added,
        "skipped": done.skipped,
        "continued": done.continued,
        "unchecked": done.unchecked,
        "dry_run": done.dry_run,
        "matches": [match_json(match) for match in done.matches],
    }
