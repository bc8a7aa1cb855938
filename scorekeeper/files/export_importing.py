"""Imports a JSON export where a spreadsheet could have been given instead."""

from pathlib import Path

from scorekeeper.club import Club
from scorekeeper.club.records.imports import Imported, ImportOptions, OnProgress
from scorekeeper.errors import WrongArguments
from scorekeeper.files.json_export import import_json
from scorekeeper.files.spreadsheets.importing import ReadOptions
from scorekeeper.i18n import _


def import_export(
    club: Club,
    path: Path,
    options: ImportOptions,
    reading: ReadOptions,
    progress: OnProgress | None = None,
) -> Imported:
    """Import a JSON export, and answer as for a spreadsheet. Only a dry run can be asked for."""
    if any(reading) or options != ImportOptions(dry_run=options.dry_run):
        raise WrongArguments(
            _("A JSON export is imported as it is, so it takes no option but a dry run.")
        )
    taken = import_json(club, path, dry_run=options.dry_run, progress=progress)
    return Imported(
        taken.matches,
        taken.known_matches,
        players=taken.players,
        tournaments=taken.tournaments,
        dry_run=options.dry_run,
        change=taken.change,
        notices=taken.notices,
    )
