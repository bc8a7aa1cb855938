"""Picks out what a poster shows of a tournament or a season: its podium, rounds and dates."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine.tournament.schedule import Section
from scorekeeper.club.records.matches import Status
from scorekeeper.club.records.seasons import Season
from scorekeeper.club.records.tournaments import Fixture, Tournament
from scorekeeper.notation.dates import today
from scorekeeper.views import long_dates
from scorekeeper.views.text_widths import size_to_fit


class Winner(NamedTuple):
    team: str | None
    players: Sequence[str]

    @property
    def names(self) -> Sequence[str]:
        """What is written large: the team's name, or else each player's."""
        return [self.team] if self.team else self.players


class Step(NamedTuple):
    """A place on the podium, and everyone who shares it."""

    place: int
    winners: Sequence[Winner]

    def name_size(self, width: float, height: float, largest: float) -> float:
        """Return one font size at which all the step's names fit in this space."""
        names = [name for winner in self.winners for name in winner.names]
        members = sum(len(winner.players) for winner in self.winners if winner.team)
        lines = 3 if len(names) == 1 else 2
        largest = min(largest, height / (2.8 * len(names) + members))
        return min(size_to_fit(name, width, largest, lines) for name in names)


class Round(NamedTuple):
    name: str
    fixtures: Sequence[Fixture]


def podium_of(tournament: Tournament, places: int = 3) -> list[Step]:
    """Return the first places. One that a tie above it has used up is left out."""
    placed = (row for row in tournament.ranks if row.rank <= places and (row.played or row.score))
    return [
        Step(place, [winner(tournament, row.name) for row in rows])
        for place, rows in groupby(placed, lambda row: row.rank)
    ]


def season_podium(season: Season, places: int = 3) -> list[Step]:
    placed = (row for row in season.rows if row.rank <= places)
    return [
        Step(place, [Winner(None, [row.name]) for row in rows])
        for place, rows in groupby(placed, lambda row: row.rank)
    ]


def winner(tournament: Tournament, side: str) -> Winner:
    return Winner(tournament.teams.get(side), side.split("+"))


def consolation_winner(tournament: Tournament) -> Winner | None:
    for pairing in tournament.tree:
        is_final = pairing.section is Section.CONSOLATION and pairing.rounds_to_final == 0
        if is_final and pairing.winner.name:
            return winner(tournament, pairing.winner.name)
    return None


def last_rounds(tournament: Tournament, most_matches: int) -> list[Round]:
    """Return the latest rounds, newest first, each with the matches of its best-placed sides."""
    ranks = {player: row.rank for row in tournament.ranks for player in row.name.split("+")}

    def best_rank(fixture: Fixture) -> int:
        players = (player for side in fixture.match.sides for player in side.name.split("+"))
        return min(ranks.get(player, len(ranks)) for player in players)

    played: dict[tuple[object, ...], list[Fixture]] = {}
    for fixture in sorted(_finished(tournament), key=_lateness, reverse=True):
        if fixture.section is not Section.CONSOLATION:
            played.setdefault(_lateness(fixture), []).append(fixture)
    rounds: list[Round] = []
    for fixtures in played.values():
        best = sorted(fixtures, key=lambda each: (best_rank(each), each.game))
        shown = best if len(best) <= min(most_matches, 4) else best[:2]
        if len(shown) > most_matches or (rounds and tournament.tree and shown is not best):
            break
        rounds.append(Round(shown[0].round_name, shown))
        most_matches -= len(shown)
    return rounds


def days(tournament: Tournament) -> str:
    """Write when a tournament was played. Before its first result, that is today."""
    dates = [fixture.match.date for fixture in _finished(tournament)] or [today()]
    return long_dates.in_words(min(dates), max(dates))


def season_days(season: Season) -> str:
    """Write when a season's finished nights were played, or today if one has no date."""
    dates = [night.date for night in season.nights if night.finished]
    known = [day for day in dates if day]
    if not known or len(known) < len(dates):
        return long_dates.in_words(today())
    return long_dates.in_words(min(known), max(known))


def _finished(tournament: Tournament) -> list[Fixture]:
    return [each for each in tournament.fixtures if each.match.status is Status.FINISHED]


def _lateness(fixture: Fixture) -> tuple[int, ...]:
    """Order the rounds of a tournament, with the match for third place just before the final."""
    match, section = fixture.match, fixture.section
    is_final = section is Section.FINAL or (
        section is Section.WINNERS and match.rounds_to_final == 0
    )
    after = [Section.LOSERS, Section.THIRD_PLACE]
    order = 3 if is_final else after.index(section) + 1 if section in after else 0
    return match.stage or 1, order, fixture.round
