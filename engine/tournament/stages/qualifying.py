"""Works out who goes on from the first stage: for certain, perhaps, or not at all."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import product
from typing import NamedTuple, TypeAlias

from engine.tournament.outcomes import Entrant, Played, Side
from engine.tournament.schedule import Fixture, PlaceIn, Schedule, Status
from engine.tournament.standings import Standing

# Every way in which the last matches can end is tried, if there are no more than these.
_MOST_MATCHES_TRIED = 4
_MOST_ENTRANTS_TRIED = 256
_NOT_YET_SEEN = -1

_Bounds: TypeAlias = tuple[Mapping[Entrant, float], Mapping[Entrant, float]]


class Prospect(StrEnum):
    """Whether an entrant will reach the second stage, provided that nobody else comes or goes."""

    THROUGH = "through"
    OUT = "out"
    IN_DOUBT = "in-doubt"


class Contest(NamedTuple):
    """Those who compete for `places` in one group, or in a first stage that has no groups.

    `rows` leaves out anyone who cannot go on. `to_play` holds the open matches, and `rounds_left`
    counts the rounds that have not been drawn.
    """

    group: int | None
    rows: Sequence[Standing]
    places: int
    to_play: Sequence[Fixture]
    rounds_left: int

    @property
    def is_over(self) -> bool:
        """Whether every match has been played."""
        return not self.to_play and not self.rounds_left

    def finishing_order(self) -> Sequence[Side | PlaceIn]:
        """Return the entrants, best first, or only their places if there is more to play."""
        if self.is_over:
            return [(row.entrant,) for row in self.rows]
        return open_places(self.group, max(len(self.rows), self.places))

    def tie_for_a_place(self) -> list[Entrant]:
        """Return those who are level on both sides of the last place that goes on."""
        rows, places = self.rows, self.places
        if not self.is_over or len(rows) <= places or rows[places].rank != rows[places - 1].rank:
            return []
        return [row.entrant for row in rows if row.rank == rows[places].rank]

    def prospects(self, seen: Collection[Entrant], *, by_points: bool) -> dict[Entrant, Prospect]:
        """Return each entrant's prospect. Only those `seen` at a match can be sure to go on.

        Tie-breaks and points can change with every match, so until the end only scores decide.
        """
        if self.is_over:
            merit = {row.entrant: 1 / row.rank for row in self.rows}
            return _within_bounds(merit, merit, self.places)
        found: dict[Entrant, Prospect] = {}
        for least, most in [self._unbounded()] if by_points else self._score_bounds():
            least = {e: score if e in seen else _NOT_YET_SEEN for e, score in least.items()}
            for entrant, prospect in _within_bounds(least, most, self.places).items():
                if found.setdefault(entrant, prospect) is not prospect:
                    found[entrant] = Prospect.IN_DOUBT
        return found

    def _unbounded(self) -> _Bounds:
        entrants = [row.entrant for row in self.rows]
        return dict.fromkeys(entrants, 0), dict.fromkeys(entrants, 1)

    def _score_bounds(self) -> Iterable[_Bounds]:
        """Yield the least and the most that each can score, for each way in which things can go."""
        scores = {row.entrant: row.score for row in self.rows}
        matches = [fixture.entrants for fixture in self.to_play]
        few = len(matches) <= _MOST_MATCHES_TRIED and len(scores) <= _MOST_ENTRANTS_TRIED
        if few and not self.rounds_left and all(len(match) == 2 for match in matches):
            for halves in product((0, 1, 2), repeat=len(matches)):
                gains = Counter[Entrant]()
                for (first, second), won in zip(matches, halves, strict=True):
                    gains.update({first: won, second: 2 - won})
                final = {e: float(2 * score + gains[e]) for e, score in scores.items()}
                yield final, final
        else:
            left = Counter(entrant for match in matches for entrant in match)
            most = {e: float(score + left[e] + self.rounds_left) for e, score in scores.items()}
            yield {entrant: float(score) for entrant, score in scores.items()}, most


def open_places(group: int | None, count: int) -> list[PlaceIn]:
    """Return the first places of a group, for as long as nobody has earned them."""
    return [PlaceIn(group, place) for place in range(1, count + 1)]


def seen_at_a_match(schedule: Schedule) -> set[Entrant]:
    """Return those who have played a match, or who came to one that their opponent missed."""
    seen: set[Entrant] = set()
    for fixture in schedule.fixtures:
        if fixture.status is Status.DONE and (outcome := fixture.outcome):
            seen.update(*(outcome.sides if isinstance(outcome, Played) else [outcome.winner or ()]))
    return seen


def missed_every_match(entrants: Iterable[Entrant], schedule: Schedule) -> set[Entrant]:
    """Return those who never came to a match.

    Someone who had only byes, and opponents who had withdrawn, has missed nothing. Someone
    whose match has been reopened may yet come to it.
    """
    spared = {rest.entrant for rest in schedule.rests if not rest.requested}
    missed, expected = set[Entrant](), set[Entrant]()
    for fixture in schedule.fixtures:
        if outcome := fixture.outcome:
            for side in fixture.sides:
                (spared if side == outcome.winner else missed).update(side)
        else:
            expected.update(fixture.entrants)
    return set(entrants) - seen_at_a_match(schedule) - expected - (spared - missed)


def _within_bounds(
    least: Mapping[Entrant, float], most: Mapping[Entrant, float], places: int
) -> dict[Entrant, Prospect]:
    floors, ceilings = sorted(least.values()), sorted(most.values())

    def prospect(entrant: Entrant) -> Prospect:
        surely_ahead = len(floors) - bisect_right(floors, most[entrant])
        level_or_ahead = len(ceilings) - bisect_left(ceilings, least[entrant]) - 1
        if surely_ahead >= places:
            return Prospect.OUT
        is_safe = level_or_ahead < places and least[entrant] != _NOT_YET_SEEN
        return Prospect.THROUGH if is_safe else Prospect.IN_DOUBT

    return {entrant: prospect(entrant) for entrant in least}
