"""Works out what a side scores in a capture game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.cards import Card, Rank

TABLE_CARDS = 4
JACKS = 4
CLUBS = 13


class Pack:
    """Holds the cards in play and the points of each.

    Packs are compared by identity, which keeps cache keys cheap.
    """

    def __init__(self, worth: Mapping[Card, int]) -> None:
        self.worth = dict(worth)
        self.cards = frozenset(worth)
        self.scoring = frozenset(card for card in worth if worth[card])
        self.size = len(worth)
        self.half = self.size // 2
        self.points = sum(worth.values())
        by_rank: dict[Rank, list[int]] = {}
        for card in sorted(worth, key=self.worth.__getitem__):
            by_rank.setdefault(card.rank, []).append(worth[card])
        self.rank_worth = {rank: max(each, key=each.count) for rank, each in by_rank.items()}
        """What most cards of each rank are worth."""
        self.special = frozenset(
            card for card in worth if worth[card] != self.rank_worth[card.rank]
        )
        """The cards that score differently from the rest of their rank, such as the good ten."""

    def points_in(self, cards: Iterable[Card]) -> int:
        return sum(self.worth[card] for card in cards)

    def point_range(self, cards: int) -> tuple[int, int]:
        """Return the fewest and the most points that so many cards can hold."""
        worths = sorted(self.worth.values())
        return sum(worths[:cards]), sum(worths[::-1][:cards])


class SideResult(NamedTuple):
    """Holds what one side took in a round. The two bonuses are the points that they scored."""

    cards: int
    points: int
    xeris: int
    jack_xeris: int
    most_cards: int
    most_clubs: int
    total: int


Result = tuple[SideResult, ...]


class Unlikely(NamedTuple):
    xeris: int
    """So many xeris for one side, or more."""
    cards: int = 0
    """So few cards for one side, or fewer."""


class CaptureRules(ABC):
    """Scores the piles. A game's own rules say what each thing is worth."""

    @property
    @abstractmethod
    def pack(self) -> Pack: ...

    @property
    @abstractmethod
    def most_cards(self) -> int: ...

    @property
    @abstractmethod
    def xeri(self) -> int: ...

    @property
    @abstractmethod
    def jack_xeri(self) -> int: ...

    @property
    def most_clubs(self) -> int:
        return 0

    @property
    def has_xeris(self) -> bool:
        return self.xeri > 0

    @property
    def has_jack_xeris(self) -> bool:
        return self.jack_xeri > 0

    @property
    @abstractmethod
    def unlikely(self) -> Unlikely | None:
        """What simulated play almost never gives, if the game has been simulated."""

    def fewest_cards(self, xeris: int) -> int:
        """Return the size of the smallest pile that holds so many xeris of either kind."""
        return 2 * xeris

    @property
    def round_points(self) -> int:
        """The points that a round gives before xeris, unless the cards split evenly."""
        return self.pack.points + self.most_cards + self.most_clubs

    def xeri_points(self, xeris: int, jack_xeris: int) -> int:
        return xeris * self.xeri + jack_xeris * self.jack_xeri

    def majority_bonus(self, cards: int) -> int:
        return self.most_cards if cards > self.pack.half else 0

    def side_result(
        self, cards: int, points: int, xeris: int, jack_xeris: int, clubs: int = 0
    ) -> SideResult:
        bonus = self.majority_bonus(cards)
        total = points + bonus + clubs + self.xeri_points(xeris, jack_xeris)
        return SideResult(cards, points, xeris, jack_xeris, bonus, clubs, total)

    def result(self, takes: Sequence[tuple[int, int, int, int]]) -> Result:
        """Score any number of sides from the cards, points, xeris and Jack xeris of each.

        Until every card is taken, a side has most cards only if nobody can catch up with it.
        """
        sizes = sorted(take[0] for take in takes)
        to_beat = sizes[-2] + self.pack.size - sum(sizes)
        bonuses = [self.most_cards * (take[0] > to_beat) for take in takes]
        return tuple(
            SideResult(*take, bonus, 0, take[1] + bonus + self.xeri_points(*take[2:]))
            for take, bonus in zip(takes, bonuses, strict=True)
        )
