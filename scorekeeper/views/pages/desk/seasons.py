"""The desk's pages for seasons."""

from scorekeeper.club import Club
from scorekeeper.club.seasons import USUAL_POINTS
from scorekeeper.i18n import _
from scorekeeper.views.pages.desk.club import club_body
from scorekeeper.views.pages.live import Body


def seasons(club: Club) -> Body:
    newest_first = club.seasons.list()[::-1]
    return club_body("seasons", _("Seasons"), seasons=newest_first, usual_points=USUAL_POINTS)


def season(club: Club, name: str) -> Body:
    shown = club.seasons.standings(name)
    nights = [(night.name, night.name) for night in shown.nights]
    others = [(each, each) for each in club.live.tournament_names() if (each, each) not in nights]
    return club_body(
        "season", shown.name, tab="seasons", season=shown, nights=nights, other_tournaments=others
    )
