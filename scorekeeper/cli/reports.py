"""Commands that read the club's records."""

from typing import Annotated, Literal

from typer import Option

from scorekeeper.cli import options
from scorekeeper.cli.invocation import Context
from scorekeeper.i18n import N_, _
from scorekeeper.views.json_output.log import log_json
from scorekeeper.views.json_output.matches import match_list_json
from scorekeeper.views.json_output.standings import standings_json
from scorekeeper.views.terminal import lists

By = Annotated[Literal["wins", "rate", "rating"], Option("--by", help=N_("What ranks first."))]
Game = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="NAME",
        help=N_("Show the standings of another game, or of one rule set."),
    ),
]

_MATCHES_ON_A_SCREEN = 50


def standings(
    ctx: Context,
    since: options.Since = None,
    until: options.Until = None,
    rules: Game = None,
    by: By = "wins",
    pairs: options.Pairs = False,
) -> None:
    first, last = options.period(since, until)
    table = ctx.obj.club.standings.table(rules=rules, since=first, until=last, by=by, pairs=pairs)
    ctx.obj.answer(table, standings_json, lists.standings)


def matches(
    ctx: Context,
    only_open: Annotated[bool, Option("--open", help=N_("Only those not yet finished."))] = False,
    player: Annotated[
        str | None, Option("--player", metavar="NAME", help=N_("Only this player's."))
    ] = None,
    since: options.Since = None,
    until: options.Until = None,
) -> None:
    first_day, last_day = options.period(since, until)
    last = _MATCHES_ON_A_SCREEN if ctx.obj.can_prompt and not only_open else None
    found = ctx.obj.club.matches.list(
        only_open=only_open, player=player, last=last, since=first_day, until=last_day
    )
    ctx.obj.answer(found, match_list_json, lists.matches)
    if len(found) == last:
        ctx.obj.say(
            _("These are the latest {count}. For all: xeri matches | more").format(count=last),
            "dim",
        )


def log(
    ctx: Context,
    match: Annotated[
        int | None, Option("--match", metavar="ID", help=N_("Only the changes to this match."))
    ] = None,
) -> None:
    ctx.obj.answer(ctx.obj.club.matches.log(match), log_json, lists.log)
