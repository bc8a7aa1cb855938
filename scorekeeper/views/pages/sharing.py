"""Renders the page that offers the printouts and texts of a tournament, season or table."""

from urllib.parse import urlencode

from scorekeeper.club import Club
from scorekeeper.club.records.matches import Status
from scorekeeper.club.records.standings import Order
from scorekeeper.games.rule_sets import display_name
from scorekeeper.i18n import _
from scorekeeper.notation.spelling import fold
from scorekeeper.views import chat_text
from scorekeeper.views.pages.links import path_segment, season_path, tournament_path
from scorekeeper.views.pages.live import Body, Period
from scorekeeper.views.pages.templating import render


def share(
    club: Club,
    tournament: str,
    season: str,
    rules: str | None,
    by: Order,
    pairs: bool,
    period: Period,
) -> Body:
    """Render the page for a tournament or a season or, if neither is named, for the club table."""
    if tournament:
        values = _of_tournament(club, tournament)
    elif season:
        values = _of_season(club, season)
    else:
        values = _of_table(club, rules, by, pairs, period)
    title = _("Print and share")
    return Body(title, render("live/share", title=title, **values))


def _of_tournament(club: Club, name: str) -> dict[str, object]:
    shown = club.tournaments.show(name)
    is_playing = any(fixture.match.is_open for fixture in shown.fixtures)
    has_results = any(fixture.match.status is Status.FINISHED for fixture in shown.fixtures)
    offered = (
        (_("Pairings by name"), "pairings", is_playing),
        (_("Poster"), "poster", has_results),
        (_("Diplomas"), "diplomas", has_results and shown.finished),
        (_("The whole tournament"), "tournament", True),
    )
    texts = [(_("Pairings for a chat"), chat_text.pairings(shown))] if is_playing else []
    return {
        "back": {"label": shown.name, "path": tournament_path(shown.name)},
        "printouts": [
            (label, f"{kind}/{path_segment(shown.name)}") for label, kind, ready in offered if ready
        ],
        "query": {},
        "texts": [*texts, (_("Standings for a chat"), chat_text.standings(shown))],
    }


def _of_season(club: Club, name: str) -> dict[str, object]:
    shown = club.seasons.standings(name)
    offered = [(_("Standings"), "season")]
    # A tournament of the same name would get the poster and the diplomas.
    if shown.rows and fold(shown.name) not in map(fold, club.live.tournament_names()):
        offered += [(_("Poster"), "poster"), (_("Diplomas"), "diplomas")]
    return {
        "back": {"label": shown.name, "path": season_path(shown.name)},
        "printouts": [(label, f"{kind}/{path_segment(shown.name)}") for label, kind in offered],
        "query": {},
        "texts": [(_("Standings for a chat"), chat_text.season(shown))],
    }


def _of_table(
    club: Club, rules: str | None, by: Order, pairs: bool, period: Period
) -> dict[str, object]:
    known = club.live.known_rules(rules) if rules else None
    since, until = period
    table = club.standings.table(rules=known, since=since, until=until, by=by, pairs=pairs)
    query = {"rules": table.rules, "by": by, "pairs": int(pairs), **period.query}
    label = _("Standings: {rules}").format(rules=display_name(table.rules))
    return {
        "back": {"label": label, "path": f"/standings?{urlencode(query)}"},
        "printouts": [(_("Standings"), "standings")],
        "query": query,
        "texts": [(_("Standings for a chat"), chat_text.club_standings(table))],
    }
