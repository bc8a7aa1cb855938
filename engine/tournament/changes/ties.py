"""Ordering a tie by hand, after a play-off or a lot."""

from collections.abc import Collection, Iterable, Sequence

from engine.tournament import errors
from engine.tournament.changes.guards import undisturbed
from engine.tournament.facts import Facts, SettledTie
from engine.tournament.format import Shape
from engine.tournament.outcomes import Entrant
from engine.tournament.progress import Progress
from engine.tournament.schedule import Status
from engine.tournament.standings import Standing

_UNFINISHED = Status.READY, Status.WAITING


def settled(progress: Progress, order: Sequence[Entrant], begun: Collection[str]) -> Facts:
    """Put level entrants in this order, in place of any order that they were given before.

    A tie for a final place is settled if there is one, and otherwise a tie in the first stage.
    """
    facts = progress.facts
    for entrant in order:
        if entrant not in facts.entrants:
            raise errors.NotEntered(entrant)
    if not progress.started:
        raise errors.NothingDrawn
    for stage in range(progress.stage, 0, -1):
        kept = tuple(
            tie
            for tie in facts.settled_ties
            if tie.stage != stage or set(tie.order).isdisjoint(order)
        )
        if _are_tied(Progress(facts._replace(settled_ties=kept)), order, stage):
            ties = (*kept, SettledTie(stage, tuple(order)))
            return undisturbed(progress, facts._replace(settled_ties=ties), begun)
    raise errors.NotTied(tuple(order))


def _are_tied(progress: Progress, order: Sequence[Entrant], stage: int) -> bool:
    if not 2 <= len(set(order)) == len(order):
        return False
    if stage == 1 and progress.format.shape is not Shape.TREE:
        return any(_share_a_rank(rows, order) for rows in progress.sequence.tables.values())
    # Those who are still in a knockout share a rank too, but their matches will separate them.
    unfinished = (fixture for fixture in progress.fixtures if fixture.status in _UNFINISHED)
    still_in = any(not set(order).isdisjoint(fixture.entrants) for fixture in unfinished)
    return not still_in and _share_a_rank(progress.standings(), order)


def _share_a_rank(rows: Iterable[Standing], entrants: Collection[Entrant]) -> bool:
    ranks = [row.rank for row in rows if row.entrant in entrants]
    return len(ranks) == len(entrants) and len(set(ranks)) == 1
