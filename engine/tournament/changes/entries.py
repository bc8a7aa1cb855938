"""Entering a tournament: before the draw, late, or again after a withdrawal."""

from collections.abc import Collection, Iterator, Sequence

from engine.tournament import errors
from engine.tournament.changes.guards import check_no_rematch, started_series
from engine.tournament.changes.withdrawals import after_returns, reinstated
from engine.tournament.checks import check_size
from engine.tournament.facts import Facts, LateEntry, Swap
from engine.tournament.format import MOST_IN_A_LEAGUE, Shape
from engine.tournament.outcomes import Entrant
from engine.tournament.progress import Progress
from engine.tournament.schedule import BYE, Slot

# Trying a bye means working the whole bracket out again, so only the likeliest are tried.
_MOST_BYES_TRIED = 16


def entered(progress: Progress, entrants: Sequence[Entrant], begun: Collection[str]) -> Facts:
    """Add new entrants as the lowest seeds, and bring back those who withdrew."""
    facts = progress.facts
    new, returning = _new_and_returning(progress, entrants)
    if not progress.started:
        return _with(facts, new)
    if progress.format.drawn_by_round:
        if new and not progress.rounds_left:
            raise errors.NoRoundsLeft
        back = after_returns if progress.draws_left else reinstated
        return _with(back(progress, returning), new)
    facts = reinstated(progress, returning)
    if not new:
        return facts
    if progress.finished:
        raise errors.AlreadyFinished
    if progress.stage > 1:
        raise errors.EntriesClosed
    if progress.format.shape is not Shape.TREE:
        return _in_leagues(Progress(facts), new)
    for entrant in new:
        facts = _in_a_bye(Progress(facts), entrant, begun)
    return facts


def paired_at_once(
    progress: Progress, entrants: Sequence[Entrant], *, allow_rematch: bool
) -> Facts:
    """Add entrants to the Swiss round that is being played.

    The first meets whoever has the bye, and any others meet each other. One who withdrew during
    this round gets their own place back. One who has entered and waits for the next round may be
    named again.
    """
    if not progress.format.paired_by_hand:
        raise errors.NotPairedByHand
    if not progress.started:
        return entered(progress, entrants, ())
    if progress.finished:
        raise errors.AlreadyFinished
    if progress.stage > 1:
        raise errors.EntriesClosed
    draw = progress.facts.draws[-1]
    waiting = set(progress.facts.active).difference(draw.entrants)
    # Whoever is named twice stays in the list, to be refused.
    entering = [each for each in entrants if each not in waiting or entrants.count(each) > 1]
    new, returning = _new_and_returning(progress, entering)
    placed = set(draw.entrants).intersection(returning)
    facts = after_returns(Progress(reinstated(progress, placed)), set(returning) - placed)
    unplaced = [entrant for entrant in entrants if entrant not in placed]
    if len(unplaced) % 2:
        free = [entrant for entrant in draw.resting if entrant in facts.active]
        if not free:
            raise errors.NoByeToTake(unplaced[-1])
        unplaced.insert(0, free[0])
    pairs = list(zip(unplaced[::2], unplaced[1::2], strict=True))
    for pair in () if allow_rematch else pairs:
        check_no_rematch(progress.fixtures, *pair)
    draw = draw._replace(
        matches=(*draw.matches, *(((first,), (second,)) for first, second in pairs)),
        resting=tuple(entrant for entrant in draw.resting if entrant not in unplaced),
    )
    facts = _with(facts, new).with_newest_draw(draw)
    # A larger first round would otherwise raise the default number of rounds.
    if Progress(facts).options["rounds"] != (rounds := progress.options["rounds"]):
        facts = facts._replace(options=facts.options | {"rounds": rounds})
    return facts


def _new_and_returning(
    progress: Progress, entrants: Sequence[Entrant]
) -> tuple[list[Entrant], list[Entrant]]:
    """Sort the entrants into new and returning, refusing any that are in already or too many."""
    facts = progress.facts
    known, active = set(facts.entrants), set(facts.active)
    for entrant in entrants:
        if entrant in active:
            raise errors.AlreadyEntered(entrant)
        active.add(entrant)
    if new := [entrant for entrant in entrants if entrant not in known]:
        options = progress.options if progress.started else facts.options
        check_size(Progress(_with(facts, new)._replace(options=options)))
    return new, [entrant for entrant in entrants if entrant in known]


def _with(facts: Facts, new: Sequence[Entrant]) -> Facts:
    return facts._replace(entrants=(*facts.entrants, *new))


def _in_leagues(progress: Progress, new: Sequence[Entrant]) -> Facts:
    """Put each in the group with the fewest still playing, from the round that it has reached."""
    facts, tables = progress.facts, progress.sequence.tables
    active = set(facts.active)
    sizes = {group: len(rows) for group, rows in tables.items()}
    playing = {group: sum(row.entrant in active for row in rows) for group, rows in tables.items()}
    rounds = {f.group: f.round + 1 for f in progress.sequence.first_schedule.fixtures}
    rounds |= {fixture.group: fixture.round for fixture in progress.ready}
    late = list(facts.late_entries)
    for entrant in new:
        with_room = [group for group, size in sizes.items() if size < MOST_IN_A_LEAGUE]
        if not with_room:
            raise errors.TooManyEntrants(len(facts.entrants) + len(new), sum(sizes.values()))
        group = min(with_room, key=lambda group: (playing[group], sizes[group]))
        sizes[group] += 1
        playing[group] += 1
        late.append(LateEntry(entrant, group, rounds[group]))
    return _with(facts, new)._replace(late_entries=tuple(late))


def _in_a_bye(progress: Progress, entrant: Entrant, begun: Collection[str]) -> Facts:
    """Pair a new entrant with the lowest seed who has a bye and has not begun their next match."""
    free = list(_free_byes(progress, begun))[:_MOST_BYES_TRIED]
    if free:
        facts = _with(progress.facts, [entrant])
        first_round = Progress(facts).schedule.tree[0]
        seeded_at = [slot for pair in first_round.slots for slot in pair].index((entrant,))
        for index in free:
            swap = Swap(first_round.round.section, first_round.round.number, seeded_at, index)
            moved = facts if index == seeded_at else facts._replace(swaps=(*facts.swaps, swap))
            if not progress.displaced_by(moved, begun):
                return moved
    raise errors.NoByeToTake(entrant)


def _free_byes(progress: Progress, begun: Collection[str]) -> Iterator[int]:
    """Yield the index of each first-round bye that can be filled, from the lowest seed's up."""
    started = started_series(progress, begun)
    busy = {
        slot for each in progress.schedule.pairings if each.key in started for slot in each.slots
    }
    slots = [slot for pair in progress.schedule.tree[0].slots for slot in pair]
    byes: dict[Slot, int] = {slots[at ^ 1]: at for at, slot in enumerate(slots) if slot is BYE}
    for holder in reversed(progress.facts.active):
        if (holder,) in byes and (holder,) not in busy:
            yield byes[holder,]
