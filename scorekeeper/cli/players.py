"""The ``player`` commands."""

from typing import Annotated

from typer import Argument

from scorekeeper.cli.invocation import Context
from scorekeeper.cli.reports import Game
from scorekeeper.views.json_output.players import player_json, player_list_json, profile_json
from scorekeeper.views.terminal import lists


def list_(ctx: Context) -> None:
    ctx.obj.answer(ctx.obj.club.players.list(), player_list_json, lists.players)


def show(ctx: Context, name: Annotated[str, Argument(metavar="NAME")], rules: Game = None) -> None:
    ctx.obj.answer(ctx.obj.club.players.profile(name, rules=rules), profile_json, lists.profile)


def rename(
    ctx: Context,
    old: Annotated[str, Argument(metavar="OLD")],
    new: Annotated[str, Argument(metavar="NEW")],
) -> None:
    ctx.obj.answer(ctx.obj.club.players.rename(old, new), player_json)


def merge(
    ctx: Context,
    mistyped: Annotated[str, Argument(metavar="FROM")],
    into: Annotated[str, Argument(metavar="INTO")],
) -> None:
    ctx.obj.answer(ctx.obj.club.players.merge(mistyped, into), player_json)


def delete(ctx: Context, name: Annotated[str, Argument(metavar="NAME")]) -> None:
    ctx.obj.answer(ctx.obj.club.players.delete(name), player_json)
