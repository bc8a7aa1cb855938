"""Renders the desk's first page: what is being played, and how to start something."""

from typing import NamedTuple

from scorekeeper.club import Club
from scorekeeper.i18n import _
from scorekeeper.views.pages.desk.frame import desk_body
from scorekeeper.views.pages.links import qr_code
from scorekeeper.views.pages.live import Body


class Phones(NamedTuple):
    """Says whether other devices reach the service, and at which address."""

    is_on: bool
    can_switch: bool
    url: str


def home(club: Club, is_organiser: bool, phones: Phones) -> Body:
    play = club.live.current_play()
    return desk_body(
        "home",
        (club.settings.get().name or _("The organiser's desk")),
        is_organiser=is_organiser,
        tournaments=[each.tournament for each in play.tournaments],
        friendlies=play.friendlies,
        is_empty=club.sample_evening.is_on_offer(),
        sample=is_organiser and club.sample_evening.find(),
        phones=phones,
        qr=qr_code(phones.url) if phones.is_on else None,
    )
