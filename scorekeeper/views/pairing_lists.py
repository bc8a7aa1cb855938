"""Lists who plays where in a tournament now, by table or by name."""

from typing import NamedTuple

from scorekeeper.club.records.tournaments import Fixture, Rest, Tournament
from scorekeeper.errors import NotFound
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notation.spelling import fold
from scorekeeper.views import tournament_phrases


class Place(NamedTuple):
    """Where one player or team is. Someone who sits out the round has no fixture."""

    name: str
    beside: str
    """The player's partner, or the team's players."""
    fixture: Fixture | None = None
    opponents: tuple[str, ...] = ()


def by_table(tournament: Tournament) -> list[Fixture]:
    """Return the open matches, with those in the queue last. Raise ``NotFound`` if none is open."""
    playing = [fixture for fixture in tournament.fixtures if fixture.match.is_open]
    if not playing:
        draw = Hint(_("To go on"), HintAction.NEXT_DRAW, tournament=tournament.name)
        raise NotFound(
            _("No match of {name} is open.").format(name=tournament.name),
            draw if tournament.due else tournament_phrases.state(tournament),
        )
    return sorted(playing, key=lambda fixture: (not fixture.table, fixture.table or 0))


def by_name(tournament: Tournament) -> list[Place]:
    """Return a place for each team, and for each player of a side that has no team name."""
    places = [
        Place(name, beside)
        for rest in sitting_out(tournament)
        for name, beside in _names(rest.name, tournament)
    ]
    for fixture in by_table(tournament):
        sides = [side.name for side in fixture.match.sides if side.playing]
        for side in sides:
            opponents = tuple(tournament.label(other) for other in sides if other != side)
            places += [Place(*names, fixture, opponents) for names in _names(side, tournament)]
    return sorted(places, key=lambda place: fold(place.name))


def open_rounds(tournament: Tournament) -> str:
    """Name the rounds that are being played, as in ``round 3`` or ``final, third place``."""
    return ", ".join(dict.fromkeys(fixture.round_name for fixture in by_table(tournament)))


def sitting_out(tournament: Tournament) -> list[Rest]:
    """Return those who rest in a round that is being played, and have no match meanwhile."""
    playing = by_table(tournament)
    rounds = {fixture.round for fixture in playing}
    busy = {side.name for fixture in playing for side in fixture.match.sides}
    resting = (rest for rest in tournament.rests if rest.round in rounds and rest.name not in busy)
    return list({rest.name: rest for rest in resting}.values())


def _names(side: str, tournament: Tournament) -> list[tuple[str, str]]:
    if team := tournament.teams.get(side):
        return [(team, side)]
    first, _plus, second = side.partition("+")
    return [(first, second), (second, first)] if second else [(first, "")]
