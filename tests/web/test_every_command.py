"""Every command has a route and a page, or else a stated reason; and no page mentions one."""

import html
import re
from urllib.parse import quote, urljoin

import pytest
from fastapi.dependencies.utils import get_flat_params
from starlette.routing import Match

from scorekeeper.cli.commands import COMMANDS
from scorekeeper.web import api
from tests.club.test_layers import TERMINAL_WORDS
from tests.web.serving import bearer

# A command's route must be sent by a form of some page, unless a page that shows it comes after it.
ROUTES = {
    "new": "POST /matches",
    "round": "POST /matches/{match}/rounds",
    "result": "POST /matches/{match}/result",
    "adjust": "POST /matches/{match}/adjust",
    "fix": "POST /matches/{match}/fix",
    "undo": "POST /undo",
    "rematch": "POST /matches/{match}/rematch",
    "show": "GET /matches/{match} /matches/1",
    "match delete": "DELETE /matches/{match}",
    **{f"match {verb}": f"POST /matches/{{match}}/{verb}" for verb in ("set", "join", "leave")},
    "match restore": "POST /matches/{match}/restore",
    "standings": "GET /standings /standings",
    "matches": "GET /matches /matches",
    "versus": "GET /versus /versus",
    "records": "GET /records /records",
    "log": "GET /log /desk/club/log",
    "player list": "GET /players /players",
    "player show": "GET /players/{name} /players/Maria",
    "player rename": "POST /players/{name}/rename",
    "player merge": "POST /players/{name}/merge",
    "player delete": "DELETE /players/{name}",
    "house": "POST /rules",
    "settings": "POST /settings",
    "rules": "GET /rules/{name} /desk/club/rules/xeri",
    "tournament new": "POST /tournaments",
    "tournament list": "GET /tournaments /tournaments",
    "tournament show": "GET /tournaments/{name} /tournaments/Cup",
    "tournament standings": "GET /tournaments/{name}/standings /tournaments/Cup",
    "tournament delete": "DELETE /tournaments/{name}",
    **{
        f"tournament {verb}": f"POST /tournaments/{{name}}/{verb}"
        for verb in (
            *("next", "set", "stop", "add", "withdraw", "swap", "settle"),
            *("substitute", "pair", "bye", "unpair", "restore"),
        )
    },
    "season new": "POST /seasons",
    "season list": "GET /seasons /desk/club/seasons",
    "season standings": "GET /seasons/{name}/standings /seasons/Winter",
    **{
        f"season {verb}": f"POST /seasons/{{name}}/{verb}"
        for verb in ("set", "add", "night", "import", "remove")
    },
    "import": "POST /import",
    "export": "GET /export",
    "print standings": "GET /print/standings",
    "print match": "GET /print/match/{match}",
    **{
        f"print {noun}": f"GET /print/{noun}/{{name}}"
        for noun in ("tournament", "pairings", "poster", "diplomas", "player", "season")
    },
    "print slips": "POST /print/slips/{name}",
    "print tables": "POST /print/tables/{name}",
    "text standings": "GET /text/standings /share",
    "text season": "GET /text/season/{name} /share",
    "text pairings": "GET /text/pairings/{name} /share",
    "publish": "GET /publish",
    "backup": "GET /backup",
    "restore": "POST /restore",
    "verify": "POST /verify",
    "revoke": "POST /revoke",
}
REASONS = {
    "open": "It starts the service.",
    "serve": "It starts the service.",
    "shortcut": "It writes to the desktop of the computer on which it is run.",
    "shell": "It is a way to type the other commands.",
    "demo": "It plays in a temporary club. The desk offers a sample evening instead.",
    "referee": "It is a dialogue in the terminal. A page takes the round's result.",
    "score": "It has a route. On a page, a round's form shows its score before it is recorded.",
}
# The route's address stands for the first four. The rest concern the terminal's files and links.
FLAGS_WITHOUT_A_KEY = {"match", "table", "new", "logo", "out", "force", "url"}
FLAGS_OF_ANOTHER_ROUTE = {
    "result": "POST /results",
    "tournament new": "POST /entrant-lists",
    "tournament add": "POST /entrant-lists",
}
BY_NAME = {f"{min(each.methods)} {each.path_format[4:]}": each for each in api.ROUTES}


def test_every_command_has_a_route_or_a_reason():
    assert ROUTES.keys() ^ REASONS.keys() == COMMANDS.keys()


@pytest.mark.parametrize("command", ROUTES)
def test_a_route_takes_the_flags_of_its_command(command):
    keys = keys_of(ROUTES[command]) | keys_of(FLAGS_OF_ANOTHER_ROUTE.get(command, ROUTES[command]))
    options = (each for each in COMMANDS[command].parser.parameters if each.is_option)
    flags = {each.label.removeprefix("--").replace("-", "_") for each in options}
    assert flags - keys - FLAGS_WITHOUT_A_KEY == set()


def keys_of(listed):
    route = BY_NAME[" ".join(listed.split()[:2])]
    keys = {each.alias for each in get_flat_params(route.dependant)}
    for body in route.dependant.body_params:
        annotation = body.field_info.annotation
        model = getattr(annotation, "__args__", [annotation])[0]
        keys |= {field.alias or name for name, field in model.model_fields.items()}
    return keys


def test_the_pages_offer_every_route_and_mention_no_command_flag_or_path(web, club, tmp_path):
    fill(club)
    web.post("/api/session", headers=bearer(club.tokens.for_organiser()))
    pages = crawl(web)
    sent = {route_of(each) for page in pages.values() for each in forms_in(page)}
    offered = sent | {address.partition("?")[0] for address in pages}
    assert [name for name, listed in ROUTES.items() if what_offers(listed) not in offered] == []
    for address, page in pages.items():
        words = html.unescape(re.sub(r'<style>.*?</style>|style="[^"]*"', "", page, flags=re.S))
        assert not TERMINAL_WORDS.search(words), address
        assert str(tmp_path) not in words, address


def what_offers(listed):
    method, path, *page = listed.split()
    return page[0] if page else f"{method} {path}"


def fill(club):
    """Make a club in which each form is of use somewhere."""
    club.scoring.new_result("Maria: 160", "Nikos: 90", target=101)
    club.matches.new("Maria", "Nikos", "Eleni", rules="lastcard")
    club.tournaments.new("Cup", "Maria", "Nikos", "Eleni", "Kostas", format="swiss", minutes=40)
    club.tournaments.next("Cup")
    club.scoring.round(26, 9, match=3)
    club.tournaments.new("Plate", "Maria", "Nikos", "Eleni", "Kostas", format="swiss", rounds=2)
    for fixture in club.tournaments.next("Plate").fixtures:
        club.scoring.result(160, 90, match=fixture.match.id)
    club.tournaments.new("Shield", "Maria", "Nikos", format="single")
    club.scoring.result(160, 90, match=club.tournaments.next("Shield").fixtures[0].match.id)
    club.tokens.for_tables("Cup", [1])
    club.seasons.new("Winter")
    club.seasons.add("Winter", "Shield")


def crawl(web):
    """Return every page that links lead to, by its address."""
    pages, waiting = {}, ["/", "/desk"]
    while waiting:
        if (address := waiting.pop()) not in pages:
            response = web.get(address, follow_redirects=True)
            assert response.is_success, address
            pages[address] = response.text
            links = re.findall(r'<a [^>]*href="([/?][^"#]*)', response.text)
            found = (urljoin(address, html.unescape(link)) for link in links)
            waiting += [each for each in found if not re.search("lang=|^/api/|^/standings.", each)]
    return pages


def forms_in(page):
    """Return the requests that a page's forms and links can send, and the buttons of its hints."""
    text = html.unescape(page)
    forms = re.findall(r'(?:data-api=|"api": )"([A-Z]+) (/api/[^"?]*)', text)
    return forms + [("GET", path) for path in re.findall(r'href="(/api/[^"?]*)', text)]


def route_of(request):
    scope = {"type": "http", "method": request[0], "path": quote(request[1])}
    fitting = (name for name, each in BY_NAME.items() if each.matches(scope)[0] is Match.FULL)
    return next(fitting, None) or pytest.fail(f"No route answers {request}")
