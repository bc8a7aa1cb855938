"""People enter alone, get a new partner each round, and score for themselves."""

from collections import Counter
from collections.abc import Sequence

from engine.tournament.facts import Draw, Facts, Options
from engine.tournament.format import MOST_IN_A_LEAGUE, Format, Shape
from engine.tournament.formats.whist import whist_round
from engine.tournament.match_counts import PlannedRound, UnequalGames, equal_rounds, unequal_games
from engine.tournament.matching import (
    Pair,
    cheapest_pairs,
    look_ahead_lengths,
    rounds_without_rematch,
)
from engine.tournament.outcomes import Entrant, Side
from engine.tournament.rounds import Meetings, drawn_rounds, opponents, times_together
from engine.tournament.schedule import Schedule

# Partners drawn by lot leave dead ends only in the last few rounds.
_LOOK_AHEAD = 10


class Melee(Format):
    """Rounds of two against two, with the partners drawn again for each round."""

    shape = Shape.ROUNDS
    least_entrants = 4
    most_entrants = MOST_IN_A_LEAGUE
    tiebreaks = ("difference", "points", "xeris", "wins")
    partners_drawn = True

    def defaults(self, entrants: int) -> Options:
        """Choose as many rounds as give everybody equal rests and no partner twice."""
        rounds = entrants if entrants % 4 else entrants - 1
        return Options(rounds=rounds, rank_by="score", tiebreaks=("difference", "points"))

    def draw(self, facts: Facts, schedule: Schedule, *, allow_rematch: bool) -> Draw:
        """Follow a whist design for as long as the same people are playing."""
        people = facts.active
        if all(draw == _by_design(people, index) for index, draw in enumerate(facts.draws)) and (
            designed := _by_design(people, len(facts.draws))
        ):
            return designed
        matches = _opposed(_partnerships(facts), opponents(facts.draws))
        return _with_rests(people, matches)

    def schedule(self, facts: Facts) -> Schedule:
        return drawn_rounds(facts)

    def plan(self, options: Options, entrants: int, *, longest: bool) -> list[PlannedRound]:
        return equal_rounds(options["rounds"], entrants // 4)

    def unequal_games(self, options: Options, entrants: int) -> UnequalGames | None:
        return unequal_games(entrants, options["rounds"], per_match=4)


def _by_design(people: list[Entrant], index: int) -> Draw | None:
    if (tables := whist_round(len(people), index)) is None:
        return None
    matches = [((people[a], people[b]), (people[c], people[d])) for a, b, c, d in tables]
    return _with_rests(people, matches)


def _with_rests(people: list[Entrant], matches: Sequence[tuple[Side, Side]]) -> Draw:
    playing = set(Draw(tuple(matches)).entrants)
    return Draw(tuple(matches), tuple(person for person in people if person not in playing))


def _partnerships(facts: Facts) -> list[Pair]:
    sides = [side for draw in facts.draws for match in draw.matches for side in match]
    partnered, people = times_together(sides), facts.active
    rounds_left = facts.options["rounds"] - len(facts.draws)
    fewest = min(len(people) - 1 - len(partnered[person].keys() & people) for person in people)
    plenty = 2 * (fewest - _LOOK_AHEAD) >= len(people)
    ahead = 1 if plenty else min(rounds_left, _LOOK_AHEAD, fewest + 1)
    fields = _coming_fields(people, Counter(p for side in sides for p in side), ahead)
    for length in look_ahead_lengths(ahead):
        if plan := rounds_without_rematch(fields[:length], partnered):
            return plan[0]
    return cheapest_pairs(fields[0], lambda a, b: partnered[a][b] ** 2) or []


def _coming_fields(
    people: list[Entrant], played: Counter[Entrant], rounds: int
) -> list[list[Entrant]]:
    """List who plays in each coming round.

    Those who have played most rest, so a latecomer starts at once.
    """
    fields = []
    for _ in range(rounds):
        field = sorted(people, key=played.__getitem__)[: len(people) // 4 * 4]
        played.update(field)
        fields.append(field)
    return fields


def _opposed(pairs: list[Pair], met: Meetings) -> list[tuple[Side, Side]]:
    def familiarity(first: int, second: int) -> int:
        return sum(met[a][b] ** 2 for a in pairs[first] for b in pairs[second])

    tables = cheapest_pairs(range(len(pairs)), familiarity) or []
    return [(pairs[first], pairs[second]) for first, second in tables]
