"""Holds one set of rules for Diloti or Kontsina: how it is played, and what scores."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.capture.rules import CaptureRules, Pack, Result, Unlikely
from engine.cards import Card, Suit
from engine.sums.rules import PlayRules


class _Keys(NamedTuple):
    play: PlayRules
    pack: Pack
    most_cards: int
    most_clubs: int
    xeri: int
    jack_xeri: int = 0
    """No play engine knows a Jack xeri. Only the check of counts and sums allows for one."""


class SumRules(_Keys, CaptureRules):
    @property
    def unlikely(self) -> Unlikely | None:
        return None if self.has_jack_xeris else self.play.unlikely

    def result_of(self, piles: Sequence[Collection[Card]], xeris: Sequence[int]) -> Result:
        """Score both piles. A bonus counts as soon as the other side cannot catch up."""
        clubs_in_pack = self.pack.size // len(Suit)
        return tuple(
            self.side_result(len(pile), self.pack.points_in(pile), made, 0, bonus)
            for pile, made in zip(piles, xeris, strict=True)
            for clubs in [sum(card.suit is Suit.CLUBS for card in pile)]
            for bonus in [self.most_clubs if 2 * clubs > clubs_in_pack else 0]
        )
