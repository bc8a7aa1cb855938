"""The ``print`` commands, which write pages for a printer."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from scorekeeper.cli import options, reports
from scorekeeper.cli.invocation import Context
from scorekeeper.errors import NotFound
from scorekeeper.files.atomic_write import begins_with, saving
from scorekeeper.games.rule_sets import DEFAULT_RULES
from scorekeeper.hints import as_argument
from scorekeeper.i18n import N_, _
from scorekeeper.views import tournament_phrases
from scorekeeper.views.json_output.files import WrittenFileJson
from scorekeeper.views.pages import paper
from scorekeeper.views.pages.links import entry_link
from scorekeeper.web import addresses

Out = Annotated[Path, Option("--out", metavar="FILE", help=N_("The HTML file to write."))]
Name = Annotated[str, Argument(metavar="NAME")]
Url = Annotated[
    str | None,
    Option(
        "--url",
        metavar="URL",
        help=N_("Where the QR codes lead, if not to this computer on the local network."),
    ),
]

_is_a_page_of_ours = begins_with(paper.MARK.encode(), within=100)


def standings(
    ctx: Context,
    out: Out,
    since: options.Since = None,
    until: options.Until = None,
    rules: reports.Game = DEFAULT_RULES,
    by: reports.By = "wins",
    pairs: options.Pairs = False,
    force: options.Overwrite = False,
) -> None:
    first, last = options.day(since), options.day(until)
    table = ctx.obj.club.standings.table(rules=rules, since=first, until=last, by=by, pairs=pairs)
    _save(ctx, out, force, lambda: paper.standings(table, first, last))


def match(ctx: Context, match: options.MatchId, out: Out, force: options.Overwrite = False) -> None:
    _save(ctx, out, force, lambda: paper.match(ctx.obj.club.matches.get(match)))


def tournament(ctx: Context, name: Name, out: Out, force: options.Overwrite = False) -> None:
    _save(ctx, out, force, lambda: paper.tournament(ctx.obj.club.tournaments.show(name)))


def slips(
    ctx: Context,
    name: Name,
    out: Out,
    url: Url = None,
    force: options.Overwrite = False,
) -> None:
    base = _own_url(ctx) if url is None else addresses.read_url(url)
    playing = ctx.obj.club.tournaments.now_playing(name)
    matches = [fixture.match.id for fixture in playing.fixtures]
    if not matches:
        draw = _("To go on: xeri tournament next {name}").format(name=as_argument(playing.name))
        raise NotFound(
            _("No match of {name} is open, so there are no slips.").format(name=playing.name),
            draw if playing.due else tournament_phrases.state(playing),
        )

    def page() -> str:
        tokens = zip(matches, ctx.obj.club.tokens.for_matches(matches), strict=True)
        return paper.slips(playing, [entry_link(base, match, token) for match, token in tokens])

    _save(ctx, out, force, page)
    _say_where_codes_lead(ctx, base)


def tables(
    ctx: Context, name: Name, out: Out, url: Url = None, force: options.Overwrite = False
) -> None:
    base, club = _own_url(ctx) if url is None else addresses.read_url(url), ctx.obj.club
    found = club.live.tables_of(name)

    def page() -> str:
        return paper.table_cards(found, base, club.tokens.for_tables(name, found.numbers))

    _save(ctx, out, force, page)
    _say_where_codes_lead(ctx, base)


def _say_where_codes_lead(ctx: Context, base: str) -> None:
    ctx.obj.hint(_("The codes lead to {url}. To serve them: xeri serve --lan").format(url=base))


def _own_url(ctx: Context) -> str:
    address = addresses.lan_address()
    if address is None:
        ctx.obj.warn(_("This machine is on no network, so phones cannot reach it."))
    return f"http://{address or addresses.LOOPBACK}:{addresses.DEFAULT_PORT}"


def _save(ctx: Context, out: Path, force: bool, page: Callable[[], str]) -> None:
    """Write a page. It is made only once the file may be written, so a refusal issues no tokens."""
    ctx.obj.club.backups.refuse_own_file(out)
    with saving(out, is_ours=_is_a_page_of_ours, force=force) as scratch:
        scratch.write_text(page(), "utf-8")
    if ctx.obj.as_json:
        ctx.obj.emit(WrittenFileJson(file=str(out)))
    else:
        ctx.obj.say(_("Wrote {path}. Open it in a browser to print it.").format(path=out))
