"""The service's pages. Each has a body that is drawn afresh on a change, and a frame around it."""

from typing import NamedTuple

from scorekeeper.club import Club, Match
from scorekeeper.club.standings import Order
from scorekeeper.i18n import _
from scorekeeper.views.pages.templating import render

_FINISHED_SHOWN = 50


class Body(NamedTuple):
    title: str
    html: str


def framed(body: Body, page: str, version: str | None = None) -> str:
    """Only a page with a ``version`` follows changes."""
    return render("live/frame", body=body, page=page, version=version)


def board(club: Club) -> Body:
    return _body("board", _("Board"), scene=club.room.scene())


def standings(club: Club, rules: str, by: Order, pairs: bool) -> Body:
    club.room.check_rules(rules)
    table = club.standings.table(rules=rules, by=by, pairs=pairs)
    return _body("standings", _("Standings"), table=table, pairs=pairs)


def matches(club: Club) -> Body:
    latest = [match for match in club.matches.list(last=_FINISHED_SHOWN) if not match.is_open]
    playing = club.matches.list(only_open=True)
    return _body("matches", _("Matches"), playing=playing, finished=latest[::-1])


def match(club: Club, match: int) -> Body:
    return _of_match("match", club.matches.get(match))


def entry(club: Club, match: int) -> Body:
    return _of_match("entry", club.matches.get(match))


def tournaments(club: Club) -> Body:
    return _body("tournaments", _("Tournaments"), tournaments=club.tournaments.list()[::-1])


def tournament(club: Club, name: str) -> Body:
    shown = club.tournaments.show(name)
    return _body("tournament", shown.name, tournament=shown)


def desk(club: Club) -> Body:
    return _body("desk", _("The organiser's desk"), playing=club.matches.list(only_open=True))


def refusal(message: str) -> Body:
    return _body("refusal", _("This page cannot be shown"), message=message)


def _of_match(template: str, match: Match) -> Body:
    return _body(template, _("Match {id}").format(id=match.id), match=match)


def _body(template: str, title: str, **values: object) -> Body:
    return Body(title, render(f"live/{template}", title=title, **values))
