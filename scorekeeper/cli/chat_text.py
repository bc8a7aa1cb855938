"""The ``text`` commands, which write standings and pairings to paste into a chat."""

from typing import Annotated

from typer import Argument

from scorekeeper.cli import options, reports
from scorekeeper.cli.invocation import Context
from scorekeeper.errors import Conflict
from scorekeeper.i18n import _
from scorekeeper.views import chat_text
from scorekeeper.views.json_output.files import TextJson


def standings(
    ctx: Context,
    name: Annotated[str | None, Argument(metavar="TOURNAMENT")] = None,
    since: options.Since = None,
    until: options.Until = None,
    rules: reports.Game = None,
    by: reports.By = "wins",
    pairs: options.Pairs = False,
) -> None:
    club = ctx.obj.club
    first, last = options.period(since, until)
    if name is None:
        table = club.standings.table(rules=rules, since=first, until=last, by=by, pairs=pairs)
        _answer(ctx, chat_text.club_standings(table))
    elif first or last or pairs or by != "wins" or rules:
        raise Conflict(
            _("These options are for the club's standings. Leave out either them or the name.")
        )
    else:
        _answer(ctx, chat_text.standings(club.tournaments.show(name)))


def season(ctx: Context, name: Annotated[str, Argument(metavar="SEASON")]) -> None:
    _answer(ctx, chat_text.season(ctx.obj.club.seasons.standings(name)))


def pairings(ctx: Context, name: Annotated[str, Argument(metavar="TOURNAMENT")]) -> None:
    _answer(ctx, chat_text.pairings(ctx.obj.club.tournaments.show(name)))


def _answer(ctx: Context, text: str) -> None:
    if ctx.obj.as_json:
        ctx.obj.emit(TextJson(text=text))
    else:
        ctx.obj.write(text)
