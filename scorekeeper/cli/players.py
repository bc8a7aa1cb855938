"""The ``player`` commands."""

from typing import Annotated

from typer import Argument

from scorekeeper.cli.invocation import Context
from scorekeeper.cli.reports import Game
from scorekeeper.games.rule_sets import DEFAULT_RULES
from scorekeeper.views import json_output
from scorekeeper.views.terminal import lists


def list_(ctx: Context) -> None:
    ctx.obj.answer(ctx.obj.club.players.list(), json_output.players, lists.players)


def show(
    ctx: Context, name: Annotated[str, Argument(metavar="NAME")], rules: Game = DEFAULT_RULES
) -> None:
    ctx.obj.answer(
        ctx.obj.club.players.profile(name, rules=rules), json_output.profile, lists.profile
    )


def rename(
    ctx: Context,
    old: Annotated[str, Argument(metavar="OLD")],
    new: Annotated[str, Argument(metavar="NEW")],
) -> None:
    ctx.obj.answer(ctx.obj.club.players.rename(old, new), json_output.player)


def merge(
    ctx: Context,
    mistyped: Annotated[str, Argument(metavar="FROM")],
    into: Annotated[str, Argument(metavar="INTO")],
) -> None:
    ctx.obj.answer(ctx.obj.club.players.merge(mistyped, into), json_output.player)
