"""Makes the printouts that report on the club, a player, a match, a tournament or a season."""

from datetime import date

from scorekeeper.club import Club
from scorekeeper.club.records.standings import Order
from scorekeeper.views import pairing_lists, podiums
from scorekeeper.views.printouts.printout import Printout

_LATEST_RESULTS = 10
_NIGHTS_ACROSS = 12


def standings(
    club: Club,
    *,
    rules: str | None = None,
    since: date | None = None,
    until: date | None = None,
    by: Order = "wins",
    pairs: bool = False,
) -> Printout:
    """Make the club table."""
    table = club.standings.table(rules=rules, since=since, until=until, by=by, pairs=pairs)
    return Printout.of(club, "standings", table=table, since=since, until=until)


def match(club: Club, match: int) -> Printout:
    """Make a match's totals, chart and score sheet."""
    return Printout.of(club, "match", match=club.matches.get(match))


def tournament(club: Club, name: str) -> Printout:
    """Make a tournament's winners, once it has any, and then its schedule and standings."""
    shown = club.tournaments.show(name)
    podium = podiums.podium_of(shown) if shown.finished else []
    return Printout.of(
        club, "tournament", tournament=shown, podium=podium, days=podiums.days(shown)
    )


def season(club: Club, name: str) -> Printout:
    """Make a season's table. It is repeated for the nights that do not fit across the page."""
    shown = club.seasons.standings(name)
    return Printout.of(club, "season", season=shown, nights_across=_NIGHTS_ACROSS)


def pairings(club: Club, name: str) -> Printout:
    """Make a list for the wall in which everyone finds their own name, table and opponent.

    Raises ``NotFound`` if no match is open.
    """
    shown = club.tournaments.show(name)
    rounds, rows = pairing_lists.open_rounds(shown), pairing_lists.by_name(shown)
    return Printout.of(club, "pairings", tournament=shown, rounds=rounds, rows=rows)


def player(club: Club, name: str, *, rules: str | None = None) -> Printout:
    """Make a player's figures, partners, opponents and latest results."""
    profile = club.players.profile(name, rules=rules)
    latest = club.live.results(player=profile.name).matches[:_LATEST_RESULTS]
    return Printout.of(club, "player", profile=profile, latest=latest)
