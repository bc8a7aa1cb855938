"""A league, in which everybody meets everybody. It is a whole round robin, or one group."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from engine.tournament.facts import Facts, LateEntry, Options
from engine.tournament.match_counts import PlannedRound, equal_rounds
from engine.tournament.matching import Pair
from engine.tournament.outcome_lookup import OutcomeLookup
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import Fixture, Rest, Schedule, Section, Status


def league_defaults() -> Options:
    """Return the options of a league."""
    return Options(legs=1, rank_by="score", tiebreaks=("head-to-head", "difference", "points"))


def league_schedule(
    facts: Facts, lookup: OutcomeLookup, members: Sequence[Entrant], group: int | None = None
) -> Schedule:
    """Return a league's matches, in the order of the Berger tables.

    The first round that has an open match is ready, and the rounds after it may be played early.
    """
    section, prefix = (Section.MAIN, "R") if group is None else (Section.GROUP, f"G{group}.")
    late = [entry for entry in facts.late_entries if entry.group == group]
    rounds = _Rounds(members[: len(members) - len(late)], facts.options["legs"])
    for entry in late:
        rounds.add(entry)
    fixtures: list[Fixture] = []
    current_round = None
    for number, pairs in sorted(rounds.pairs.items()):
        for position, (home, away) in enumerate(pairs, 1):
            key, sides = f"{prefix}{number}.{position}", ((home,), (away,))
            fixture = lookup.fixture(key, section, number, position, sides, group=group)
            if fixture.status is Status.READY:
                current_round = current_round or number
                if number > current_round:
                    fixture = fixture._replace(status=Status.EARLY)
            fixtures.append(fixture)
    return Schedule(fixtures, rests=[Rest(*rest, group=group) for rest in rounds.rests()])


def plan_league(size: int, legs: int, leagues: int = 1) -> list[PlannedRound]:
    """Plan leagues of one size that are played side by side."""
    return equal_rounds(legs * (size if size % 2 else size - 1), leagues * (size // 2))


class _Rounds:
    """The pairs of each round. A late entrant's matches are added without moving any other."""

    def __init__(self, members: Sequence[Entrant], legs: int) -> None:
        self.pairs: defaultdict[int, list[Pair]] = defaultdict(list)
        self._members, self._legs = list(members), legs
        self._resting: dict[int, Entrant] = {}
        self._busy: dict[int, set[Entrant]] = {}
        for number, indexes in enumerate(_berger(len(members), legs), 1):
            for home, away in indexes:
                if len(members) in (home, away):
                    self._resting[number] = members[min(home, away)]
                else:
                    self.pairs[number].append((members[home], members[away]))

    def add(self, entry: LateEntry) -> None:
        """Put each of a late entrant's matches in the first coming round in which both are free."""
        for leg in range(self._legs):
            for other in self._members:
                pair = (entry.entrant, other) if leg % 2 else (other, entry.entrant)
                number = next(n for n in count(entry.round) if self._busy_in(n).isdisjoint(pair))
                self.pairs[number].append(pair)
                self._busy[number].update(pair)
        self._members.append(entry.entrant)

    def rests(self) -> list[tuple[int, Entrant]]:
        """List the rounds and entrants of the rests that no late entrant has filled."""
        resting = self._resting.items()
        return [(number, one) for number, one in resting if one not in self._busy.get(number, ())]

    def _busy_in(self, number: int) -> set[Entrant]:
        if number not in self._busy:
            self._busy[number] = set().union(*self.pairs[number])
        return self._busy[number]


def _berger(size: int, legs: int) -> Iterator[list[tuple[int, int]]]:
    """Yield each round as (home, away) indexes. If `size` is odd, whoever meets `size` rests."""
    half = (size + 1) // 2
    circle = 2 * half - 1
    for leg in range(legs):
        for turn in range(circle):
            pivot = turn * half % circle
            pairs = [(circle, pivot) if turn % 2 else (pivot, circle)]
            pairs += [((pivot + step) % circle, (pivot - step) % circle) for step in range(1, half)]
            yield [(away, home) for home, away in pairs] if leg % 2 else pairs
