"""Renders the public pages as files that work from a folder or on any web host.

The site is found by following the links of the service's own pages, from its front page. A link to
an address that ``_PAGES`` lists leads to that page's file. Any other link, and every form, is
taken out, so the site calls nothing and cannot lead to anything that needs a token.
"""

import hashlib
import html
import re
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast
from urllib.parse import parse_qsl, unquote, urlsplit

from scorekeeper.club import Club
from scorekeeper.club.records.standings import Order
from scorekeeper.errors import NotFound
from scorekeeper.i18n import _
from scorekeeper.notation.dates import today
from scorekeeper.notation.transliteration import in_latin_letters
from scorekeeper.views import podiums
from scorekeeper.views.pages import live, players
from scorekeeper.views.pages.templating import STATIC, render

Query = Mapping[str, str]

_STYLES = ("base.css", "live.css", "published.css")
_LONGEST_STEM = 40
_ROWS_IN_FRONT, _RESULTS_IN_FRONT = 10, 6

# Users' text is escaped, so only the templates' own tags can match these.
_LINK = re.compile(r'<a\b([^>]*?)\bhref="([^"]*)"([^>]*)>(.*?)</a>', re.DOTALL)
_ONLY_LIVE = re.compile(r"<(form|script)\b.*?</\1>", re.DOTALL)


class _Page(NamedTuple):
    file: str
    """Its path in the site, without ``.html``."""
    render: Callable[[Club], live.Body]


def _standings(query: Query) -> _Page:
    rules, by = query.get("rules"), cast(Order, query.get("by", "wins"))
    pairs = query.get("pairs") == "1"
    file = f"standings/{file_stem(rules)}-{by}{'-pairs' * pairs}" if rules else "standings"
    return _Page(file, lambda club: live.standings(club, rules, by, pairs))


def _results(query: Query) -> _Page:
    page, player = int(query.get("page", 1)), query.get("player", "")
    tournament = query.get("tournament", "")
    whose = "".join(
        f"{key}-{file_stem(query[key])}-" for key in ("player", "tournament") if query.get(key)
    )
    file = f"results/{whose}{page}" if whose or page > 1 else "matches"
    return _Page(file, partial(live.matches, page=page, player=player, tournament=tournament))


def _versus(query: Query) -> _Page | None:
    """Return the page of a rivalry, which both rivals share. The empty form is not published."""
    if "second" not in query:
        return None
    first, second = sorted((query["first"], query["second"]))
    page = partial(players.versus, first=first, second=second, rules=query.get("rules"))
    return _Page(_file("versus", first, second, query.get("rules")), page)


def _file(folder: str, *names: str | None) -> str:
    stems = "-".join(file_stem(name) for name in names if name)
    return f"{folder}/{stems}" if stems else folder


def _front_page(club: Club) -> live.Body:
    newest = [club.tournaments.show(name) for name in club.live.tournament_names()[:1]]
    seasons = [club.seasons.standings(name) for name in club.live.season_names()[:1]]
    table, title = club.standings.table(), club.settings.get().name or _("Results")
    values = {
        "logo": club.settings.logo(),
        "today": today(),
        "tournament": newest[0] if newest else None,
        "podium": podiums.podium_of(newest[0]) if newest and newest[0].finished else [],
        "season": replace(seasons[0], rows=seasons[0].rows[:_ROWS_IN_FRONT]) if seasons else None,
        "table": replace(table, rows=table.rows[:_ROWS_IN_FRONT]),
        "latest": club.live.results().matches[:_RESULTS_IN_FRONT],
    }
    return live.Body(_("Home"), render("published/index", title=title, **values))


def _players(club: Club) -> live.Body:
    """List every player, since the site cannot search."""
    names, title = club.live.player_names(), _("Players")
    return live.Body(
        title, render("live/players", title=title, names=names, typed="", most=len(names))
    )


_PAGES: dict[str, Callable[[str, Query], _Page | None]] = {
    "/": lambda _name, _query: _Page("index", _front_page),
    "/standings": lambda _name, query: _standings(query),
    "/matches": lambda _name, query: _results(query),
    r"/matches/(\d+)": lambda number, _query: _Page(
        f"matches/{number}", partial(live.match, match=int(number))
    ),
    "/tournaments": lambda _name, _query: _Page("tournaments", live.tournaments),
    "/tournaments/([^/]+)": lambda name, _query: _Page(
        f"tournaments/{file_stem(name)}", partial(live.tournament, name=name)
    ),
    "/seasons/([^/]+)": lambda name, _query: _Page(
        f"seasons/{file_stem(name)}", partial(live.season, name=name)
    ),
    "/players": lambda _name, _query: _Page("players", _players),
    "/players/([^/]+)": lambda name, query: _Page(
        _file("players", name, query.get("rules")),
        partial(players.player, name=name, rules=query.get("rules")),
    ),
    "/records": lambda _name, query: _Page(
        _file("records", query.get("rules")), partial(players.records, rules=query.get("rules"))
    ),
    "/versus": lambda _name, query: _versus(query),
}
"""The published addresses. Each function gets what the pattern captured, and the query."""


def site_files(club: Club) -> dict[str, str]:
    """Return the text of every file of the site, by its path."""
    return _Site(club).files()


def file_stem(name: str) -> str:
    """Turn any name into a file name of its own that is safe on every system and in an address.

    >>> file_stem("Νίκος Π.")
    'nikos-p-93835e4dd6'
    """
    words = re.findall(r"[a-z0-9]+", in_latin_letters(name))
    digest = hashlib.blake2s(name.strip().encode(), digest_size=5).hexdigest()
    return f"{'-'.join(words)[:_LONGEST_STEM]}-{digest}".lstrip("-")


class _Site:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._waiting: deque[tuple[str, _Page]] = deque()
        self._found: set[str] = set()

    def files(self) -> dict[str, str]:
        files = {"xeri.css": "".join((STATIC / name).read_text("utf-8") for name in _STYLES)}
        self._file_for("/")
        club_name = self._club.settings.get().name
        while self._waiting:
            path, page = self._waiting.popleft()
            try:
                body = page.render(self._club)
            except NotFound as refusal:  # It was deleted while the site was being written.
                body = live.refusal(refusal.text)
            root = "../" * page.file.count("/")
            whole = render("published/frame", body=body, path=path, root=root, club_name=club_name)
            relink = partial(self._relinked, path, root)
            files[f"{page.file}.html"] = _LINK.sub(relink, _ONLY_LIVE.sub("", whole))
        return files

    def _relinked(self, path: str, root: str, link: re.Match[str]) -> str:
        before, address, after, text = link.groups()
        if address.startswith("#"):
            return link[0]
        address = html.unescape(address)
        if file := self._file_for(path + address if address.startswith("?") else address):
            return f'<a{before}href="{root}{file}.html"{after}>{text}</a>'
        return "" if "button" in before + after else text

    def _file_for(self, address: str) -> str | None:
        """Return the file of a published address, and see that it gets rendered."""
        _scheme, _host, path, query, _fragment = urlsplit(address)
        for pattern, page_at in _PAGES.items():
            if found := re.fullmatch(pattern, path):
                page = page_at(unquote("".join(found.groups())), dict(parse_qsl(query)))
                if page is None:
                    break
                if page.file not in self._found:
                    self._found.add(page.file)
                    self._waiting.append((path, page))
                return page.file
        return None
