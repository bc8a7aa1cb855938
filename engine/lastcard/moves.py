"""Defines the moves that a player can make, and the events that follow from them."""

from enum import Enum, auto
from typing import NamedTuple

from engine.cards import Card, Suit


class Play(NamedTuple):
    cards: tuple[Card, ...]
    """In the order laid: the last is left on top."""
    suit: Suit | None = None
    calls: bool = False


class Draw(NamedTuple):
    """Draws one card, or all the cards that are owed."""

    then: Play | None = None
    """The card just drawn, played at once."""


class Pass(NamedTuple):
    """Declines to go again, under rules where that costs no card."""


class Leave(NamedTuple):
    """Leaves the table, in turn or out of it."""


Move = Play | Draw | Pass | Leave


class Drew(NamedTuple):
    cards: int
    forgiven: int


class Laid(NamedTuple):
    cards: tuple[Card, ...]


class Named(NamedTuple):
    suit: Suit


class Skipped(NamedTuple):
    seat: int


class SimpleEvent(Enum):
    PASSED = auto()
    TURNED_OVER = auto()
    CALLED = auto()
    CALLED_EARLY = auto()
    MISSED_CALL = auto()
    CANCELLED = auto()
    REVERSED = auto()
    LEFT = auto()


Event = Drew | Laid | Named | Skipped | SimpleEvent
