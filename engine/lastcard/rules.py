"""Holds the Last Card rules that a table has agreed on."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from engine.cards import PACK, Card, Rank, Suit

FEWEST_PLAYERS = 2
MOST_PLAYERS_BY_PACKS = {1: 7, 2: 12}
MISSED_CALL_CARDS = 2


class Effect(StrEnum):
    NONE = "none"
    WILD = "wild"
    DRAW = "draw"
    CANCEL = "cancel"
    AGAIN = "again"
    COVER = "cover"
    SKIP = "skip"
    REVERSE = "reverse"


class Power(NamedTuple):
    effect: Effect
    cards: int = 0
    """What a ``DRAW`` card costs, or which ``DRAW`` cards a ``CANCEL`` card answers."""


class HouseRules(NamedTuple):
    redraw_starter: bool = False
    must_play: bool = False
    play_after_draw: bool = False
    four_no_pickup: bool = False
    kings_cumulative: bool = False
    chain: bool = False


class Rules(NamedTuple):
    powers: Mapping[Card, Power]
    points: Mapping[Card, int]
    """Every card is worth something, so a hand worth nothing is an empty one."""
    packs: int
    hand_size: int
    house: HouseRules

    @property
    def cards(self) -> tuple[Card, ...]:
        return PACK * self.packs

    @property
    def most_players(self) -> int:
        hands_beside_the_starter = (len(self.cards) - 1) // self.hand_size
        return min(MOST_PLAYERS_BY_PACKS[self.packs], hands_beside_the_starter)

    def effect(self, card: Card) -> Effect:
        return self.powers[card].effect

    def may_start(self, card: Card) -> bool:
        return not self.house.redraw_starter or self.effect(card) is Effect.NONE

    def suits_score(self, rank: Rank) -> bool:
        """Tell whether the cards of a rank differ in their points."""
        return len({self.points[Card(rank, suit)] for suit in Suit}) > 1

    def worth(self, cards: Iterable[Card]) -> int:
        return sum(self.points[card] for card in cards)
