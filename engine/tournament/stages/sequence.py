"""Joins a format and its second stage into one schedule and one ranking."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from engine.tournament.facts import Draw, Facts
from engine.tournament.format import Format
from engine.tournament.match_counts import PlannedRound, one_after_another
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import Fixture, Schedule
from engine.tournament.second_stage import SECOND, FinishingOrder
from engine.tournament.stages.qualifying import (
    Contest,
    Prospect,
    missed_every_match,
    open_places,
    seen_at_a_match,
)
from engine.tournament.standings import Standing, reranked, with_later_matches, with_settled_ties


@dataclass(frozen=True)
class _Stage:
    """A first stage as it stands, in a form that a cache can take as its key."""

    kind: type[Format]
    facts: Facts = field(hash=False)
    schedule: Schedule = field(hash=False)


@lru_cache(maxsize=4)
def _remembered_standings(stage: _Stage) -> list[Standing]:
    """Every result of the second stage needs the first one's standings, which seldom change."""
    return stage.kind().standings(stage.facts, stage.schedule)


class StageSequence:
    """A tournament's stages: its format, and then a second stage if the options ask for one.

    The second stage takes one draw, after all those of the first. That draw does not list who went
    on. The places are read from the standings each time, so that they follow a correction.
    """

    def __init__(self, kind: Format, facts: Facts) -> None:
        """`facts` must have every default filled in."""
        self.first, self.second = kind, kind.second_stage(facts.options)
        self._facts = facts
        self._first_draws = kind.draws(facts.options)
        self._first_facts = facts._replace(draws=facts.draws[: self._first_draws])
        self.rounds_left = self._first_draws - len(self._first_facts.draws)
        self.draws_left = self._first_draws + bool(self.second) - len(facts.draws)
        self.second_is_drawn = bool(self.second) and len(facts.draws) > self._first_draws

    @cached_property
    def first_schedule(self) -> Schedule:
        """The matches of the first stage alone."""
        return self.first.schedule(self._first_facts) if self._facts.draws else Schedule()

    @cached_property
    def schedule(self) -> Schedule:
        """The matches of every stage."""
        first, drawn = self.first_schedule, self.second_is_drawn
        if not (self.second and self._facts.draws and (drawn or self.second.shown_early)):
            return first
        last_round = max([self._first_draws, *(fixture.round for fixture in first.fixtures[-1:])])
        second = self.second.schedule(self._facts, self._order(), last_round + 1, drawn=drawn)
        return second._replace(fixtures=[*first.fixtures, *second.fixtures], rests=first.rests)

    def draw(self, *, allow_rematch: bool) -> Draw:
        """Make the next draw, of either stage."""
        if self.rounds_left:
            return self.first.draw(self._facts, self.first_schedule, allow_rematch=allow_rematch)
        return Draw(absentees=tuple(e for e in self._facts.active if e in self.absentees))

    def first_standings(self) -> list[Standing]:
        """Rank the entrants on the first stage alone."""
        if self.second and not self.rounds_left:
            # The schedule has this stage's outcomes. Those of later matches would spoil the key.
            facts = self._first_facts._replace(outcomes={})
            return list(_remembered_standings(_Stage(type(self.first), facts, self.first_schedule)))
        return self.first.standings(self._first_facts, self.first_schedule)

    @cached_property
    def group_standings(self) -> dict[int, list[Standing]]:
        """Each group's standings by its number."""
        return self.first.group_standings(self._first_facts, self.first_schedule)

    @cached_property
    def tables(self) -> dict[int | None, list[Standing]]:
        """The first stage's standings by group, or all under None if there are no groups."""
        return dict(self.group_standings.items()) or {None: self.first_standings()}

    def standings(self) -> list[Standing]:
        """Rank the entrants through every stage."""
        if not (self.second and self.second_is_drawn):
            return self.first_standings()
        rows = [row for table in self.tables.values() for row in table]
        rows = with_later_matches(self._facts, rows, self.schedule)
        place, struck = self.second.final_places(self.schedule), self._facts.struck
        rows = reranked(rows, lambda row: (row.entrant in struck, *place(row)))
        return with_settled_ties(self._facts, rows, SECOND)

    def leaders(self) -> list[Entrant]:
        """Return those who rank first."""
        if self.second_is_drawn:
            return [row.entrant for row in self.standings() if row.rank == 1]
        return self.first.leaders(self._first_facts, self.first_schedule)

    @cached_property
    def absentees(self) -> set[Entrant]:
        """Those who do not go on because they missed every match. It is empty until that is known.

        Once the second stage is drawn, a correction can clear an absentee but cannot add one.
        """
        if self.second_is_drawn:
            passed_over = self._facts.draws[-1].absentees
            return missed_every_match(passed_over, self.first_schedule) if passed_over else set()
        if not self.second or self.rounds_left or self._to_play:
            return set()
        return missed_every_match(self._facts.active, self.first_schedule)

    @cached_property
    def contests(self) -> list[Contest]:
        """The contest for places in the second stage, in each group or among all the entrants."""
        if not self.second:
            return []
        barred = self._facts.gone_before(self._first_draws + 1) | self.absentees
        return [
            Contest(
                group,
                [row for row in table if row.entrant not in barred],
                self.second.places,
                self._to_play.get(group, ()),
                self.rounds_left,
            )
            for group, table in self.tables.items()
        ]

    def prospects(self) -> dict[Entrant, Prospect]:
        """Say of each entrant whether they reach the second stage."""
        if not (self.second and self._facts.draws):
            return {}
        found = dict.fromkeys(self._facts.entrants, Prospect.OUT)
        seen = seen_at_a_match(self.first_schedule)
        for contest in self.contests:
            if self.second_is_drawn and contest.is_over:
                found |= {row.entrant: Prospect.THROUGH for row in contest.rows[: contest.places]}
            else:
                by_points = self._facts.options["rank_by"] == "points"
                found |= contest.prospects(seen, by_points=by_points)
        return found

    def plan(self, entrants: int, *, longest: bool) -> list[PlannedRound]:
        """Count the pairings in each round of every stage."""
        options = self._facts.options
        plan = self.first.plan(options, entrants, longest=longest)
        return one_after_another(plan, self.second.plan(options, entrants)) if self.second else plan

    @cached_property
    def _to_play(self) -> dict[int | None, list[Fixture]]:
        by_group = defaultdict(list)
        for fixture in self.first_schedule.fixtures:
            if fixture.outcome is None:
                by_group[fixture.group].append(fixture)
        return dict(by_group)

    def _order(self) -> FinishingOrder:
        if self.second and not self.second_is_drawn:
            groups = sorted({fixture.group or 0 for fixture in self.first_schedule.fixtures})
            return {group: open_places(group, self.second.places) for group in groups}
        return {contest.group: contest.finishing_order() for contest in self.contests}
