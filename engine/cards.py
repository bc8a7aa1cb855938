"""Defines the 52 cards of the pack."""

from enum import IntEnum, StrEnum
from typing import NamedTuple


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"["CDHS".index(self)]


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def code(self) -> str:
        return {1: "A", 11: "J", 12: "Q", 13: "K"}.get(self, str(self.value))


class Card(NamedTuple):
    rank: Rank
    suit: Suit

    @property
    def code(self) -> str:
        """The card as files and JSON write it, such as ``10D``."""
        return self.rank.code + self.suit

    def __str__(self) -> str:
        """Return the card as people read it, such as ``10♦``."""
        return self.rank.code + self.suit.symbol

    def __repr__(self) -> str:
        return self.code


PACK = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
CARD_BY_CODE = {card.code: card for card in PACK}
RANK_BY_CODE = {rank.code: rank for rank in Rank}
