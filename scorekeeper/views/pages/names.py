"""Marks up the names of sides, so that they break well and lead to their players' pages."""

from markupsafe import Markup, escape

from scorekeeper.views.pages.links import player_path

_PARTNERS = Markup('<span class="partner">{}+</span><span class="partner">{}</span>')
_TEAM = Markup('<span class="team" title="{}">{}</span>')
_PLAYER = Markup('<a class="player" href="{}">{}</a>')


def plain_side(name: str, team: str | None = None) -> Markup:
    """Mark up a side's name so that a line breaks between the partners before anywhere else."""
    if team:
        return _TEAM.format(name, team)
    return _joined([escape(player) for player in name.split("+", 1)])


def linked_side(name: str, team: str | None = None) -> Markup:
    """Mark up a side's name as ``plain_side`` does, with a link on each player."""
    if team:
        return _TEAM.format(name, team)
    return _joined([_PLAYER.format(player_path(player), player) for player in name.split("+", 1)])


def _joined(players: list[Markup]) -> Markup:
    return _PARTNERS.format(*players) if len(players) == 2 else players[0]
