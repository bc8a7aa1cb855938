"""Making a draw, arranging part of the next one by hand, and taking one back."""

from fractions import Fraction

from engine.tournament import errors
from engine.tournament.changes.guards import check_active, check_no_rematch
from engine.tournament.changes.withdrawals import without_early_leavers
from engine.tournament.checks import check_entrant_count, check_size
from engine.tournament.facts import Facts, RequestedBye
from engine.tournament.outcomes import Entrant
from engine.tournament.progress import Progress

BYE_POINTS = (Fraction(0), Fraction(1, 2), Fraction(1))


def drawn(progress: Progress, *, allow_rematch: bool) -> Facts:
    """Make the next draw."""
    if not progress.started:
        check_entrant_count(progress)
        check_size(progress)
    draws = (*progress.facts.draws, progress.sequence.draw(allow_rematch=allow_rematch))
    return without_arrangements(progress.facts)._replace(draws=draws)


def paired(progress: Progress, first: Entrant, second: Entrant, *, allow_rematch: bool) -> Facts:
    """Fix one pairing of the next round."""
    facts = progress.facts
    excused = {bye.entrant for bye in facts.requested_byes}
    for entrant in (first, second):
        _check_unpaired(progress, entrant)
        if entrant in excused or first == second:
            raise errors.AlreadyPaired(entrant)
    if not allow_rematch:
        check_no_rematch(progress.fixtures, first, second)
    return facts._replace(hand_pairings=(*facts.hand_pairings, (first, second)))


def with_requested_bye(progress: Progress, entrant: Entrant, points: Fraction) -> Facts:
    """Excuse an entrant from the next round."""
    _check_unpaired(progress, entrant)
    if points not in BYE_POINTS:
        raise errors.BadByePoints(points, BYE_POINTS)
    others = (bye for bye in progress.facts.requested_byes if bye.entrant != entrant)
    return progress.facts._replace(requested_byes=(*others, RequestedBye(entrant, points)))


def without_arrangements(facts: Facts) -> Facts:
    """Drop the pairings by hand and the requested byes that wait for the next draw."""
    return facts._replace(hand_pairings=(), requested_byes=())


def without_newest_draw(facts: Facts) -> Facts:
    """Take back the newest draw and all that rests on it. Its requested byes wait again."""
    *draws, newest = facts.draws
    active = set(facts.active)
    earlier = facts._replace(
        draws=tuple(draws),
        withdrawals=tuple(
            left._replace(draws=min(left.draws, len(draws)))
            for left in facts.withdrawals
            if not left.returned or left.draws <= len(draws)
        ),
        hand_pairings=(),
        requested_byes=tuple(bye for bye in newest.requested_byes if bye.entrant in active),
        late_entries=facts.late_entries if draws else (),
        swaps=(),
        settled_ties=tuple(tie for tie in facts.settled_ties if draws and tie.stage == 1),
    )
    return without_early_leavers(earlier)


def _check_unpaired(progress: Progress, entrant: Entrant) -> None:
    if not progress.format.paired_by_hand:
        raise errors.NotPairedByHand
    if not progress.rounds_left:
        raise errors.NoRoundsLeft
    check_active(progress.facts, entrant)
    if any(entrant in pairing for pairing in progress.facts.hand_pairings):
        raise errors.AlreadyPaired(entrant)
