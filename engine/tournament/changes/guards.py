"""Checks that several kinds of change share."""

from collections.abc import Collection, Iterable

from engine.tournament import errors
from engine.tournament.facts import Facts
from engine.tournament.outcomes import Entrant
from engine.tournament.progress import Progress
from engine.tournament.schedule import Fixture


def check_active(facts: Facts, entrant: Entrant) -> None:
    """Refuse an entrant who is not entered, or who has withdrawn."""
    if entrant not in facts.entrants:
        raise errors.NotEntered(entrant)
    if entrant not in facts.active:
        raise errors.AlreadyWithdrawn(entrant)


def check_no_rematch(fixtures: Iterable[Fixture], first: Entrant, second: Entrant) -> None:
    """Refuse a pair who have been drawn against each other in one of these matches."""
    sides = {(first,), (second,)}
    if any(sides == set(fixture.slots) for fixture in fixtures):
        raise errors.Rematch(first, second)


def undisturbed(progress: Progress, facts: Facts, begun: Collection[str]) -> Facts:
    """Return the new facts, unless they would displace a match that is played or begun."""
    if displaced := progress.displaced_by(facts, begun):
        raise errors.AlreadyPlayed(displaced)
    return facts


def started_series(progress: Progress, begun: Collection[str]) -> set[str | None]:
    """Return the keys of the knockout pairings in which a game is decided or begun."""
    return {f.series for f in progress.fixtures if f.outcome or f.key in begun}
