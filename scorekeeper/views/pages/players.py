"""Renders the pages of a player, of a rivalry and of the club's records."""

from functools import lru_cache
from typing import NamedTuple

from scorekeeper.club import Club
from scorekeeper.club.records.live import LogPosition
from scorekeeper.errors import Conflict, NotFound, Unreadable
from scorekeeper.i18n import _, current_language
from scorekeeper.views import player_phrases
from scorekeeper.views.pages.live import ALL_TIME, Body, Period
from scorekeeper.views.pages.templating import render

_NAMES_OFFERED = 300


class _Career(NamedTuple):
    name: str
    rules: str | None
    period: Period


def player(club: Club, name: str, rules: str | None = None, period: Period = ALL_TIME) -> Body:
    shown = club.live.whereabouts(name)
    wanted = _Career(shown.name, _known(club, rules), period)
    career = _career(club, wanted, club.live.latest_beyond_rounds(), current_language())
    finished = club.live.results(player=shown.name, since=period.since, until=period.until)
    values = {"player": shown, "career": career, "finished": finished, "period": period}
    return Body(shown.name, render("live/player", title=shown.name, **values))


@lru_cache(maxsize=256)
def _career(club: Club, wanted: _Career, _position: LogPosition | None, _language: str) -> str:
    """Render a player's figures once for each result, though their page follows every round."""
    name, rules, period = wanted
    profile = club.players.profile(name, rules=rules, since=period.since, until=period.until)
    return render("live/career", profile=profile, rules=rules, period=period)


def versus(
    club: Club, first: str, second: str, rules: str | None = None, period: Period = ALL_TIME
) -> Body:
    """Render a form that asks for two sides and, once it has them, their results."""
    found, problem = None, None
    try:
        if first and second:
            found = club.players.versus(
                first, second, rules=_known(club, rules), since=period.since, until=period.until
            )
    except (Conflict, NotFound, Unreadable) as refusal:
        problem = refusal.text
    title = " – ".join(side.name for side in found.sides) if found else _("Head to head")
    values = {"first": first, "second": second, "rules": rules, "period": period}
    names = club.live.player_names()[:_NAMES_OFFERED]
    return Body(title, render("live/versus", versus=found, problem=problem, names=names, **values))


def records(club: Club, rules: str | None = None) -> Body:
    found = club.standings.records(rules=_known(club, rules))
    title = player_phrases.records_title(found)
    return Body(title, render("live/records", title=title, records=found))


def _known(club: Club, rules: str | None) -> str | None:
    return club.live.known_rules(rules) if rules else None
