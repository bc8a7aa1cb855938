"""The ``season`` commands."""

from typing import Annotated

from typer import Argument, Option

from scorekeeper.cli import options
from scorekeeper.cli.file_options import Encoding
from scorekeeper.cli.invocation import Context
from scorekeeper.club.records.seasons import Season
from scorekeeper.hints import as_argument
from scorekeeper.i18n import N_, _
from scorekeeper.notation.dates import DateOrder
from scorekeeper.notation.placings import read_points
from scorekeeper.views.json_output.seasons import (
    season_json,
    season_list_json,
    season_standings_json,
)
from scorekeeper.views.terminal import seasons as views

Name = Annotated[str, Argument(metavar="NAME")]
Night = Annotated[str, Argument(metavar="NIGHT")]
Points = Annotated[
    str | None,
    Option("--points", metavar="N,N,…", help=N_("The points of each place. At first, 10,6,4,2.")),
]
Attend = Annotated[
    int | None, Option("--attend", metavar="N", min=0, help=N_("Points for everyone who comes."))
]
Best = Annotated[
    int | None,
    Option("--best", metavar="N", min=0, help=N_("Count only this many of each player's nights.")),
]


def new(
    ctx: Context, name: Name, points: Points = None, attend: Attend = None, best: Best = None
) -> None:
    season = ctx.obj.club.seasons.new(name, points=_points(points), attend=attend or 0, best=best)
    _changed(ctx, season)
    hint = _("To play a night of it, give this to xeri tournament new: --season {name}")
    ctx.obj.hint(hint.format(name=as_argument(season.name)))


def set_(
    ctx: Context,
    name: Name,
    new_name: Annotated[
        str | None, Option("--name", metavar="NAME", help=N_("A new name for the season."))
    ] = None,
    points: Points = None,
    attend: Attend = None,
    best: Best = None,
) -> None:
    _changed(
        ctx,
        ctx.obj.club.seasons.set(
            name, new_name=new_name, points=_points(points), attend=attend, best=best
        ),
    )


def add(
    ctx: Context, name: Name, tournaments: Annotated[list[str], Argument(metavar="TOURNAMENT")]
) -> None:
    _changed(ctx, ctx.obj.club.seasons.add(name, *tournaments))


def night(
    ctx: Context,
    name: Name,
    night: Night,
    placings: Annotated[
        list[str],
        Argument(metavar="SIDE", help=N_('Best first. Number those who share a place: "3. Anna".')),
    ],
    date: Annotated[
        str | None, Option("--date", metavar="DATE", help=N_("The day on which it was played."))
    ] = None,
) -> None:
    _changed(ctx, ctx.obj.club.seasons.night(name, night, *placings, on=options.day(date)))


def import_(
    ctx: Context,
    name: Name,
    file: options.File,
    dry_run: Annotated[
        bool, Option("--dry-run", help=N_("Show the standings it would give, and record nothing."))
    ] = False,
    dates: Annotated[
        DateOrder | None, Option("--dates", help=N_("Whether the day or the month comes first."))
    ] = None,
    encoding: Encoding = None,
) -> None:
    from scorekeeper.files.spreadsheets.placings import import_placings

    season = import_placings(
        ctx.obj.club, name, file, encoding=encoding, dates=dates, dry_run=dry_run
    )
    ctx.obj.answer(season, season_standings_json, views.standings)
    if dry_run and not ctx.obj.as_json:
        ctx.obj.say(_("This was a dry run, and nothing was recorded."))


def remove(ctx: Context, name: Name, night: Night) -> None:
    _changed(ctx, ctx.obj.club.seasons.remove(name, night))


def standings(ctx: Context, name: Name) -> None:
    ctx.obj.answer(ctx.obj.club.seasons.standings(name), season_standings_json, views.standings)


def list_(ctx: Context) -> None:
    ctx.obj.answer(ctx.obj.club.seasons.list(), season_list_json, views.listing)


def _points(text: str | None) -> list[int] | None:
    return None if text is None else read_points(text)


def _changed(ctx: Context, season: Season) -> None:
    ctx.obj.answer(season, season_json, views.summary)
