"""Commands that write on a score sheet."""

from typing import Annotated

from typer import Argument, Option

from scorekeeper.cli import options
from scorekeeper.cli.invocation import Context
from scorekeeper.club import Match, arguments
from scorekeeper.errors import WrongArguments
from scorekeeper.i18n import N_, _
from scorekeeper.notation.shorthand import named_totals, regrouped, table_and_scores
from scorekeeper.views.json_output.log import undone_json
from scorekeeper.views.json_output.matches import match_json
from scorekeeper.views.terminal import sheet


def round_(
    ctx: Context,
    entries: options.Entries = None,
    match: options.InMatch = None,
    table: options.AtTable = None,
    dealer: options.Dealer = None,
    number: Annotated[
        int | None,
        Option(
            "--number",
            metavar="N",
            help=N_("Refuse unless this is round N, so that a retry counts once."),
        ),
    ] = None,
    unchecked: options.Unchecked = False,
) -> None:
    table, entries = _read(entries, table)
    if not entries:
        if not ctx.obj.can_prompt or number is not None or unchecked:
            raise WrongArguments(
                _('Give the round as totals, such as 26 9, or as "Maria: the cards, 2 aces".')
            )
        from scorekeeper.cli.round_prompt import RoundPrompt

        RoundPrompt(ctx.obj, ctx.obj.club.matches.to_play(match, table=table), dealer).run()
        return
    changed = ctx.obj.club.scoring.round(
        *entries, match=match, table=table, dealer=dealer, number=number, unchecked=unchecked
    )
    ctx.obj.answer(changed, match_json, sheet.latest_line)


def result(
    ctx: Context,
    entries: Annotated[
        list[str] | None,
        Argument(
            metavar="ENTRY",
            help=N_("A side's name, a colon and its final score. Or just the scores, in order."),
        ),
    ] = None,
    match: options.InMatch = None,
    table: options.AtTable = None,
    stopped: Annotated[
        bool, Option("--stopped", help=N_("Time is up. With no entries, the running totals stand."))
    ] = False,
    absent: Annotated[
        list[str] | None,
        Option(
            "--absent",
            metavar="NAME",
            help=N_("The side that did not come. Give it twice if neither came."),
        ),
    ] = None,
    series: Annotated[
        bool, Option("--series", help=N_("With --absent: forfeit the whole series at once."))
    ] = False,
    winner: Annotated[
        str | None,
        Option(
            "--winner", metavar="NAME", help=N_("The side that won, if the score is not known.")
        ),
    ] = None,
    new: Annotated[
        bool, Option("--new", help=N_("Open the match first, with the options below."))
    ] = False,
    rules: options.OptionalRules = None,
    target: options.Target = None,
    max_rounds: options.MaxRounds = None,
    dealer: options.Dealer = None,
    date: options.Day = None,
) -> None:
    if winner is None:  # With a winner, each word is a side's name.
        table, entries = _read(entries, table)
    changed = arguments.record_result(
        ctx.obj.club.scoring,
        entries or (),
        match=match,
        table=table,
        stopped=stopped,
        absent=absent or (),
        series=series,
        winner=winner,
        new=new,
        rules=rules,
        target=target,
        max_rounds=max_rounds,
        dealer=dealer,
        on=options.day(date),
    )
    ctx.obj.answer(changed, match_json, sheet.summary)


def adjust(
    ctx: Context,
    entry: Annotated[
        list[str],
        Argument(metavar="ENTRY", help=N_("A side's name, a colon and the points, as -10 or +10.")),
    ],
    note: Annotated[str | None, Option("--note", metavar="TEXT", help=N_("The reason."))] = None,
    match: options.InMatch = None,
) -> None:
    changed = ctx.obj.club.scoring.adjust("|".join(regrouped(entry)), note=note, match=match)
    ctx.obj.answer(changed, match_json, sheet.latest_line)


def fix(
    ctx: Context,
    entries: options.Entries = None,
    match: options.InMatch = None,
    table: options.AtTable = None,
    number: Annotated[
        int | None,
        Option(
            "--round",
            metavar="N",
            help=N_("Which round. By default, it is the last round or the result."),
        ),
    ] = None,
    remove: Annotated[bool, Option("--remove", help=N_("Take it out instead."))] = False,
    force: Annotated[
        bool,
        Option("--force", help=N_("Void the later rounds or matches that the change cancels.")),
    ] = False,
    dealer: options.Dealer = None,
    unchecked: options.Unchecked = False,
) -> None:
    table, entries = _read(entries, table)
    changed = arguments.fix_or_remove(
        ctx.obj.club.scoring,
        entries,
        match=match,
        table=table,
        number=number,
        remove=remove,
        force=force,
        dealer=dealer,
        unchecked=unchecked,
    )
    ctx.obj.answer(changed, match_json, sheet.whole_sheet)


def undo(
    ctx: Context,
    match: Annotated[
        int | None, Option("--match", metavar="ID", help=N_("Only a change to this match."))
    ] = None,
    change: Annotated[
        int | None, Option("--change", metavar="ID", help=N_("Take back this line of xeri log."))
    ] = None,
    force: Annotated[
        bool, Option("--force", help=N_("Also take back the later changes that rest on it."))
    ] = False,
) -> None:
    if match is None and change is None and not force and ctx.obj.can_prompt:
        from scorekeeper.cli.undo_choice import change_meant

        change = change_meant(ctx.obj)
    answer = arguments.undo(ctx.obj.club, match=match, change=change, force=force)
    if isinstance(answer, Match):
        ctx.obj.answer(answer, match_json, sheet.whole_sheet)
    else:
        ctx.obj.answer(answer, undone_json)


def _read(words: list[str] | None, table: int | None) -> tuple[int | None, list[str]]:
    """Return the table and the entries. The words may be copied from a slip: table 3, 105-80."""
    line = " ".join(words or ())
    if table is None and (slip := table_and_scores(line)):
        return slip
    return table, named_totals(line) or regrouped(words)
