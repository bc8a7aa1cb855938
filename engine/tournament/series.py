"""Follows the games of a best-of-N pairing in order."""

from engine.tournament.outcome_lookup import OutcomeLookup
from engine.tournament.outcomes import DoubleWalkover, Outcome, Side
from engine.tournament.schedule import BYE, Slot, Status


def game_key(series: str, game: int) -> str:
    """Return the key of a game. The first game has the key of its series."""
    return series if game == 1 else f"{series}/{game}"


def wins_needed(best_of: int) -> int:
    """Return how many games win a series of this length."""
    return best_of // 2 + 1


class Series:
    """Counts the games of one pairing.

    `decision` holds the winner and the loser once they are known. Both are byes if nobody came.
    """

    def __init__(
        self, lookup: OutcomeLookup, slots: tuple[Slot, Slot], best_of: int, draw: int
    ) -> None:
        first, second = slots
        self._lookup = lookup
        self._draw = draw
        self._needed = wins_needed(best_of)
        self._unplayed = 0
        self._sides = (
            (first, second) if isinstance(first, tuple) and isinstance(second, tuple) else None
        )
        self.wins = (0, 0)
        self.decision: tuple[Slot, Slot] | None = None

    def next_game(self, key: str) -> tuple[Status, Outcome | None]:
        """Count the next game of the series, and return its status and its outcome."""
        if self.decision:
            return Status.SPARE, None
        if sides := self._sides:
            outcome = self._lookup.recorded(key, sides)
            if outcome and self._count(outcome, sides):
                return Status.DONE, outcome
            if not self._unplayed:
                if walkover := self._lookup.forfeit(sides, self._draw):
                    self._count(walkover, sides)
                    return Status.FORFEITED, walkover
                self._unplayed = 1
                return Status.READY, None
        certain = max(self.wins) + self._unplayed < self._needed
        self._unplayed += 1
        return Status.WAITING if certain else Status.IF_NEEDED, None

    def _count(self, outcome: Outcome, sides: tuple[Side, Side]) -> bool:
        """Add a game to the score. Return False if it was level, which a knockout cannot use."""
        winner = outcome.winner
        decision: tuple[Slot, Slot] | None
        if winner == sides[0]:
            self.wins = self.wins[0] + 1, self.wins[1]
            decision = sides if self.wins[0] == self._needed else None
        elif winner == sides[1]:
            self.wins = self.wins[0], self.wins[1] + 1
            decision = (sides[1], sides[0]) if self.wins[1] == self._needed else None
        elif isinstance(outcome, DoubleWalkover):
            decision = BYE, BYE
        else:
            return False
        # A game whose result was taken back holds up the decision, but not the games after it.
        if not self._unplayed:
            self.decision = decision
        return True
