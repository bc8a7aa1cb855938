"""Leaving a tournament, and coming back to it."""

from collections.abc import Collection

from engine.tournament import errors
from engine.tournament.changes.guards import check_active
from engine.tournament.facts import Facts, Withdrawal
from engine.tournament.outcomes import Entrant
from engine.tournament.progress import Progress
from engine.tournament.schedule import Section, Status


def withdrawn(progress: Progress, entrant: Entrant, *, strike: bool) -> Facts:
    """Withdraw an entrant. With `strike`, also leave their results out of the standings."""
    facts = progress.facts
    if strike and progress.started and not progress.can_strike:
        raise errors.CannotStrike
    if strike and entrant in set(facts.entrants) - set(facts.active) - facts.struck:
        return _struck(facts, entrant)
    check_active(facts, entrant)
    if progress.finished and not strike:
        raise errors.AlreadyFinished
    finals = [each for each in progress.schedule.tree if each.round.section is Section.FINAL]
    if finals and (entrant,) in finals[-1].winners:
        raise errors.AlreadyChampion(entrant)
    return without_early_leavers(
        facts._replace(
            withdrawals=(*facts.withdrawals, Withdrawal(entrant, len(facts.draws), struck=strike)),
            hand_pairings=tuple(pair for pair in facts.hand_pairings if entrant not in pair),
            requested_byes=tuple(bye for bye in facts.requested_byes if bye.entrant != entrant),
        )
    )


def reinstated(progress: Progress, entrants: Collection[Entrant]) -> Facts:
    """Cancel these entrants' withdrawals, and with them the walkovers that followed."""
    facts = progress.facts
    missed_the_last_draw = facts.gone_before(len(facts.draws)).intersection(entrants)
    if progress.format.drawn_by_round and missed_the_last_draw:
        raise errors.NoRoundsLeft
    kept = (left for left in facts.withdrawals if left.entrant not in entrants or left.returned)
    return facts._replace(withdrawals=tuple(kept))


def after_returns(progress: Progress, entrants: Collection[Entrant]) -> Facts:
    """Bring entrants back for the next draw.

    A walkover that they gave stands, unless it is in the current round and its winner has left too.
    """
    facts = progress.facts
    here, current = {*facts.active, *entrants}, len(facts.draws)
    standing = {
        (entrant, fixture.round)
        for fixture in progress.fixtures
        if fixture.status is Status.FORFEITED and fixture.outcome
        if fixture.round < current or here.issuperset(fixture.outcome.winner or ())
        for entrant in fixture.entrants
    }
    withdrawals = []
    for left in facts.withdrawals:
        if left.returned or left.entrant not in entrants:
            withdrawals.append(left)
        elif (left.entrant, left.draws) in standing:
            withdrawals.append(left._replace(returned=True, struck=False))
    return facts._replace(withdrawals=tuple(withdrawals))


def without_early_leavers(facts: Facts) -> Facts:
    """Remove those who have left if nothing is drawn, since they have no place to keep."""
    return facts if facts.draws else facts._replace(entrants=tuple(facts.active), withdrawals=())


def _struck(facts: Facts, entrant: Entrant) -> Facts:
    withdrawals = (
        left._replace(struck=True) if left.entrant == entrant and not left.returned else left
        for left in facts.withdrawals
    )
    return facts._replace(withdrawals=tuple(withdrawals))
