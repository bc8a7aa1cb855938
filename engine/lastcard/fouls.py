"""The ways a move or a deal can break the rules. The position it was tried in says the rest."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.cards import Card
from engine.errors import RuleError


class Breach(Enum):
    """The rules that are broken without any card being to blame."""

    ROUND_IS_OVER = auto()
    NO_CARDS = auto()
    NO_PASSING = auto()
    NO_DRAW_FOR_NOT_GOING_AGAIN = auto()
    DRAWING_ENDS_THE_TURN = auto()
    NO_PLAY_AFTER_A_PENALTY = auto()
    ONLY_THE_DRAWN_CARD = auto()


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
    """More cards played than are held, or a hand shown at another size than it has."""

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
