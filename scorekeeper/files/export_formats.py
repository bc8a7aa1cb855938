"""Exports a club in the format that is asked for. Commands and routes share these checks."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from scorekeeper.errors import WrongArguments
from scorekeeper.i18n import _
from scorekeeper.notices import Field, Notice

if TYPE_CHECKING:
    from scorekeeper.club import Club

Format = Literal["json", "csv", "xlsx", "brackets"]


class ExportCounts(NamedTuple):
    matches: int
    left_out: int = 0
    """The open matches, which a spreadsheet cannot hold."""


def export_as(
    club: "Club",
    file: Path,
    format_: Format,
    *,
    tournament: str | None = None,
    force: bool = False,
    separator: str | None = None,
) -> ExportCounts:
    """Write the file. Only the chosen format's module is imported, since each is slow to load."""
    which = Field("tournament", _("Tournament"))
    if separator is not None and format_ != "csv":
        option = Field("separator", _("Separator"))
        raise WrongArguments(Notice.formatted(_("{option} goes only with csv."), option=option))
    if format_ == "json":
        from scorekeeper.files.json_export import export_json

        if tournament is not None:
            wording = _("JSON holds the whole club. {option} goes with csv, xlsx or brackets.")
            raise WrongArguments(Notice.formatted(wording, option=which))
        return ExportCounts(export_json(club, file, force=force).matches)
    if format_ == "brackets":
        from scorekeeper.files.brackets_model import export_brackets

        if tournament is None:
            wording = _("Say which tournament's bracket to export, with {option}.")
            raise WrongArguments(Notice.formatted(wording, option=which))
        return ExportCounts(len(export_brackets(club, tournament, file, force=force).fixtures))
    from scorekeeper.files.spreadsheets.exporting import export_csv, export_xlsx

    write = partial(export_csv, separator=separator) if format_ == "csv" else export_xlsx
    return ExportCounts(*write(club, file, tournament=tournament, force=force))
