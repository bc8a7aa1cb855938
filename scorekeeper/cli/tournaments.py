"""The ``tournament`` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from engine.tournament.formats import FORMATS
from scorekeeper.cli import options
from scorekeeper.cli.file_options import Encoding, WholeNames
from scorekeeper.cli.invocation import Context
from scorekeeper.cli.tournament_options import read_settings, with_flags_for
from scorekeeper.club.arguments import add_entrants
from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.club.tournaments.settings import CHANGEABLE, SETTINGS
from scorekeeper.errors import Ambiguous, NotFound, Unreadable, WrongArguments, quoted
from scorekeeper.hints import as_argument
from scorekeeper.i18n import N_, _, one_of
from scorekeeper.views.json_output.tournaments import (
    tournament_json,
    tournament_list_json,
    tournament_standings_json,
)
from scorekeeper.views.terminal import tournaments as views

Name = Annotated[str, Argument(metavar="NAME")]
Current = Annotated[
    str | None,
    Argument(metavar="NAME", help=N_("By default, the tournament under way, or else the newest.")),
]
Entrant = Annotated[str, Argument(metavar="ENTRANT")]
First = Annotated[str, Argument(metavar="A")]
Second = Annotated[str, Argument(metavar="B")]
Entrants = Annotated[
    list[str] | None,
    Argument(
        metavar="ENTRANT",
        help=N_('A player, two partners as Maria+Eleni, or a team as "Aces: Maria+Eleni".'),
    ),
]
EntrantFile = Annotated[
    Path | None,
    Option("--entrants", metavar="FILE", help=N_("A list or spreadsheet of entrants, best first.")),
]
AllowRematch = Annotated[
    bool, Option("--allow-rematch", help=N_("Let entrants meet again where nothing else fits."))
]

_BYE_POINTS = {"0": 0, "0.0": 0, "0.5": 0.5, ".5": 0.5, "1/2": 0.5, "½": 0.5, "1": 1, "1.0": 1}


@with_flags_for(SETTINGS)
def new(
    ctx: Context,
    name: Name,
    entrants: Entrants = None,
    format_name: Annotated[
        str | None, Option("--format", metavar="FORMAT", help=", ".join(FORMATS) + ".")
    ] = None,
    entrant_file: EntrantFile = None,
    from_tournament: Annotated[
        str | None,
        Option("--from", metavar="NAME", help=N_("Take the entrants from a tournament or season.")),
    ] = None,
    places: Annotated[
        str | None, Option("--places", metavar="A-B", help=N_("With --from: only these places."))
    ] = None,
    like: Annotated[
        str | None, Option("--like", metavar="NAME", help=N_("Copy that tournament's settings."))
    ] = None,
    season: Annotated[
        str | None, Option("--season", metavar="NAME", help=N_("Make it a night of this season."))
    ] = None,
    rules: options.OptionalRules = None,
    target: options.Target = None,
    max_rounds: options.MaxRounds = None,
    dealer: options.Dealer = None,
    date: options.Day = None,
    encoding: Encoding = None,
    whole_names: WholeNames = False,
    dry_run: Annotated[
        bool,
        Option("--dry-run", help=N_("Show the entrants as they are read, and record nothing.")),
    ] = False,
    **flags: object,
) -> None:
    tournament = ctx.obj.club.tournaments.new(
        name,
        *_field(ctx, entrants, entrant_file, encoding, whole_names),
        format=format_name and format_name.lower(),
        rules=rules,
        target=target,
        max_rounds=max_rounds,
        dealer=dealer,
        on=options.day(date),
        like=like,
        from_tournament=from_tournament,
        places=places,
        season=season,
        dry_run=dry_run,
        **read_settings(flags),
    )
    if (dry_run or entrant_file) and not ctx.obj.as_json:
        ctx.obj.show(views.entrants(tournament))
    if not dry_run:
        _changed(ctx, tournament)
        return
    ctx.obj.answer(tournament, tournament_json, views.tables)
    if not ctx.obj.as_json:
        ctx.obj.say(_("This was a dry run, and nothing was recorded."))


@with_flags_for(CHANGEABLE)
def set_(
    ctx: Context,
    name: Name,
    new_name: Annotated[
        str | None, Option("--name", metavar="NAME", help=N_("A new name for the tournament."))
    ] = None,
    target: options.Target = None,
    max_rounds: options.MaxRounds = None,
    **flags: object,
) -> None:
    tournament = ctx.obj.club.tournaments.set(
        name, new_name=new_name, target=target, max_rounds=max_rounds, **read_settings(flags)
    )
    _changed(ctx, tournament)


def stop(ctx: Context, name: Current = None) -> None:
    _changed(ctx, ctx.obj.club.tournaments.stop(_meant(ctx, name)))


def next_(ctx: Context, name: Current = None, allow_rematch: AllowRematch = False) -> None:
    tournament = ctx.obj.club.tournaments.next(_meant(ctx, name), allow_rematch=allow_rematch)
    ctx.obj.answer(tournament, tournament_json, views.tables)
    if tournament.fixtures:
        ctx.obj.hint(_("Enter each deal with xeri round, or only a final score with xeri result."))


def show(ctx: Context, name: Current = None) -> None:
    tournament = ctx.obj.club.tournaments.show(_meant(ctx, name))
    ctx.obj.answer(tournament, tournament_json, views.schedule)


def standings(ctx: Context, name: Current = None) -> None:
    tournament = ctx.obj.club.tournaments.standings(_meant(ctx, name))
    ctx.obj.answer(tournament, tournament_standings_json, views.standings)


def add(
    ctx: Context,
    name: Name,
    entrants: Entrants = None,
    entrant_file: EntrantFile = None,
    now: Annotated[
        bool, Option("--now", help=N_("Swiss: pair them at once with whoever has the bye."))
    ] = False,
    allow_rematch: AllowRematch = False,
    encoding: Encoding = None,
    whole_names: WholeNames = False,
) -> None:
    tournaments = ctx.obj.club.tournaments
    field = _field(ctx, entrants, entrant_file, encoding, whole_names)
    _changed(ctx, add_entrants(tournaments, name, field, now=now, allow_rematch=allow_rematch))


def withdraw(
    ctx: Context,
    name: Name,
    entrant: Entrant,
    strike: Annotated[
        bool, Option("--strike", help=N_("Leave their results out of the standings."))
    ] = False,
) -> None:
    _changed(ctx, ctx.obj.club.tournaments.withdraw(name, entrant, strike=strike))


def swap(
    ctx: Context, name: Name, first: First, second: Second, allow_rematch: AllowRematch = False
) -> None:
    _changed(ctx, ctx.obj.club.tournaments.swap(name, first, second, allow_rematch=allow_rematch))


def settle(
    ctx: Context,
    name: Name,
    entrants: Annotated[
        list[str], Argument(metavar="ENTRANT", help=N_("Those who are level, best first."))
    ],
) -> None:
    _changed(ctx, ctx.obj.club.tournaments.settle(name, *entrants))


def substitute(
    ctx: Context,
    name: Name,
    old: Annotated[str, Argument(metavar="OLD")],
    new: Annotated[str, Argument(metavar="NEW")],
) -> None:
    _changed(ctx, ctx.obj.club.tournaments.substitute(name, old, new))


def pair(
    ctx: Context,
    name: Name,
    first: First,
    second: Second,
    allow_rematch: AllowRematch = False,
) -> None:
    _changed(ctx, ctx.obj.club.tournaments.pair(name, first, second, allow_rematch=allow_rematch))


def bye(
    ctx: Context,
    name: Name,
    entrant: Entrant,
    points: Annotated[
        str, Option("--points", metavar="POINTS", help=N_("0, 0.5 or 1; by default 0."))
    ] = "0",
) -> None:
    value = _BYE_POINTS.get(points.replace(",", "."))
    if value is None:
        raise Unreadable(_("A bye scores 0, 0.5 or 1, not {points}.").format(points=quoted(points)))
    _changed(ctx, ctx.obj.club.tournaments.bye(name, entrant, points=value))


def unpair(ctx: Context, name: Name) -> None:
    _changed(ctx, ctx.obj.club.tournaments.unpair(name))


def list_(ctx: Context) -> None:
    ctx.obj.answer(ctx.obj.club.tournaments.list(), tournament_list_json, views.listing)


def delete(ctx: Context, name: Name) -> None:
    ctx.obj.answer(ctx.obj.club.tournaments.delete(name), tournament_json)


def restore(ctx: Context, name: Name) -> None:
    _changed(ctx, ctx.obj.club.tournaments.restore(name))


def _meant(ctx: Context, name: str | None) -> str:
    """Return the name given, or that of the only unfinished tournament, or else of the newest."""
    if name is not None:
        return name
    if not (every := ctx.obj.club.tournaments.list()):
        raise NotFound(_("There is no tournament yet."))
    names = [each.name for each in every if not each.finished] or [every[-1].name]
    if len(names) > 1:
        raise Ambiguous(_("Name the tournament: {names}.").format(names=one_of(map(quoted, names))))
    return names[0]


def _field(
    ctx: Context,
    typed: list[str] | None,
    file: Path | None,
    encoding: str | None,
    whole_names: bool,
) -> list[str]:
    """Return the file's entrants and then the typed ones, and warn of doubts about the file."""
    if file is None:
        if encoding or whole_names:
            raise WrongArguments(_("--encoding and --whole-names go only with --entrants."))
        return typed or []
    from scorekeeper.files.spreadsheets.entrant_lists import entrants_in_file

    is_known = ctx.obj.club.imports.known_names()
    read = entrants_in_file(file, is_known, whole_names=whole_names, encoding=encoding)
    for warning in read.warnings:
        ctx.obj.warn(warning)
    return [*read.entrants, *(typed or [])]


def _changed(ctx: Context, tournament: Tournament) -> None:
    ctx.obj.answer(tournament, tournament_json, views.tables)
    if tournament.due and not tournament.notices.upcoming:
        wording = _("To make the draw: xeri tournament next {name}")
        ctx.obj.hint(wording.format(name=as_argument(tournament.name)))
