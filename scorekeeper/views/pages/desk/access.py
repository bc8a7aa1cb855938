"""The desk's page that lists, invites and revokes browsers and links."""

from collections import defaultdict
from typing import NamedTuple

from scorekeeper.club import Club
from scorekeeper.club.records.tokens import Grant, Role
from scorekeeper.i18n import _
from scorekeeper.views.pages.desk.club import ROLE_LABELS, club_body
from scorekeeper.views.pages.live import Body

_CODES_SHOWN = 200


class Holder(NamedTuple):
    grant: Grant
    title: str
    about: str


def access(club: Club, own_token: int | None) -> Body:
    """Render who has access. ``own_token`` is the id of the reader's own."""
    tournaments = club.tokens.tournament_names()
    groups: dict[str, list[Holder]] = defaultdict(list)
    for grant in reversed(club.tokens.list()):
        is_code = grant.role in (Role.MATCH, Role.TABLE)
        group = grant.role if is_code else "browser" if grant.browser else "link"
        groups[group].append(_holder(grant, tournaments.get(grant.tournament_id or 0)))
    return club_body("access", _("Access"), groups=groups, own_token=own_token, most=_CODES_SHOWN)


def _holder(grant: Grant, tournament: str | None) -> Holder:
    role = _(ROLE_LABELS[grant.role])
    if number := grant.match or grant.table:
        role = f"{role} {number}"
    about = [role if grant.name else None, tournament, grant.browser]
    if grant.single_use:
        about.append(_("An invitation that has not been opened"))
    elif grant.role is Role.ORGANISER and not grant.browser:
        about.append(_("The link with which xeri was started"))
    return Holder(grant, grant.name or role, " · ".join(filter(None, about)))
