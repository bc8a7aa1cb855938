"""Follows the games of a best-of-N pairing in order."""

from engine.tournament.ledger import Ledger
from engine.tournament.outcomes import DoubleWalkover, Outcome, Side
from engine.tournament.schedule import BYE, Slot, Status


class Series:
    """`verdict` is the winner and the loser, once there are any; both are byes if nobody came."""

    def __init__(self, ledger: Ledger, slots: tuple[Slot, Slot], best_of: int) -> None:
        first, second = slots
        self._ledger = ledger
        self._needed = best_of // 2 + 1
        self._unplayed = 0
        self._sides = (
            (first, second) if isinstance(first, tuple) and isinstance(second, tuple) else None
        )
        self.wins = (0, 0)
        self.verdict: tuple[Slot, Slot] | None = None

    def next_game(self, key: str) -> tuple[Status, Outcome | None]:
        if self.verdict:
            return Status.SPARE, None
        if sides := self._sides:
            outcome = self._ledger.recorded(key, sides)
            if outcome and self._count(outcome, sides):
                return Status.DONE, outcome
            if not self._unplayed:
                if walkover := self._ledger.forfeit(sides):
                    self._count(walkover, sides)
                    return Status.FORFEITED, walkover
                self._unplayed = 1
                return Status.READY, None
        certain = max(self.wins) + self._unplayed < self._needed
        self._unplayed += 1
        return Status.WAITING if certain else Status.IF_NEEDED, None

    def _count(self, outcome: Outcome, sides: tuple[Side, Side]) -> bool:
        """Add a game to the score. False for a draw, which a knockout cannot use."""
        winner = outcome.winner
        verdict: tuple[Slot, Slot] | None
        if winner == sides[0]:
            self.wins = self.wins[0] + 1, self.wins[1]
            verdict = sides if self.wins[0] == self._needed else None
        elif winner == sides[1]:
            self.wins = self.wins[0], self.wins[1] + 1
            verdict = (sides[1], sides[0]) if self.wins[1] == self._needed else None
        elif isinstance(outcome, DoubleWalkover):
            verdict = BYE, BYE
        else:
            return False
        # A game whose result was taken back holds up the verdict, but not the games after it.
        if not self._unplayed:
            self.verdict = verdict
        return True
