"""Round robins in groups, and then a knockout for the best of each."""

from collections import defaultdict
from collections.abc import Mapping
from math import ceil

from engine.tournament.facts import Facts, Options
from engine.tournament.format import MOST_IN_A_LEAGUE, Format, Shape
from engine.tournament.formats.league import league_defaults, league_schedule, plan_league
from engine.tournament.knockout import knockout_defaults
from engine.tournament.match_counts import PlannedRound
from engine.tournament.outcome_lookup import OutcomeLookup
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import Fixture, Schedule
from engine.tournament.second_stage import SecondStage
from engine.tournament.stages.knockout_stage import KnockoutAfterGroups
from engine.tournament.standings import Standing, rank_by_matches, reranked
from engine.tournament.tiebreaks import TIEBREAKS


class Groups(Format):
    """Several leagues side by side."""

    shape = Shape.CROSS_TABLE
    tiebreaks = tuple(TIEBREAKS)

    def defaults(self, entrants: int) -> Options:
        groups = max(entrants // 4, 2 if entrants >= 6 else 1)
        return Options(groups=groups, advance=2) | league_defaults() | knockout_defaults()

    def limits(self, options: Options, entrants: int) -> Mapping[str, range]:
        groups = options["groups"]
        return {
            "groups": range(ceil(entrants / MOST_IN_A_LEAGUE), entrants // 2 + 1),
            "advance": range(2 if groups == 1 else 1, entrants // groups + 1),
        }

    def second_stage(self, options: Options) -> SecondStage:
        return KnockoutAfterGroups(options["advance"])

    def schedule(self, facts: Facts) -> Schedule:
        lookup, groups = OutcomeLookup(facts), _members(facts).items()
        leagues = [league_schedule(facts, lookup, members, group) for group, members in groups]
        fixtures = [fixture for league in leagues for fixture in league.fixtures]
        return Schedule(
            sorted(fixtures, key=lambda fixture: fixture.round),
            rests=[rest for league in leagues for rest in league.rests],
        )

    def standings(self, facts: Facts, schedule: Schedule) -> list[Standing]:
        """Rank the entrants by their places in their groups."""
        rows = [row for table in self.group_standings(facts, schedule).values() for row in table]
        struck = facts.struck
        return reranked(rows, lambda row: (row.entrant in struck, row.rank))

    def group_standings(self, facts: Facts, schedule: Schedule) -> dict[int, list[Standing]]:
        fixtures: dict[int | None, list[Fixture]] = defaultdict(list)
        for fixture in schedule.fixtures:
            fixtures[fixture.group].append(fixture)
        groups = _members(facts).items()
        return {g: rank_by_matches(facts, members, fixtures[g]) for g, members in groups}

    def plan(self, options: Options, entrants: int, *, longest: bool) -> list[PlannedRound]:
        groups, legs = options["groups"], options["legs"]
        size, larger = divmod(entrants, groups)
        plan = plan_league(size, legs, groups - larger)
        return plan + plan_league(size + 1, legs, larger) if larger else plan


def _members(facts: Facts) -> dict[int, list[Entrant]]:
    """Deal the seeds into the groups back and forth, (1, 2, 3, 3, 2, 1), then add latecomers."""
    count = facts.options["groups"]
    late = {entry.entrant: entry.group for entry in facts.late_entries}
    groups: dict[int, list[Entrant]] = {group: [] for group in range(1, count + 1)}
    for seed, entrant in enumerate(facts.entrants):
        row, column = divmod(seed, count)
        groups[late.get(entrant) or (count - column if row % 2 else column + 1)].append(entrant)
    return groups
