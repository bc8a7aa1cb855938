"""Round robins in groups, then a knockout for the best of each."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil, inf

from engine.tournament.entrant_results import results_of
from engine.tournament.facts import Facts, Options
from engine.tournament.format import MOST_IN_A_LEAGUE, Format, Shape
from engine.tournament.formats.round_robin import LEAGUE_TIEBREAKS, league
from engine.tournament.formats.single import single_elimination
from engine.tournament.outcome_lookup import OutcomeLookup
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import BYE, Fixture, PlaceIn, Schedule, Slot
from engine.tournament.standings import Standing, rank_by_score, reranked, with_later_matches
from engine.tournament.tiebreaks import TIEBREAKS

_KNOCKOUT_DRAW = 2


class Groups(Format):
    """A place in a group leads to a fixed slot, so a correction moves only that group's entrants.

    A tie that nothing breaks goes to the better seed. One who withdraws before the knockout is
    drawn gives way to the next in the group.
    """

    shape = Shape.CROSS_TABLE
    tiebreaks = tuple(TIEBREAKS)

    def defaults(self, entrants: int) -> Options:
        return Options(
            groups=max(entrants // 4, 2 if entrants >= 6 else 1),
            advance=2,
            legs=1,
            best_of=1,
            third_place=False,
            tiebreaks=LEAGUE_TIEBREAKS,
        )

    def limits(self, options: Options, entrants: int) -> Mapping[str, range]:
        groups = options["groups"]
        return {
            "groups": range(ceil(entrants / MOST_IN_A_LEAGUE), entrants // 2 + 1),
            "advance": range(2 if groups == 1 else 1, entrants // groups + 1),
        }

    def draws(self, options: Options) -> int:
        return _KNOCKOUT_DRAW

    def schedule(self, facts: Facts) -> Schedule:
        lookup, options = OutcomeLookup(facts), facts.options
        gone = facts.gone_before(_KNOCKOUT_DRAW)
        leagues = []
        qualified: dict[Slot, Slot] = {}
        for group, members in _members(facts).items():
            leagues.append(stage := league(lookup, members, options["legs"], group))
            if len(facts.draws) == _KNOCKOUT_DRAW and all(f.outcome for f in stage.fixtures):
                table = _table(facts, members, stage.fixtures)
                best: list[Slot] = [(row.entrant,) for row in table if row.entrant not in gone]
                for place in range(1, options["advance"] + 1):
                    qualified[PlaceIn(group, place)] = best.pop(0) if best else BYE
        fixtures = sorted((f for stage in leagues for f in stage.fixtures), key=lambda f: f.round)
        slots = [qualified.get(s, s) for s in knockout_slots(options["groups"], options["advance"])]
        knockout = single_elimination(facts, slots, first_round=fixtures[-1].round + 1)
        return knockout._replace(
            fixtures=[*fixtures, *knockout.fixtures],
            rests=[rest for stage in leagues for rest in stage.rests],
        )

    def standings(self, facts: Facts, schedule: Schedule) -> list[Standing]:
        """By how far each got in the knockout, and the others by their place in their group."""
        tables = self.group_standings(facts, schedule).values()
        rows = with_later_matches([row for table in tables for row in table], schedule)
        through = {s[0] for node in schedule.nodes for s in node.slots if isinstance(s, tuple)}

        def progress(row: Standing) -> tuple[float, int]:
            if row.entrant in through:
                return -schedule.exits.get(row.entrant, inf), 0
            return 0, row.rank

        return reranked(rows, progress)

    def group_standings(self, facts: Facts, schedule: Schedule) -> dict[int, list[Standing]]:
        fixtures: dict[int | None, list[Fixture]] = defaultdict(list)
        for fixture in schedule.fixtures:
            fixtures[fixture.group].append(fixture)
        return {g: _table(facts, members, fixtures[g]) for g, members in _members(facts).items()}


def _members(facts: Facts) -> dict[int, list[Entrant]]:
    count = facts.options["groups"]
    groups: dict[int, list[Entrant]] = {group: [] for group in range(1, count + 1)}
    for seed, entrant in enumerate(facts.entrants):
        row, column = divmod(seed, count)
        groups[count - column if row % 2 else column + 1].append(entrant)
    return groups


def _table(facts: Facts, members: list[Entrant], fixtures: Sequence[Fixture]) -> list[Standing]:
    return rank_by_score(results_of(members, fixtures), facts.options["tiebreaks"])


def knockout_slots(groups: int, advance: int) -> list[Slot]:
    """The first round from top to bottom, with the group winners as the top seeds."""
    seeds = [PlaceIn(g, place) for place in range(1, advance + 1) for g in range(1, groups + 1)]
    return _spread(seeds, 1 << (len(seeds) - 1).bit_length())


def _spread(seeds: list[PlaceIn], width: int) -> list[Slot]:
    if len(seeds) <= 1:
        return [*seeds, *[BYE] * (width - len(seeds))]
    upper, lower = _halves(seeds)
    return _spread(upper, width // 2) + _spread(lower, width // 2)


def _halves(seeds: list[PlaceIn]) -> tuple[list[PlaceIn], list[PlaceIn]]:
    """Split the seeds so that both their strength and each group's entrants are shared evenly.

    Seeds 1 and 2, 3 and 4… must part, and so must each group's first and second, third and
    fourth…. These two sets of pairs form chains and even rings, so two colours always do.
    """
    apart = {index: [index ^ 1] if index ^ 1 < len(seeds) else [] for index in range(len(seeds))}
    unpaired: dict[int | None, int] = {}
    for index, seed in enumerate(seeds):
        if (mate := unpaired.pop(seed.group, None)) is None:
            unpaired[seed.group] = index
        else:
            apart[index].append(mate)
            apart[mate].append(index)
    is_upper: dict[int, bool] = {}
    for start in apart:
        # Where there is a choice, follow the usual seeding: 1, 4, 5, 8… in the upper half.
        pending = [(start, start % 4 in (0, 3))]
        while pending:
            index, side = pending.pop()
            if index not in is_upper:
                is_upper[index] = side
                pending += [(other, not side) for other in apart[index]]
    upper = [seed for index, seed in enumerate(seeds) if is_upper[index]]
    return upper, [seed for index, seed in enumerate(seeds) if not is_upper[index]]
