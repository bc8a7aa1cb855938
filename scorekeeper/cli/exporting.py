"""The ``export`` command."""

from typing import Annotated

from typer import Option

from scorekeeper.cli import options
from scorekeeper.cli.invocation import Context
from scorekeeper.errors import WrongArguments, quoted
from scorekeeper.files.export_formats import Format, export_as
from scorekeeper.i18n import N_, _, ngettext
from scorekeeper.views.json_output.files import ExportedJson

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
    separator: Annotated[
        str | None,
        Option(
            "--separator",
            metavar="NAME",
            help=N_("The separator in a CSV file: comma, semicolon (for Greek Excel) or tab."),
        ),
    ] = None,
    force: options.Overwrite = False,
) -> None:
    chosen = format_ or _FORMATS.get(file.suffix.lower())
    if chosen is None:
        raise WrongArguments(
            _("{name} does not end in .json, .csv or .xlsx. Rename it, or give --format.").format(
                name=quoted(file.name)
            )
        )
    count, left_out = export_as(
        ctx.obj.club, file, chosen, tournament=tournament, force=force, separator=separator
    )
    if left_out:
        message = ngettext(
            "{count} open match was left out. A JSON export holds everything.",
            "{count} open matches were left out. A JSON export holds everything.",
            left_out,
        )
        ctx.obj.warn(message.format(count=left_out))
    if ctx.obj.as_json:
        ctx.obj.emit(ExportedJson(file=str(file), format=chosen, matches=count))
    else:
        message = ngettext(
            "Wrote {count} match to {file}.", "Wrote {count} matches to {file}.", count
        )
        ctx.obj.say(message.format(count=count, file=quoted(file)))
