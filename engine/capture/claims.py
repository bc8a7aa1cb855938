"""Holds what the two sides say they took, and what follows from it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.capture.budget import Budget
from engine.capture.piles import Pile, Tally, pile_of
from engine.capture.reasons import NoSuchRound
from engine.capture.rules import CLUBS, CaptureRules, Result
from engine.cards import Card


class SideClaim(NamedTuple):
    """Holds one side's entry. Whatever the entry does not mention keeps its default."""

    cards: int | None = None
    points: int | None = None
    xeris: int | None = None
    jack_xeris: int | None = None
    total: int | None = None
    listed: tuple[Card, ...] = ()
    most_cards: bool = False
    split: bool = False
    most_clubs: bool = False
    fewer_cards: bool = False
    clubs: int | None = None
    tally: Tally | None = None
    points_without_bonus: bool = False
    """Whether the entry says outright that ``points`` are only those in the cards."""


@dataclass(frozen=True)
class RoundClaim(ABC):
    """Holds both sides' entries, with the rules and what is known about the table."""

    rules: CaptureRules
    sides: tuple[SideClaim, SideClaim]
    dealer: int | None = None
    seats: int = 2

    @abstractmethod
    def judge(self, budget: Budget) -> Callable[[Result], bool]:
        """Return the test of whether real play can reach a result, with the cards claimed.

        The test raises ``Undecided`` if it cannot tell within the budget.
        """

    @abstractmethod
    def faults_of_play(self) -> Iterator[NoSuchRound]:
        """Yield the game's own reasons why no round fits, where the figures alone add up."""

    @property
    def points_include_bonus(self) -> bool:
        """Whether the two ``points`` make a whole round, and so were counted with the bonus."""
        ours, theirs = self.sides[0].points, self.sides[1].points
        if ours is None or theirs is None or any(side.points_without_bonus for side in self.sides):
            return False
        return ours + theirs == self.rules.round_points > self.rules.pack.points

    @property
    def is_lone_total(self) -> bool:
        return any(
            ours.total is not None and ours == SideClaim(total=ours.total) and theirs == SideClaim()
            for ours, theirs in (self.sides, self.sides[::-1])
        )

    def pile(self, side: int) -> Pile:
        """Return what the cards that a side lists or tallies say about its pile."""
        return pile_of(self.rules.pack, self.sides[side].listed, self.sides[side].tally)

    def held(self, side: int) -> frozenset[Card]:
        """Return the cards that a side is known to have."""
        return self.pile(side).held | self.pile(1 - side).ruled_out

    def club_counts(self) -> set[int]:
        """Return the first side's number of clubs according to each entry that gives one."""
        ours, theirs = (entry.clubs for entry in self.sides)
        return {
            count
            for count in (ours, None if theirs is None else CLUBS - theirs)
            if count is not None
        }

    def sizes(self, side: int) -> range:
        """Return the numbers of cards that a side can have, going by its own entry."""
        entry, pack, pile = self.sides[side], self.rules.pack, self.pile(side)
        fewest = max(pile.fewest, pack.half + 1 if entry.most_cards else 0)
        most = pile.fewest if pile.is_whole else pack.size
        most = min(most, pack.half - 1) if entry.fewer_cards else most
        for exact in (entry.cards, pack.half if entry.split else None):
            if exact is not None:
                fewest, most = max(fewest, exact), min(most, exact)
        return range(fewest, most + 1)

    def agreed_sizes(self, side: int) -> range:
        """Return the numbers of cards that a side can have, going by both entries."""
        ours, theirs, end = self.sizes(side), self.sizes(1 - side), self.rules.pack.size + 1
        return range(max(ours.start, end - theirs.stop), min(ours.stop, end - theirs.start))

    def size(self, side: int) -> int | None:
        """Return a side's number of cards, if the entries fix it."""
        sizes = self.agreed_sizes(side)
        return sizes[0] if len(sizes) == 1 else None

    def xeris(self, side: int) -> int:
        """Count the xeris of both kinds that a side's entry names."""
        return (self.sides[side].xeris or 0) + (self.sides[side].jack_xeris or 0)

    def card_points(self, side: int) -> int | None:
        """Return the points in a side's cards, if its own entry gives them."""
        return card_points_of(self.sides[side], self.pile(side), self.points_include_bonus)


def card_points_of(entry: SideClaim, pile: Pile, points_include_bonus: bool) -> int | None:
    """Return the points in the cards of one entry, if it gives them."""
    if entry.points is not None and not points_include_bonus:
        return entry.points
    return pile.points[0] if len(pile.points) == 1 and (entry.listed or entry.tally) else None
