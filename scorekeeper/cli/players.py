"""The ``player`` commands, and those that compare players."""

from typing import Annotated

from typer import Argument

from scorekeeper.cli import options
from scorekeeper.cli.invocation import Context
from scorekeeper.cli.reports import Game
from scorekeeper.i18n import N_
from scorekeeper.views.json_output.club_records import club_records_json
from scorekeeper.views.json_output.players import (
    player_json,
    player_list_json,
    profile_json,
    versus_json,
)
from scorekeeper.views.terminal import lists, players


def list_(ctx: Context) -> None:
    ctx.obj.answer(ctx.obj.club.players.list(), player_list_json, lists.players)


def show(
    ctx: Context,
    name: Annotated[str, Argument(metavar="NAME")],
    rules: Game = None,
    since: options.Since = None,
    until: options.Until = None,
) -> None:
    first, last = options.period(since, until)
    profile = ctx.obj.club.players.profile(name, rules=rules, since=first, until=last)
    ctx.obj.answer(profile, profile_json, players.profile)


def versus(
    ctx: Context,
    first: Annotated[
        str, Argument(metavar="A", help=N_("A player, or two partners as Maria+Eleni."))
    ],
    second: Annotated[str, Argument(metavar="B", help=N_("The other player or partnership."))],
    rules: Game = None,
    since: options.Since = None,
    until: options.Until = None,
) -> None:
    first_day, last_day = options.period(since, until)
    found = ctx.obj.club.players.versus(first, second, rules=rules, since=first_day, until=last_day)
    ctx.obj.answer(found, versus_json, players.versus)


def records(ctx: Context, rules: Game = None) -> None:
    ctx.obj.answer(ctx.obj.club.standings.records(rules=rules), club_records_json, players.records)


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
