"""How far a tournament has got: everything that can be read from its facts."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from engine.tournament import errors
from engine.tournament.facts import Facts, Options
from engine.tournament.format import Shape
from engine.tournament.formats import format_named
from engine.tournament.match_counts import Forecast, matches_and_rounds
from engine.tournament.outcomes import Entrant, Side
from engine.tournament.schedule import Fixture, Rest, Schedule, Section, Status
from engine.tournament.series import game_key, wins_needed
from engine.tournament.stages.qualifying import Prospect
from engine.tournament.stages.sequence import StageSequence
from engine.tournament.standings import Standing


class Progress:
    """A view of a tournament's facts that never changes. It works out only what is asked for."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.format = format_named(facts.format)

    @cached_property
    def options(self) -> Options:
        """The options with their defaults filled in. Late entries do not move the defaults."""
        facts = self.facts
        first_round = facts.draws[0].entrants if self.started else ()
        size = len(first_round) or len(facts.entrants) - len(facts.late_entries)
        return self.format.with_defaults(facts.options, max(size, self.format.least_entrants))

    @cached_property
    def sequence(self) -> StageSequence:
        """The stages, which give the schedule and the standings."""
        return StageSequence(self.format, self.facts._replace(options=self.options))

    @property
    def schedule(self) -> Schedule:
        """The matches, trees and rests of every stage."""
        return self.sequence.schedule

    @property
    def fixtures(self) -> Sequence[Fixture]:
        """Every match, in queueing order."""
        return self.schedule.fixtures

    @cached_property
    def by_key(self) -> dict[str, Fixture]:
        """Every match by its key."""
        return {fixture.key: fixture for fixture in self.fixtures}

    @cached_property
    def ready(self) -> list[Fixture]:
        """The matches to play now, in the order in which they should get a table."""
        ready = Status.READY
        return [fixture for fixture in self.fixtures if fixture.status is ready]

    @cached_property
    def sitting_out(self) -> list[Rest]:
        """The rests of the round being played, leaving out anyone who has a match to play now."""
        current = {fixture.group: fixture.round for fixture in self.ready}
        free = set(self.facts.active).difference(*(fixture.entrants for fixture in self.ready))
        rests = self.schedule.rests
        return [r for r in rests if r.round == current.get(r.group) and r.entrant in free]

    @cached_property
    def stale(self) -> tuple[str, ...]:
        """The keys of recorded outcomes that have no place in the schedule."""
        done = Status.DONE
        kept = {fixture.key for fixture in self.fixtures if fixture.status is done}
        return tuple(key for key in self.facts.outcomes if key not in kept)

    def holds(self, key: str, sides: Iterable[Side]) -> bool:
        """Say whether a match between these sides, finished or not, belongs under this key."""
        fixture = self.by_key.get(key)
        if fixture is None or not (fixture.is_open or fixture.outcome):
            return False
        seated, slots = set(sides), set(fixture.slots)
        left_the_table = {(left.entrant,) for left in self.facts.withdrawals}
        return slots <= seated <= slots | left_the_table

    def displaced_by(self, facts: Facts, begun: Collection[str]) -> tuple[str, ...]:
        """Return the keys of the played or `begun` matches that these facts would disturb."""
        after = Progress(facts)

        def stays(fixture: Fixture) -> bool:
            moved = after.by_key.get(fixture.key)
            if fixture.status is not Status.DONE:
                return after.holds(fixture.key, fixture.sides)
            return bool(moved and moved.status is Status.DONE and moved.best_of == fixture.best_of)

        fixed = (
            f for f in self.fixtures if f.status is Status.DONE or (f.is_open and f.key in begun)
        )
        return tuple(fixture.key for fixture in fixed if not stays(fixture))

    @property
    def started(self) -> bool:
        """Whether the first draw has been made."""
        return bool(self.facts.draws)

    @property
    def stages(self) -> int:
        """The number of stages, which is 1 or 2."""
        return 2 if self.sequence.second else 1

    @property
    def stage(self) -> int:
        """The number of the latest stage to have been drawn."""
        return 2 if self.sequence.second_is_drawn else 1

    @property
    def draws_left(self) -> int:
        """The number of draws still to be made, in all stages."""
        return self.sequence.draws_left

    @property
    def rounds_left(self) -> int:
        """The number of draws still to be made in the first stage."""
        return self.sequence.rounds_left

    @property
    def due(self) -> bool:
        """Whether it is time for a draw."""
        if not self.started:
            return True
        if self.ready or not self.draws_left:
            return False
        too_few = len(self.facts.active) < self.format.least_entrants
        return not (too_few and self.format.drawn_by_round)

    @property
    def finished(self) -> bool:
        """Whether everything has been played, or too few are left to pair another round."""
        return not self.ready and not self.due

    @cached_property
    def champion(self) -> Entrant | None:
        """The winner. There is none until the end, or if first place is shared.

        Where a final decides the title, it does not fall to a finalist who has withdrawn.
        """
        first = self.sequence.leaders() if self.finished else []
        if len(first) != 1:
            return None
        has_a_final = self.format.shape is Shape.TREE or self.stages > 1
        if has_a_final and first[0] not in self.facts.active:
            return first[0] if self._won_the_final_at_the_table(first[0]) else None
        return first[0]

    def standings(self) -> list[Standing]:
        """Rank the entrants through every stage."""
        return self.sequence.standings()

    def first_stage_standings(self) -> list[Standing]:
        """Rank the entrants on the first stage alone."""
        return self.sequence.first_standings()

    def group_standings(self) -> dict[int, list[Standing]]:
        """Return each group's standings by its number. It is empty if there are no groups."""
        return self.sequence.group_standings if self.started else {}

    def prospects(self) -> dict[Entrant, Prospect]:
        """Say of each entrant whether they reach the second stage. It is empty without one."""
        return self.sequence.prospects()

    def ties_for_a_place(self) -> list[list[Entrant]]:
        """List the ties that only the seeds decide, for the last place that goes on."""
        return [tie for contest in self.sequence.contests if (tie := contest.tie_for_a_place())]

    @property
    def absentees(self) -> set[Entrant]:
        """Those who do not go on to the second stage because they missed every match."""
        return self.sequence.absentees

    @property
    def can_strike(self) -> bool:
        """Whether the results of one who withdraws can still be left out of the standings."""
        return self.started and self.format.shape is not Shape.TREE and self.stage == 1

    def series_wins(self, fixture: Fixture) -> tuple[int, int]:
        """Count the games that each slot has won in the series that this match belongs to."""
        winners = [game.outcome.winner for game in self._games(fixture) if game.outcome]
        first, second = fixture.slots[:2]
        return sum(first == side for side in winners), sum(second == side for side in winners)

    def games_to_forfeit(self, key: str, absent: Side) -> list[str]:
        """List the matches on which to record a walkover, so that `absent` loses the whole series.

        Raises `NotPlayable` unless the match under `key` is open and `absent` is one of its sides.
        """
        fixture = self.by_key.get(key)
        if fixture is None or not fixture.is_open or absent not in fixture.slots:
            raise errors.NotPlayable(key, fixture)
        if fixture.best_of == 1:
            return [key]
        lost = self.series_wins(fixture)[1 - fixture.slots.index(absent)]
        unplayed = [game.key for game in self._games(fixture) if not game.outcome]
        return unplayed[: max(wins_needed(fixture.best_of) - lost, 1)]

    def forecast(self, tables: int | None = None) -> Forecast:
        """Count the matches of the whole tournament, and its rounds on this many tables."""
        facts = self.facts
        entrants = len(facts.active if self.format.drawn_by_round else facts.entrants)
        if entrants < self.format.least_entrants:
            return Forecast()
        (fewest, shortest), (most, longest) = (
            matches_and_rounds(self.sequence.plan(entrants, longest=long), tables, longest=long)
            for long in (False, True)
        )
        unequal = self.format.unequal_games(self.options, entrants)
        return Forecast(fewest, most, shortest, longest, unequal)

    def _games(self, fixture: Fixture) -> list[Fixture]:
        if fixture.series is None:
            return [fixture]
        keys = (game_key(fixture.series, game) for game in range(1, fixture.best_of + 1))
        return [self.by_key[key] for key in keys]

    def _won_the_final_at_the_table(self, entrant: Entrant) -> bool:
        finals = [f for f in self.fixtures if f.section is Section.FINAL and f.outcome]
        return any(
            last.status is Status.DONE and last.outcome and last.outcome.winner == (entrant,)
            for last in finals[-1:]
        )
