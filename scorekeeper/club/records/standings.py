"""The club table and the club's records."""

import datetime
from dataclasses import dataclass
from typing import Literal, NamedTuple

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
    xeri_rounds: int = 0
    """The rounds whose entries tell how many xeris they made."""
    average_place: float | None = None
    rounds_won: int | None = None
    """In the Last Card matches that counted rounds, if there were any."""
    penalty_points: int | None = None
    """In the Last Card matches that counted points, if there were any."""

    @property
    def xeris_known(self) -> bool:
        """Whether any of their rounds was entered with its xeris."""
        return self.xeri_rounds > 0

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


class Feat(NamedTuple):
    """One entry in a list of the club's records."""

    name: str
    value: int
    date: datetime.date
    match: int
    """For a run, its last match."""
    round: int | None
    """The round with the xeris, or the one after which the winner was furthest behind."""


class TitleHolder(NamedTuple):
    """A player, and the tournaments that they won alone or with a partner, oldest first."""

    name: str
    tournaments: tuple[str, ...]


@dataclass(frozen=True)
class ClubRecords:
    """The club's records in one game. Each list has the best first, and only personal bests."""

    rules: str
    most_xeris: tuple[Feat, ...]
    comebacks: tuple[Feat, ...]
    """The value is how far behind the leader the winner had been."""
    longest_runs: tuple[Feat, ...]
    titles: tuple[TitleHolder, ...]
    others: tuple[str, ...]
    """The other games that the club has finished matches in."""
