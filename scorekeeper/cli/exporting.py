"""The ``export`` command."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from scorekeeper.cli import options
from scorekeeper.cli.invocation import Context, Invocation, WrongUsage
from scorekeeper.errors import quoted
from scorekeeper.i18n import N_, _, ngettext
from scorekeeper.views.json_output.files import ExportedJson

Format = Literal["json", "csv", "xlsx", "brackets"]

_FORMATS: dict[str, Format] = {".json": "json", ".csv": "csv", ".tsv": "csv", ".xlsx": "xlsx"}


def export(
    ctx: Context,
    file: options.File,
    format_: Annotated[
        Format | None,
        Option("--format", help=N_("The kind of file. By default, its extension decides.")),
    ] = None,
    tournament: Annotated[
        str | None, Option("--tournament", metavar="NAME", help=N_("Only this tournament."))
    ] = None,
    force: options.Overwrite = False,
) -> None:
    chosen = format_ or _FORMATS.get(file.suffix.lower())
    if chosen is None:
        raise WrongUsage(
            _("{name} does not end in .json, .csv or .xlsx. Rename it, or give --format.").format(
                name=quoted(file.name)
            )
        )
    count = _write(ctx.obj, file, chosen, tournament, force)
    if ctx.obj.as_json:
        ctx.obj.emit(ExportedJson(file=str(file), format=chosen, matches=count))
    else:
        message = ngettext(
            "Wrote {count} match to {file}.", "Wrote {count} matches to {file}.", count
        )
        ctx.obj.say(message.format(count=count, file=quoted(file)))


def _write(
    invocation: Invocation, file: Path, chosen: Format, tournament: str | None, force: bool
) -> int:
    """Write the file, and return the number of matches in it."""
    if chosen == "json":
        from scorekeeper.files.json_export import export_json

        if tournament is not None:
            raise WrongUsage(
                _("JSON holds the whole club. For one tournament: --format csv, xlsx or brackets")
            )
        return export_json(invocation.club, file, force=force).matches
    if chosen == "brackets":
        from scorekeeper.files.brackets_model import export_brackets

        if tournament is None:
            raise WrongUsage(_("Say which tournament's bracket to export: --tournament NAME"))
        return len(export_brackets(invocation.club, tournament, file, force=force).fixtures)
    from scorekeeper.files.spreadsheets.exporting import export_csv, export_xlsx

    write = export_csv if chosen == "csv" else export_xlsx
    count, still_open = write(invocation.club, file, tournament=tournament, force=force)
    if still_open:
        message = ngettext(
            "{count} open match was left out. A JSON export holds everything.",
            "{count} open matches were left out. A JSON export holds everything.",
            still_open,
        )
        invocation.warn(message.format(count=still_open))
    return count
