"""Plays tournaments for the tests. Entrants are their seeds."""

from engine.tournament.formats import format_named
from engine.tournament.knockout import knockout_defaults
from engine.tournament.outcomes import DoubleWalkover, Played, Walkover
from engine.tournament.state import Tournament


def started(format_name, size, **options):
    return Tournament.create(format_name, options, range(1, size + 1)).draw()


def pairs(fixtures):
    return [tuple(side[0] for side in fixture.sides) for fixture in fixtures]


def ranks(tournament):
    return {row.entrant: row.rank for row in tournament.standings()}


def rows(tournament):
    return {row.entrant: row for row in tournament.standings()}


def between(tournament, first, second):
    """Their next open match, or else their last finished one."""
    matches = [f for f in tournament.fixtures if set(f.slots) == {(first,), (second,)}]
    return next((f for f in matches if f.is_open), None) or [f for f in matches if f.outcome][-1]


def beat(tournament, winner, loser, points=(151, 100), xeris=()):
    outcome = Played(((winner,), (loser,)), (1, 2), points, xeris)
    return tournament.record(between(tournament, winner, loser).key, outcome)


def play(tournament, results):
    """`results` reads "1>4 2=3 | 1>2", where a bar makes the next draw."""
    for result in results.split():
        if result == "|":
            tournament = tournament.draw()
        elif ">" in result:
            tournament = beat(tournament, *map(int, result.split(">")))
        else:
            match = between(tournament, *map(int, result.split("=")))
            tournament = tournament.record(match.key, Played(match.slots, (1, 1), (90, 90)))
    return tournament


def with_outcomes(tournament, changes):
    """An outcome of None is taken back."""
    outcomes = {**tournament.facts.outcomes, **changes}
    kept = {key: outcome for key, outcome in outcomes.items() if outcome}
    return Tournament(tournament.facts._replace(outcomes=kept))


def by_seed(match):
    return Played(match.slots, tuple(min(side) for side in match.slots))


def by_lot(chance, walkovers=0.0):
    def outcome(match):
        sides = match.slots
        if chance.random() < walkovers:
            return chance.choice([Walkover(sides, chance.choice(sides)), DoubleWalkover(sides)])
        points = chance.sample(range(160), len(sides))
        if match.may_draw and chance.random() < 0.15:
            points[0] = points[1]
        return Played(sides, tuple(-score for score in points), tuple(points))

    return outcome


def play_round(tournament, outcome=by_seed):
    return with_outcomes(tournament, {match.key: outcome(match) for match in tournament.ready})


def play_out(tournament, outcome=by_seed):
    while not tournament.finished:
        tournament = play_round(tournament.draw(), outcome)
    return tournament


def first_stage_played(tournament, outcome=by_seed):
    """Play until only the second stage's draw is left."""
    while tournament.ready or tournament.rounds_left:
        tournament = play_round(tournament if tournament.ready else tournament.draw(), outcome)
    return tournament


def absent(tournament, missing, present):
    match = between(tournament, missing, present)
    return tournament.record(match.key, Walkover(match.slots, (present,)))


def options_by_lot(format_name, size, chance):
    groups = chance.randint(1 + size // 12, size // 2)
    choices = {
        "best_of": chance.choice([1, 1, 3]),
        "final_best_of": chance.choice([1, 3, 5]),
        "third_place": chance.random() < 0.5,
        "consolation": chance.random() < 0.5,
        "cut": chance.randint(2, size),
        "legs": chance.choice([1, 2]) if size < 12 else 1,
        "rounds": chance.randint(1, min(size - 1, 7)),
        "groups": groups,
        "advance": chance.randint(2, size // groups),
        "table_size": chance.randint(2, 6),
        "final": chance.randint(2, min(size, 6)),
        "rank_by": chance.choice(["score", "score", "points"]),
        "pairing": chance.choice(["halves", "ladder"]),
    }
    taken = set(format_named(format_name).defaults(size))
    if "cut" in taken and chance.random() < 0.3:
        taken -= {"cut", *knockout_defaults()}
    return {option: value for option, value in choices.items() if option in taken}
