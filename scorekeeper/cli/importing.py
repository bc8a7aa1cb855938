"""The ``import`` command."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from scorekeeper.cli import options
from scorekeeper.cli.file_options import Encoding, WholeNames
from scorekeeper.cli.invocation import Context, Invocation, console_on
from scorekeeper.club.records.imports import Imported, ImportOptions, OnProgress, SheetNumbers
from scorekeeper.club.records.layouts import Shape
from scorekeeper.errors import Refusal, quoted
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import N_, _
from scorekeeper.notation.dates import DateOrder
from scorekeeper.views import import_phrases
from scorekeeper.views.json_output.files import imported_json
from scorekeeper.views.terminal.layouts import how_it_was_read
from scorekeeper.views.terminal.sheet import whole_sheet

if TYPE_CHECKING:
    from rich.progress import Progress

_SHEETS_SHOWN = 3


def import_(
    ctx: Context,
    file: options.File,
    dry_run: Annotated[
        bool, Option("--dry-run", help=N_("Show how the file is read, and what it would add."))
    ] = False,
    dates: Annotated[
        DateOrder | None, Option("--dates", help=N_("Whether 3/4/2026 has its day or month first."))
    ] = None,
    unchecked: Annotated[
        bool,
        Option(
            "--unchecked", help=N_("Keep the rows that fail the check, and mark them as unchecked.")
        ),
    ] = False,
    rules: options.OptionalRules = None,
    target: options.Target = None,
    date: Annotated[
        str | None, Option("--date", metavar="DATE", help=N_("The day, if the file has none."))
    ] = None,
    totals: Annotated[
        SheetNumbers | None,
        Option("--totals", help=N_("Whether a sheet has each round's score or running totals.")),
    ] = None,
    shape: Annotated[
        Shape | None, Option("--shape", help=N_("How the file is laid out, if the guess is wrong."))
    ] = None,
    columns: Annotated[
        str | None,
        Option(
            "--columns",
            metavar="A,B",
            help=N_("What the columns hold, such as date,side1,score1,side2,score2."),
        ),
    ] = None,
    tab: Annotated[
        str | None, Option("--tab", metavar="NAME", help=N_("Read only this tab of a workbook."))
    ] = None,
    encoding: Encoding = None,
    whole_names: WholeNames = False,
    correct: Annotated[
        bool,
        Option("--correct", help=N_("Let a changed row correct the match that it made before.")),
    ] = False,
) -> None:
    from scorekeeper.files.export_importing import import_export
    from scorekeeper.files.json_export import is_json_export
    from scorekeeper.files.spreadsheets.importing import ReadOptions, Spreadsheet

    import_options = ImportOptions(
        rules, target, options.day(date), totals, unchecked, dry_run, whole_names, correct
    )
    reading = ReadOptions(shape, columns, tab, dates, encoding)
    # A pipe can be read only once, so nobody may peek at it.
    if (file.is_file() or file.suffix) and is_json_export(file):
        with _progress_bar(ctx.obj, file) as progress:
            done = import_export(ctx.obj.club, file, import_options, reading, progress)
        ctx.obj.answer(done, imported_json)
        if not ctx.obj.as_json:
            _print_summary(ctx.obj, done)
        return
    spreadsheet = Spreadsheet(ctx.obj.club, file, import_options, reading)
    preview = how_it_was_read(spreadsheet.layouts)
    try:
        with _progress_bar(ctx.obj, file) as progress:
            done = spreadsheet.record(progress)
    except Refusal:
        if not ctx.obj.as_json:
            console_on(ctx.obj.err).print(preview)
        raise
    if not ctx.obj.as_json and (dry_run or any(layout.is_guess for layout in done.layouts)):
        ctx.obj.show(preview)
    ctx.obj.answer(done, imported_json)
    if not ctx.obj.as_json:
        for match in done.matches if len(done.matches) <= _SHEETS_SHOWN else ():
            ctx.obj.show(whole_sheet(match))
        _print_summary(ctx.obj, done)


def _print_summary(invocation: Invocation, done: Imported) -> None:
    for sentence in import_phrases.summary(done):
        invocation.say(sentence)
    if done.dry_run:
        invocation.say(_("This was a dry run, and nothing was recorded."))
    elif done.added and not done.matches:
        invocation.hint(_("To see the standings: xeri standings"))
    if done.change:
        undo = Hint(_("To take this import back"), HintAction.UNDO, change=done.change)
        invocation.hint(undo.as_sentence())


@contextmanager
def _progress_bar(invocation: Invocation, file: Path) -> Iterator[OnProgress]:
    """Show a bar from the first report of progress on. A short file never makes one."""
    with ExitStack() as stack:

        @cache
        def bar() -> "Progress":
            from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

            progress = Progress(
                *(
                    TextColumn("{task.description}", markup=False),
                    BarColumn(),
                    TaskProgressColumn(),
                ),
                console=console_on(invocation.err),
                auto_refresh=False,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            progress.add_task(_("Importing {name}").format(name=quoted(file.name)))
            return stack.enter_context(progress)

        def report(done: int, total: int) -> None:
            bar().update(bar().task_ids[0], completed=done, total=total, refresh=True)

        yield report
        if bar.cache_info().currsize:
            report(1, 1)
