"""Exchanging two entrants' places in matches that have not begun."""

from collections.abc import Collection, Iterable
from typing import TypeAlias

from engine.tournament import errors
from engine.tournament.changes.guards import (
    check_active,
    check_no_rematch,
    started_series,
    undisturbed,
)
from engine.tournament.facts import Facts, Swap
from engine.tournament.outcomes import Entrant
from engine.tournament.progress import Progress
from engine.tournament.schedule import BYE, Section, Status, TreePairing

_Ahead: TypeAlias = dict[tuple[Section, int], TreePairing]


def swapped(
    progress: Progress,
    first: Entrant,
    second: Entrant,
    begun: Collection[str],
    *,
    allow_rematch: bool,
) -> Facts:
    """Exchange two entrants' places in the stage that is being played."""
    for entrant in (first, second):
        check_active(progress.facts, entrant)
    if not progress.started:
        raise errors.NothingDrawn
    if progress.finished:
        raise errors.AlreadyFinished
    if first == second:
        raise errors.SameMatch(first, second)
    if progress.schedule.tree and not progress.draws_left:
        facts = _in_a_knockout(progress, first, second, begun)
    elif progress.format.drawn_by_round:
        facts = _in_the_newest_round(progress, first, second, begun, allow_rematch=allow_rematch)
    else:
        facts = _in_leagues(progress, first, second, begun)
    return undisturbed(progress, facts, begun)


def _in_a_knockout(
    progress: Progress, first: Entrant, second: Entrant, begun: Collection[str]
) -> Facts:
    """Exchange their slots in the earliest round that both have ahead of them, byes included."""
    started, pairings = started_series(progress, begun), progress.schedule.pairings
    ours, theirs = (_ahead_of(entrant, pairings, started) for entrant in (first, second))
    if any(theirs.get(place) is pairing for place, pairing in ours.items()):
        raise errors.SameMatch(first, second)
    shared = next((place for place in ours if place in theirs), None)
    if shared is None:
        raise errors.DifferentRounds(first, second)
    slots = (
        2 * (pairing.position - 1) + pairing.slots.index((entrant,))
        for entrant, pairing in ((first, ours[shared]), (second, theirs[shared]))
    )
    return progress.facts._replace(swaps=(*progress.facts.swaps, Swap(*shared, *slots)))


def _ahead_of(
    entrant: Entrant, pairings: Iterable[TreePairing], started: Collection[str | None]
) -> _Ahead:
    """Return an entrant's pairings since their last match, by section and round."""
    ahead: _Ahead = {}
    for pairing in pairings:
        if (entrant,) in pairing.slots:
            ahead[pairing.section, pairing.round] = pairing
            if pairing.key in started:
                ahead = {}
    if all(BYE in pairing.slots for pairing in ahead.values()):
        raise errors.NoMatchToSwap(entrant)
    return ahead


def _in_the_newest_round(
    progress: Progress,
    first: Entrant,
    second: Entrant,
    begun: Collection[str],
    *,
    allow_rematch: bool,
) -> Facts:
    """Exchange their seats in the newest draw. One of the two may be resting."""
    facts, number = progress.facts, len(progress.facts.draws)
    draw = facts.draws[-1]
    waiting = [f for f in progress.ready if f.round == number and f.key not in begun]
    side_of = {e: side for fixture in waiting for side in fixture.sides for e in side}
    for entrant, other in ((first, second), (second, first)):
        if entrant not in side_of and not (entrant in draw.resting and other in side_of):
            raise errors.NoMatchToSwap(entrant if entrant not in draw.resting else other)
    shared = [f for f in waiting if first in f.entrants and second in f.entrants]
    if shared and (not progress.format.partners_drawn or side_of[first] == side_of[second]):
        raise errors.SameMatch(first, second)
    matches = tuple(
        tuple(_exchanged(side, first, second) for side in match) for match in draw.matches
    )
    if progress.format.paired_by_hand and not allow_rematch:
        for (one,), (another,) in sorted(set(matches) - set(draw.matches)):
            check_no_rematch(progress.fixtures, one, another)
    resting = _exchanged(draw.resting, first, second)
    return facts.with_newest_draw(draw._replace(matches=matches, resting=resting))


def _in_leagues(
    progress: Progress, first: Entrant, second: Entrant, begun: Collection[str]
) -> Facts:
    """Exchange their seeds, and with them their groups and all their matches."""
    for fixture in progress.fixtures:
        if fixture.status is Status.DONE or fixture.key in begun:
            for entrant in {first, second}.intersection(fixture.entrants):
                raise errors.HasPlayedInLeague(entrant)
    facts = progress.facts
    entrants = _exchanged(facts.entrants, first, second)
    latecomers = entrants[len(entrants) - len(facts.late_entries) :]
    late = zip(facts.late_entries, latecomers, strict=True)
    late_entries = tuple(entry._replace(entrant=entrant) for entry, entrant in late)
    return facts._replace(entrants=entrants, late_entries=late_entries)


def _exchanged(entrants: Iterable[Entrant], first: Entrant, second: Entrant) -> tuple[Entrant, ...]:
    other = {first: second, second: first}
    return tuple(other.get(entrant, entrant) for entrant in entrants)
