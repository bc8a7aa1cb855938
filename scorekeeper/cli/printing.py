"""The ``print`` commands, which write a printout as HTML, PDF or PNG."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from scorekeeper.cli import options, reports
from scorekeeper.cli.invocation import Context
from scorekeeper.club import Club
from scorekeeper.database_files import first_bytes
from scorekeeper.files.atomic_write import saving
from scorekeeper.i18n import N_, _
from scorekeeper.views import print_formats, printouts
from scorekeeper.views.json_output.files import WrittenFileJson
from scorekeeper.views.printouts import Printout
from scorekeeper.web import addresses

Out = Annotated[
    Path, Option("--out", metavar="FILE", help=N_("The file to write: .pdf, .png or .html."))
]
Paper = Annotated[print_formats.Paper, Option("--paper", help=N_("The size of the paper."))]
Name = Annotated[str, Argument(metavar="NAME")]
Url = Annotated[
    str | None,
    Option(
        "--url",
        metavar="URL",
        help=N_("Where the QR codes lead, if not to this computer on the local network."),
    ),
]
Force = options.Overwrite


def standings(
    ctx: Context,
    out: Out,
    since: options.Since = None,
    until: options.Until = None,
    rules: reports.Game = None,
    by: reports.By = "wins",
    pairs: options.Pairs = False,
    paper: Paper = "a4",
    force: Force = False,
) -> None:
    first, last = options.period(since, until)

    def table(club: Club) -> Printout:
        return printouts.standings(club, rules=rules, since=first, until=last, by=by, pairs=pairs)

    save(ctx, out, paper, force, table)


def match(
    ctx: Context, match: options.MatchId, out: Out, paper: Paper = "a4", force: Force = False
) -> None:
    save(ctx, out, paper, force, lambda club: printouts.match(club, match))


def player(
    ctx: Context,
    name: Name,
    out: Out,
    rules: reports.Game = None,
    paper: Paper = "a4",
    force: Force = False,
) -> None:
    save(ctx, out, paper, force, lambda club: printouts.player(club, name, rules=rules))


def tournament(
    ctx: Context, name: Name, out: Out, paper: Paper = "a4", force: Force = False
) -> None:
    save(ctx, out, paper, force, lambda club: printouts.tournament(club, name))


def season(ctx: Context, name: Name, out: Out, paper: Paper = "a4", force: Force = False) -> None:
    save(ctx, out, paper, force, lambda club: printouts.season(club, name))


def pairings(ctx: Context, name: Name, out: Out, paper: Paper = "a4", force: Force = False) -> None:
    save(ctx, out, paper, force, lambda club: printouts.pairings(club, name))


def poster(ctx: Context, name: Name, out: Out, paper: Paper = "a4", force: Force = False) -> None:
    save(ctx, out, paper, force, lambda club: printouts.poster(club, name))


def diplomas(
    ctx: Context,
    name: Name,
    out: Out,
    places: Annotated[
        int, Option("--places", metavar="N", help=N_("How many places get a diploma."))
    ] = 3,
    paper: Paper = "a4",
    force: Force = False,
) -> None:
    save(ctx, out, paper, force, lambda club: printouts.diplomas(club, name, places=places))


def slips(
    ctx: Context, name: Name, out: Out, url: Url = None, paper: Paper = "a4", force: Force = False
) -> None:
    base = _url_for_codes(ctx, url)
    save(ctx, out, paper, force, lambda club: printouts.slips(club, name, base))
    _say_where_codes_lead(ctx, base)


def tables(
    ctx: Context, name: Name, out: Out, url: Url = None, paper: Paper = "a4", force: Force = False
) -> None:
    base = _url_for_codes(ctx, url)
    save(ctx, out, paper, force, lambda club: printouts.table_cards(club, name, base))
    _say_where_codes_lead(ctx, base)


def save(
    ctx: Context,
    out: Path,
    paper: print_formats.Paper,
    force: bool,
    make: Callable[[Club], Printout],
) -> None:
    """Write a printout. It is made only once it may be written, so a refusal issues no tokens."""
    ctx.obj.club.backups.refuse_own_file(out)
    with saving(out, is_ours=_is_a_printout, force=force) as scratch:
        wanted = print_formats.format_of(out)
        print_formats.require(wanted)
        scratch.write_bytes(make(ctx.obj.club).as_bytes(wanted, paper))
    if ctx.obj.as_json:
        ctx.obj.emit(WrittenFileJson(file=str(out)))
    elif wanted == "html":
        ctx.obj.say(_("Wrote {path}. Open it in a browser to print it.").format(path=out))
    else:
        ctx.obj.say(_("Wrote {path}.").format(path=out))


def _is_a_printout(path: Path) -> bool:
    return print_formats.is_marked(first_bytes(path, print_formats.MARKED_WITHIN))


def _url_for_codes(ctx: Context, typed: str | None) -> str:
    if typed is not None:
        return addresses.read_url(typed)
    address = addresses.lan_address()
    if address is None:
        ctx.obj.warn(_("This machine is on no network, so phones cannot reach it."))
    return f"http://{address or addresses.LOOPBACK}:{addresses.DEFAULT_PORT}"


def _say_where_codes_lead(ctx: Context, base: str) -> None:
    ctx.obj.hint(_("The codes lead to {url}. To serve them: xeri serve --lan").format(url=base))
