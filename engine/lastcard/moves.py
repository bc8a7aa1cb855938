"""What a player can do, and what can come of it."""

from enum import Enum, auto
from typing import NamedTuple

from engine.cards import Card, Suit


class Play(NamedTuple):
    cards: tuple[Card, ...]
    """In the order laid: the last is left on top."""
    suit: Suit | None = None
    calls: bool = False


class Draw(NamedTuple):
    """One card, or the whole debt."""

    then: Play | None = None
    """The card just drawn, played at once."""


class Pass(NamedTuple):
    """Not going again, where that costs no card."""


Move = Play | Draw | Pass


class Drew(NamedTuple):
    cards: int
    forgiven: int


class Laid(NamedTuple):
    cards: tuple[Card, ...]


class Named(NamedTuple):
    suit: Suit


class Skipped(NamedTuple):
    seat: int


class Happened(Enum):
    PASSED = auto()
    TURNED_OVER = auto()
    CALLED = auto()
    CALLED_EARLY = auto()
    MISSED_CALL = auto()
    CANCELLED = auto()
    REVERSED = auto()


Event = Drew | Laid | Named | Skipped | Happened
