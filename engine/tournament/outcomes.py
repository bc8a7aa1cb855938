"""How a match ended, and who was in it. A bye is not a match, so it has no outcome."""

from typing import NamedTuple, TypeAlias

Entrant: TypeAlias = int
Side: TypeAlias = tuple[Entrant, ...]


class Played(NamedTuple):
    """A match that was played.

    `places` ranks the sides. The lowest number is best, and sides with equal places are level.
    `points` (more is better) and `xeris` follow the order of `sides`, and are empty if unknown.
    At a table of many, leave out of `sides` those who did not turn up.
    """

    sides: tuple[Side, ...]
    places: tuple[int, ...]
    points: tuple[int, ...] = ()
    xeris: tuple[int, ...] = ()

    @property
    def winner(self) -> Side | None:
        """The side that came first, or None if first place is shared."""
        sides, places = self.sides, self.places
        if len(places) == 2:  # This is asked of every match in a bracket, so it has to be quick.
            return None if places[0] == places[1] else sides[places[1] < places[0]]
        best = min(places)
        return sides[places.index(best)] if places.count(best) == 1 else None


class Walkover(NamedTuple):
    """Only the winner turned up. In a series this decides one game."""

    sides: tuple[Side, ...]
    winner: Side


class DoubleWalkover(NamedTuple):
    """Nobody turned up. In a knockout both are out, whatever games or lives they had left."""

    sides: tuple[Side, ...]

    @property
    def winner(self) -> None:
        """Nobody wins a match that both sides missed."""
        return None


Outcome: TypeAlias = Played | Walkover | DoubleWalkover
