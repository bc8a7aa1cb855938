"""Lists the ways in which a move or a deal can break the rules.

An error carries only what the position does not already say.
"""

from dataclasses import dataclass
from enum import Enum, auto

from engine.cards import Card
from engine.errors import RuleError


class Breach(Enum):
    """Names the rules that can be broken without any one card being at fault."""

    ROUND_IS_OVER = auto()
    NO_CARDS = auto()
    NO_PASSING = auto()
    NO_DRAW_FOR_NOT_GOING_AGAIN = auto()
    DRAWING_ENDS_THE_TURN = auto()
    NO_PLAY_AFTER_A_PENALTY = auto()
    ONLY_THE_DRAWN_CARD = auto()
    HAS_LEFT = auto()
    TOO_FEW_WOULD_STAY = auto()


class CardBreach(Enum):
    DOES_NOT_FOLLOW = auto()
    DOES_NOT_ANSWER_THE_DEBT = auto()
    DOES_NOT_GO_AGAIN = auto()
    COULD_BE_PLAYED = auto()
    NOT_IN_HAND = auto()
    NEEDS_A_SUIT = auto()
    NAMES_NO_SUIT = auto()


class ShapeBreach(Enum):
    UNRELATED = auto()
    GAP = auto()
    WRAPS = auto()
    TURNS_BACK = auto()
    MIXED = auto()


class Foul(RuleError):
    pass


@dataclass(eq=False)
class WrongMove(Foul):
    breach: Breach


@dataclass(eq=False)
class WrongCard(Foul):
    breach: CardBreach
    card: Card


@dataclass(eq=False)
class WrongShape(Foul):
    breach: ShapeBreach
    cards: tuple[Card, ...]
    """The neighbours that do not go together."""


@dataclass(eq=False)
class PowerCardStarts(Foul):
    card: Card


class OutOfTurn(Foul):
    pass


@dataclass(eq=False)
class WrongCount(Foul):
    """More cards were played than are held, or a hand was shown with the wrong size."""

    given: int


@dataclass(eq=False)
class CardIsElsewhere(Foul):
    seat: int
    card: Card
    discarded: bool
    holders: tuple[int, ...]
    """With no holders and none discarded, the card was simply given too often."""


@dataclass(eq=False)
class NotEnoughCards(Foul):
    needed: int
