"""Marks up the names of sides, so that they break well and lead to their players' pages."""

from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup, escape

from scorekeeper.club.records.matches import Match
from scorekeeper.notation.names import lineup_of, side_name
from scorekeeper.notation.spelling import fold
from scorekeeper.views.pages.links import player_path

_SHORT_ENOUGH = 14
_PARTNERS = Markup('<span class="partner">{}+</span><span class="partner">{}</span>')
_TEAM = Markup('<span class="team" title="{}">{}</span>')
_PLAYER = Markup('<a class="player" href="{}">{}</a>')


def plain_side(name: str, team: str | None = None) -> Markup:
    """Mark up a side's name so that a line breaks between the partners before anywhere else."""
    if team:
        return _TEAM.format(name, plain_side(team))
    return _joined([escape(player) for player in name.split("+", 1)])


def linked_side(name: str, team: str | None = None) -> Markup:
    """Mark up a side's name as ``plain_side`` does, with a link on each player.

    A team's name leads to its first player.
    """
    if team:
        return _PLAYER.format(player_path(lineup_of(name)[0]), plain_side(name, team))
    return _joined([_link(player_path(player), player) for player in name.split("+", 1)])


def with_short_names(match: Match) -> Match:
    """Label long-named sides by their first names, as people at one table call each other.

    Where two at the table share a first name, both keep their full names.
    """
    people = [player for side in match.sides for player in lineup_of(side.name)]
    first_names = [fold(player.split()[0]) for player in people]

    def short(name: str) -> str:
        if len(name) <= _SHORT_ENOUGH:
            return name
        firsts = ((player.split()[0], player) for player in lineup_of(name))
        return side_name(
            tuple(first if first_names.count(fold(first)) == 1 else full for first, full in firsts)
        )

    return replace(
        match,
        sides=tuple(
            side
            if side.team or short(side.name) == side.name
            else replace(side, team=short(side.name))
            for side in match.sides
        ),
        tonight={short(name): won for name, won in match.tonight.items()},
    )


# The live pages mark up the same names every second, and formatting markup is slow.
_link = lru_cache(maxsize=4_096, typed=True)(_PLAYER.format)
_partners = lru_cache(maxsize=4_096, typed=True)(_PARTNERS.format)


def _joined(players: list[Markup]) -> Markup:
    return _partners(*players) if len(players) == 2 else players[0]
