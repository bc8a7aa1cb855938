"""Makes the poster and the diplomas of a tournament."""

from typing import NamedTuple

from scorekeeper.club import Club
from scorekeeper.errors import Conflict, Unreadable
from scorekeeper.i18n import _, pgettext
from scorekeeper.views import podiums, tournament_phrases
from scorekeeper.views.printouts.printout import Printout

_MATCHES_ON_A_POSTER = 4


class Diploma(NamedTuple):
    place: int | None
    """The winners of the consolation have none."""
    honour: str
    player: str
    partners: list[str]
    team: str | None


def poster(club: Club, name: str) -> Printout:
    """Make one picture of a tournament's podium and last rounds, or of its leaders so far.

    Raises ``Conflict`` until a match has finished.
    """
    shown = club.tournaments.show(name)
    # Where more than two sides share a table, a match takes two lines.
    crowded = any(len(fixture.match.sides) > 2 for fixture in shown.fixtures)
    rounds = podiums.last_rounds(shown, 2 if crowded else _MATCHES_ON_A_POSTER)
    if not rounds:
        raise Conflict(_("{name} has no result to put on a poster yet.").format(name=shown.name))
    podium, days = podiums.podium_of(shown), podiums.days(shown)
    return Printout.of(club, "poster", tournament=shown, podium=podium, rounds=rounds, days=days)


def diplomas(club: Club, name: str, *, places: int = 3) -> Printout:
    """Make a diploma for each player in the first places, and for the consolation's winners.

    Raises ``Conflict`` until the tournament has finished.
    """
    if places < 1:
        raise Unreadable(_("Diplomas go to at least one place."), field="places")
    shown = club.tournaments.show(name)
    if not shown.finished:
        unfinished = _("{name} has no winners yet.").format(name=shown.name)
        raise Conflict(unfinished, tournament_phrases.state(shown))
    honoured: list[tuple[int | None, podiums.Winner]] = [
        (step.place, winner) for step in podiums.podium_of(shown, places) for winner in step.winners
    ]
    if consoled := podiums.consolation_winner(shown):
        honoured.append((None, consoled))
    if not honoured:
        raise Conflict(_("{name} ended without a result.").format(name=shown.name))
    awarded = [
        Diploma(place, _honour(place), player, [each for each in players if each != player], team)
        for place, (team, players) in honoured
        for player in players
    ]
    return Printout.of(
        club, "diplomas", tournament=shown, awarded=awarded, days=podiums.days(shown)
    )


def _honour(place: int | None) -> str:
    named = {
        None: _("First in the consolation"),
        1: _("First place"),
        2: _("Second place"),
        3: pgettext("on a diploma", "Third place"),
    }
    return named.get(place) or _("Place {place}").format(place=place)
