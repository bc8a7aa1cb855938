"""Describes the table, a move, and the ways in which a move can break the rules."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.cards import Card, Rank
from engine.errors import RuleError

HIGHEST_VALUE = 10


def is_face(card: Card) -> bool:
    return card.rank > Rank.TEN


class Declaration(NamedTuple):
    cards: tuple[Card, ...]
    value: int
    owner: int
    """The seat that last made it, raised it or added to it."""
    is_group: bool


class Move(NamedTuple):
    """Plays one card. It is laid if it touches nothing, and captures unless it declares."""

    card: Card
    touched: tuple[Card, ...] = ()
    declares: int | None = None

    @property
    def captures(self) -> bool:
        return bool(self.touched) and self.declares is None


class Table(NamedTuple):
    loose: tuple[Card, ...] = ()
    declarations: tuple[Declaration, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.loose + tuple(card for each in self.declarations for card in each.cards)

    def owned_by(self, seat: int) -> list[Declaration]:
        return [each for each in self.declarations if each.owner == seat]

    def divided(self, cards: Collection[Card]) -> tuple["Table", "Table"]:
        """Return what these cards touch and what they leave. A declaration goes whole."""
        loose: tuple[list[Card], list[Card]] = [], []
        declared: tuple[list[Declaration], list[Declaration]] = [], []
        for card in self.loose:
            loose[card not in cards].append(card)
        for each in self.declarations:
            declared[all(card not in cards for card in each.cards)].append(each)
        touched, rest = (Table(tuple(loose[at]), tuple(declared[at])) for at in (0, 1))
        return touched, rest


class Foul(Enum):
    ALREADY_OUT = auto()
    ROUND_OVER = auto()
    LIKE_FACES = auto()
    NAMED_TWICE = auto()
    NOT_ON_TABLE = auto()
    PART_OF_DECLARATION = auto()
    FACE_MUST_CAPTURE = auto()
    FACE_TAKES_ONE = auto()
    FACE_TAKES_THREE = auto()
    FACE_IN_SUM = auto()
    WRONG_SUM = auto()
    SEVERAL_PARTS = auto()
    OTHER_VALUE = auto()
    MUST_CAPTURE = auto()
    PART_LEFT = auto()
    NO_DECLARATIONS = auto()
    FACE_IN_DECLARATION = auto()
    VALUE_TOO_HIGH = auto()
    WRONG_DECLARED_SUM = auto()
    GROUP_RAISED = auto()
    OWN_RAISED = auto()
    WRONG_RAISE = auto()
    OWNER_LAYS = auto()
    OWNER_DECLARES = auto()
    CARD_NOT_HELD = auto()
    CARD_NOT_KEPT = auto()


@dataclass(eq=False)
class IllegalMove(RuleError):
    foul: Foul
    card: Card
    cards: tuple[Card, ...] = ()
    """The other cards that the rule is about."""
    value: int = 0
    """The value of the declaration that the rule is about."""
    turn: int | None = None
    """The index of the move at fault, if a later move has only now revealed it."""
