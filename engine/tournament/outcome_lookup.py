"""Looks up how a match ended: by a recorded outcome that fits it, or by a withdrawal."""

from collections import defaultdict
from math import inf

from engine.tournament.facts import Facts, Withdrawal
from engine.tournament.outcomes import Entrant, Outcome, Side, Walkover
from engine.tournament.schedule import Fixture, Section, Status


class OutcomeLookup:
    """Finds the outcome of each match while a schedule is being worked out."""

    def __init__(self, facts: Facts) -> None:
        self.outcomes = facts.outcomes
        self._departures: dict[Entrant, list[tuple[int, Withdrawal]]] = defaultdict(list)
        for order, left in enumerate(facts.withdrawals):
            self._departures[left.entrant].append((order, left))

    def recorded(self, key: str, sides: tuple[Side, ...]) -> Outcome | None:
        """Return the outcome stored under this key, if it is between these sides."""
        outcome = self.outcomes.get(key)
        if outcome and (outcome.sides == sides or sorted(outcome.sides) == sorted(sides)):
            return outcome
        return None

    def forfeit(self, sides: tuple[Side, ...], draw: int = 1) -> Walkover | None:
        """Return the walkover that follows from withdrawals, if at most one side is left.

        When all have gone, it goes to the last to leave, who had won it by then. A later
        withdrawal therefore never changes what an earlier one decided.
        """
        if not self._departures:
            return None
        departures = [self._departure(side, draw) for side in sides]
        if departures.count(inf) > 1:
            return None
        return Walkover(sides, sides[departures.index(max(departures))])

    def fixture(
        self,
        key: str,
        section: Section,
        number: int,
        position: int,
        sides: tuple[Side, ...],
        *,
        draw: int = 1,
        group: int | None = None,
    ) -> Fixture:
        """Return a match that may end level. A table of many plays on with those who are left."""
        outcome = self.recorded(key, sides) or self._short_handed(key, sides)
        if outcome:
            status, sides = Status.DONE, tuple(side for side in sides if side in outcome.sides)
        elif outcome := self.forfeit(sides, draw):
            status = Status.FORFEITED
        else:
            status = Status.READY
            sides = tuple(side for side in sides if self._departure(side, draw) == inf)
        return Fixture(key, section, number, position, sides, status, outcome, True, group=group)

    def _short_handed(self, key: str, sides: tuple[Side, ...]) -> Outcome | None:
        """Return the stored outcome if it is between only some of these sides."""
        outcome = self.outcomes.get(key)
        present = set(outcome.sides if outcome else ())
        return outcome if len(present) > 1 and present < set(sides) else None

    def _departure(self, side: Side, draw: int) -> float:
        """Return the side's place in the order of withdrawals, or infinity if it is still here."""
        earliest = inf
        for entrant in side:
            for order, left in self._departures.get(entrant, ()):
                if not left.returned or draw == left.draws:
                    earliest = min(earliest, order)
        return earliest
