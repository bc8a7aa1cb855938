"""Makes the poster and the diplomas of a tournament or a season."""

from typing import NamedTuple

from scorekeeper.club import Club
from scorekeeper.club.records.seasons import Season
from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.errors import Conflict, NotFound, Unreadable
from scorekeeper.i18n import _, pgettext
from scorekeeper.notation.spelling import fold
from scorekeeper.views import podiums, season_phrases, tournament_phrases
from scorekeeper.views.printouts.printout import Printout

_MATCHES_ON_A_POSTER = 4
_RUNNERS_UP_ON_A_POSTER = 5


class Diploma(NamedTuple):
    place: int | None
    """The winners of the consolation have none."""
    honour: str
    player: str
    partners: list[str]
    team: str | None


def poster(club: Club, name: str) -> Printout:
    """Make one picture of a tournament's podium and last rounds, or of its leaders so far.

    A season's has the next places instead of rounds. Raises ``Conflict`` until there is a result.
    """
    shown = _tournament_or_season(club, name)
    if isinstance(shown, Season):
        return _season_poster(club, shown)
    # Where more than two sides share a table, a match takes two lines.
    crowded = any(len(fixture.match.sides) > 2 for fixture in shown.fixtures)
    rounds = podiums.last_rounds(shown, 2 if crowded else _MATCHES_ON_A_POSTER)
    if not rounds:
        raise Conflict(_("{name} has no result to put on a poster yet.").format(name=shown.name))
    return Printout.of(
        club,
        "poster",
        title=shown.name,
        days=podiums.days(shown),
        is_under_way=not shown.finished,
        podium=podiums.podium_of(shown),
        tournament=shown,
        rounds=rounds,
        details=tournament_phrases.details(shown),
    )


def _season_poster(club: Club, season: Season) -> Printout:
    podium = podiums.season_podium(season)
    below = season.rows[sum(len(step.winners) for step in podium) :]
    # Those who share a place are all shown, or none of them.
    left_out = {row.rank for row in below[_RUNNERS_UP_ON_A_POSTER:]}
    return Printout.of(
        club,
        "poster",
        title=season.name,
        days=podiums.season_days(season),
        is_under_way=not all(night.finished for night in season.nights),
        podium=podium,
        points={row.rank: row.points for row in season.rows},
        runners_up=[row for row in below if row.rank not in left_out],
        details=season_phrases.progress(season),
    )


def diplomas(club: Club, name: str, *, places: int = 3) -> Printout:
    """Make a diploma for each player in the first places, and for the consolation's winners.

    Raises ``Conflict`` until the tournament has finished, or a night of the season has.
    """
    if places < 1:
        raise Unreadable(_("Diplomas go to at least one place."), field="places")
    shown, consoled = _tournament_or_season(club, name), None
    if isinstance(shown, Season):
        podium, days = podiums.season_podium(shown, places), podiums.season_days(shown)
    elif shown.finished:
        podium, days = podiums.podium_of(shown, places), podiums.days(shown)
        consoled = podiums.consolation_winner(shown)
    else:
        unfinished = _("{name} has no winners yet.").format(name=shown.name)
        raise Conflict(unfinished, tournament_phrases.state(shown))
    honoured: list[tuple[int | None, podiums.Winner]] = [
        (step.place, winner) for step in podium for winner in step.winners
    ]
    if consoled:
        honoured.append((None, consoled))
    if not honoured:
        raise Conflict(_("{name} ended without a result.").format(name=shown.name))
    awarded = [
        Diploma(place, _honour(place), player, [each for each in players if each != player], team)
        for place, (team, players) in honoured
        for player in players
    ]
    return Printout.of(club, "diplomas", title=shown.name, awarded=awarded, days=days)


def _tournament_or_season(club: Club, name: str) -> Tournament | Season:
    """Find what a name means. A tournament comes before a season of the same name."""
    try:
        return club.tournaments.show(name)
    except NotFound:
        if fold(name.strip()) not in map(fold, club.live.season_names()):
            raise
    season = club.seasons.standings(name)
    if not season.rows:
        raise Conflict(_("No night of this season is finished yet."))
    return season


def _honour(place: int | None) -> str:
    named = {
        None: _("First in the consolation"),
        1: _("First place"),
        2: _("Second place"),
        3: pgettext("on a diploma", "Third place"),
    }
    return named.get(place) or _("Place {place}").format(place=place)
