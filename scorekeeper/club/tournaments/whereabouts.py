"""Works out where each entrant of a tournament is, from its schedule alone."""

from collections.abc import Iterator
from itertools import count

from engine.tournament.schedule import Fixture, LoserOf, Status, WinnerOf
from scorekeeper.club.records.whereabouts import Activity, AwaitedMatch, Whereabouts
from scorekeeper.club.tournaments.loading import LoadedTournament

_STILL_TO_PLAY = (Status.EARLY, Status.WAITING, Status.IF_NEEDED)


def whereabouts_of_entrants(tournament: LoadedTournament) -> dict[int, Whereabouts]:
    """Return everyone's whereabouts by entrant number, in the order of the seeding."""
    state, playing_now = tournament.state, tournament.to_play_now()
    found = dict(_in_open_matches(tournament, playing_now))
    for rest in state.sitting_out:
        if rest.entrant not in found:
            found[rest.entrant] = _idle(tournament, rest.entrant, Activity.SITTING_OUT)
    # The winner of a series comes out of whichever of its games is being played.
    current_game = {fixture.series: fixture.key for fixture in playing_now}
    to_come = (fixture for fixture in state.fixtures if fixture.status in _STILL_TO_PLAY)
    for fixture in sorted(to_come, key=lambda fixture: fixture.round):
        for entrant in (each for side in fixture.sides for each in side if each not in found):
            found[entrant] = _before_match(tournament, entrant, fixture, current_game)
    active = set(state.facts.active)
    return {
        entrant: found[entrant]
        if entrant in found and entrant in active
        else _idle(tournament, entrant, _without_match(tournament, entrant, entrant in active))
        for entrant in state.facts.entrants
    }


def _in_open_matches(
    tournament: LoadedTournament, fixtures: list[Fixture]
) -> Iterator[tuple[int, Whereabouts]]:
    """Yield the entrants in the queue and then those at tables, so that a table counts last."""
    matches, places = [tournament.matches[fixture.key] for fixture in fixtures], count(1)
    for match in sorted(matches, key=lambda match: bool(match.table)):
        activity = Activity.AT_TABLE if match.table else Activity.QUEUED
        place = None if match.table else next(places)
        for side in match.sides:
            others = tuple(tournament.name_of(*other) for other in match.sides if other != side)
            for entrant in side:
                name = tournament.name_of(entrant)
                yield entrant, Whereabouts(name, activity, match.id, match.table, place, others)


def _before_match(
    tournament: LoadedTournament,
    entrant: int,
    fixture: Fixture,
    current_game: dict[str | None, str],
) -> Whereabouts:
    awaited = None
    for slot in fixture.slots:
        if isinstance(slot, WinnerOf | LoserOf) and slot.key in tournament.matches:
            source = tournament.matches[current_game.get(slot.key, slot.key)]
            sides = tuple(tournament.name_of(*side) for side in source.sides)
            awaited = AwaitedMatch(isinstance(slot, WinnerOf), source.id, source.table, sides)
    match = tournament.matches.get(fixture.key)
    return Whereabouts(
        tournament.name_of(entrant),
        Activity.AWAITING_MATCH,
        match and match.id,
        opponents=tuple(tournament.name_of(*side) for side in fixture.sides if entrant not in side),
        awaited=awaited,
    )


def _without_match(tournament: LoadedTournament, entrant: int, is_active: bool) -> Activity:
    state = tournament.state
    if not is_active:
        return Activity.WITHDRAWN
    if entrant == state.champion:
        return Activity.CHAMPION
    if entrant in state.schedule.exits:
        return Activity.KNOCKED_OUT
    if state.draws_left:
        return Activity.AWAITING_DRAW
    # Once a knockout is drawn, whoever has no place in it is out.
    return Activity.KNOCKED_OUT if state.schedule.tree else Activity.DONE


def _idle(tournament: LoadedTournament, entrant: int, activity: Activity) -> Whereabouts:
    return Whereabouts(tournament.name_of(entrant), activity)
