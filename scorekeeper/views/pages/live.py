"""Renders the service's pages. Each has a fixed frame, and a body that follows changes."""

from functools import lru_cache
from typing import NamedTuple

from scorekeeper.club import Club, Match
from scorekeeper.club.records.standings import Order
from scorekeeper.games.interface import Game
from scorekeeper.i18n import _, current_language, using_language
from scorekeeper.views.pages.templating import render

_FINISHED_SHOWN = 50


class Body(NamedTuple):
    title: str
    html: str


def whole_page(body: Body, page: str, version: str | None = None) -> str:
    """Put a body into the frame. The page follows changes only if it has a ``version``."""
    return render("live/frame", body=body, page=page, version=version)


def board(club: Club) -> Body:
    return _body("board", _("Board"), play=club.live.scene())


def standings(club: Club, rules: str, by: Order, pairs: bool) -> Body:
    club.live.check_rules(rules)
    table = club.standings.table(rules=rules, by=by, pairs=pairs)
    return _body("standings", _("Standings"), table=table, pairs=pairs)


def matches(club: Club) -> Body:
    playing, finished = club.matches.list(only_open=True), club.live.results(_FINISHED_SHOWN)
    return _body("matches", _("Matches"), playing=playing, finished=finished)


def match(club: Club, match: int) -> Body:
    return _match_body("match", club.matches.get(match))


def entry(club: Club, match: int) -> Body:
    shown = club.matches.get(match)
    sides = tuple((seat, side.name) for seat, side in enumerate(shown.sides) if side.playing)
    form = _form(shown.game, sides, current_language()) if shown.is_open else ""
    return _match_body("entry", shown, form=form)


def tournaments(club: Club) -> Body:
    return _body("tournaments", _("Tournaments"), tournaments=club.tournaments.list()[::-1])


def tournament(club: Club, name: str) -> Body:
    shown = club.tournaments.show(name)
    return _body("tournament", shown.name, tournament=shown)


def desk(club: Club) -> Body:
    return _body("desk", _("The organiser's desk"), playing=club.matches.list(only_open=True))


def refusal(message: str) -> Body:
    return _body("refusal", _("This page cannot be shown"), message=message)


@lru_cache(maxsize=512)
def _form(game: Game, sides: tuple[tuple[int, str], ...], language: str) -> str:
    """Render the form once, since it is most of a page that changes after every round."""
    with using_language(language):
        return render("live/round_form", game=game, sides=dict(sides))


def _match_body(template: str, match: Match, **values: object) -> Body:
    return _body(template, _("Match {id}").format(id=match.id), match=match, **values)


def _body(template: str, title: str, **values: object) -> Body:
    return Body(title, render(f"live/{template}", title=title, **values))
