"""Commands that open, show and manage a match."""

from typing import Annotated

from typer import Argument, Option

from scorekeeper.cli import options
from scorekeeper.cli.invocation import Context
from scorekeeper.hints import as_argument
from scorekeeper.i18n import N_, _
from scorekeeper.notation.spoken_sides import spoken_sides
from scorekeeper.views.json_output.matches import match_json
from scorekeeper.views.terminal import sheet

Person = Annotated[str, Argument(metavar="NAME")]
LastMatch = Annotated[
    int | None, Argument(metavar="ID", help=N_("By default, the match that changed last."))
]


def new(
    ctx: Context,
    sides: Annotated[
        list[str], Argument(metavar="SIDE", help=N_("A player, or two partners as Maria+Eleni."))
    ],
    rules: options.OptionalRules = None,
    target: options.Target = None,
    max_rounds: options.MaxRounds = None,
    dealer: options.Dealer = None,
    date: options.Day = None,
) -> None:
    match = ctx.obj.club.matches.new(
        *spoken_sides(sides),
        rules=rules,
        target=target,
        max_rounds=max_rounds,
        dealer=dealer,
        on=options.day(date),
    )
    ctx.obj.answer(match, match_json, sheet.summary)
    example = min(match.game.examples([side.name for side in match.sides]), key=len)
    typed = " ".join(as_argument(entry.strip()) for entry in example.split("|"))
    ctx.obj.hint(_("To be asked round by round: xeri round"))
    ctx.obj.hint(_("Or enter one: xeri round {entries}").format(entries=typed))


def rematch(ctx: Context, match: LastMatch = None, rules: options.OptionalRules = None) -> None:
    ctx.obj.answer(ctx.obj.club.matches.rematch(match, rules=rules), match_json, sheet.summary)
    ctx.obj.hint(_("To be asked round by round: xeri round"))


def show(ctx: Context, match: LastMatch = None, table: options.AtTable = None) -> None:
    ctx.obj.answer(ctx.obj.club.matches.get(match, table=table), match_json, sheet.whole_sheet)


def set_(
    ctx: Context,
    match: options.MatchId,
    target: options.Target = None,
    max_rounds: options.MaxRounds = None,
    date: Annotated[
        str | None, Option("--date", metavar="DATE", help=N_("The day on which it was played."))
    ] = None,
) -> None:
    changed = ctx.obj.club.matches.set(
        match, target=target, max_rounds=max_rounds, on=options.day(date)
    )
    ctx.obj.answer(changed, match_json, sheet.latest_line)


def join(ctx: Context, match: options.MatchId, name: Person) -> None:
    ctx.obj.answer(ctx.obj.club.matches.join(match, name), match_json, sheet.latest_line)


def leave(ctx: Context, match: options.MatchId, name: Person) -> None:
    ctx.obj.answer(ctx.obj.club.matches.leave(match, name), match_json, sheet.latest_line)


def delete(ctx: Context, match: options.MatchId) -> None:
    ctx.obj.answer(ctx.obj.club.matches.delete(match), match_json)


def restore(ctx: Context, match: options.MatchId) -> None:
    ctx.obj.answer(ctx.obj.club.matches.restore(match), match_json, sheet.whole_sheet)
