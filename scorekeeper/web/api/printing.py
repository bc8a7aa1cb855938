"""The routes that make pages for a printer. Those whose QR codes need new tokens are writes."""

from datetime import date

from fastapi.responses import HTMLResponse

from scorekeeper.club.records.standings import Order
from scorekeeper.errors import NotFound
from scorekeeper.games.rule_sets import DEFAULT_RULES
from scorekeeper.i18n import _
from scorekeeper.views.pages import paper
from scorekeeper.views.pages.links import entry_link
from scorekeeper.web.api.fields import MatchId
from scorekeeper.web.api.routing import Router, token_seed
from scorekeeper.web.dependencies import CurrentClub, CurrentService

router = Router("Printing")


@router.get("/print/standings", response_class=HTMLResponse)
def print_standings(
    club: CurrentClub,
    rules: str = DEFAULT_RULES,
    since: date | None = None,
    until: date | None = None,
    by: Order = "wins",
    pairs: bool = False,
) -> str:
    rules = club.live.known_rules(rules)
    table = club.standings.table(rules=rules, since=since, until=until, by=by, pairs=pairs)
    return paper.standings(table, since, until)


@router.get("/print/match/{match}", response_class=HTMLResponse)
def print_match(club: CurrentClub, match: MatchId) -> str:
    return paper.match(club.matches.get(match))


@router.get("/print/tournament/{name:path}", response_class=HTMLResponse)
def print_tournament(club: CurrentClub, name: str) -> str:
    return paper.tournament(club.tournaments.show(name))


@router.guarded("POST", "/print/slips/{name:path}", response_class=HTMLResponse)
def print_slips(service: CurrentService, name: str) -> str:
    """Make a slip for each open match, with a QR code that leads to its form."""
    playing = service.club.tournaments.now_playing(name)
    matches = [fixture.match.id for fixture in playing.fixtures]
    if not matches:
        wording = _("No match of {name} is open, so there are no slips.")
        raise NotFound(wording.format(name=playing.name))
    tokens = service.club.tokens.for_matches(matches, seed=token_seed())
    url = service.phones.url_for_phones
    links = [entry_link(url, *each) for each in zip(matches, tokens, strict=True)]
    return paper.slips(playing, links)


@router.guarded("POST", "/print/tables/{name:path}", response_class=HTMLResponse)
def print_tables(service: CurrentService, name: str) -> str:
    """Make a card for each table, with a QR code that leads to whichever match is there."""
    found = service.club.live.tables_of(name)
    tokens = service.club.tokens.for_tables(name, found.numbers, seed=token_seed())
    return paper.table_cards(found, service.phones.url_for_phones, tokens)
