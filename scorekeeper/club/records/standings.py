"""The club table."""

from dataclasses import dataclass
from typing import Literal

Order = Literal["wins", "rate", "rating"]


@dataclass(frozen=True)
class Standing:
    """One row of the club table. Those whom nothing separates share a rank."""

    rank: int
    name: str
    played: int
    won: int
    drawn: int
    lost: int
    points_for: int
    points_against: int
    xeris: int
    rating: float | None = None

    @property
    def rate(self) -> float:
        """The share of matches won, a draw counting half."""
        return (self.won + self.drawn / 2) / self.played if self.played else 0.0


@dataclass(frozen=True)
class ClubTable:
    """The club's ranking in one game."""

    rules: str
    by: Order
    rows: tuple[Standing, ...]
    others: tuple[str, ...]
    """The other games that the club has finished matches in."""
