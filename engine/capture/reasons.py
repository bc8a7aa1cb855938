"""Names the reasons why no round of a capture game fits a claim."""

from dataclasses import dataclass, field
from enum import Enum, auto

from engine.capture.piles import Ranks
from engine.cards import Card
from engine.errors import RuleError


class Reason(Enum):
    NO_XERIS = auto()
    NO_JACK_XERIS = auto()
    NO_CLUB_BONUS = auto()
    BOTH_MOST_CLUBS = auto()
    CLUBS_DISAGREE = auto()
    MORE_OF_A_RANK_THAN_PACK = auto()
    TALLY_AGAINST_ITSELF = auto()
    TALLIES_SUM = auto()
    LISTED_TWICE = auto()
    IN_BOTH_PILES = auto()
    IN_NEITHER_PILE = auto()
    MORE_CARDS_THAN_PACK = auto()
    MORE_POINTS_THAN_PACK = auto()
    COUNT_AGAINST_LIST = auto()
    POINTS_AGAINST_LIST = auto()
    COUNTS_SUM = auto()
    POINTS_SUM = auto()
    MAJORITY = auto()
    BONUS_ON_SPLIT = auto()
    TOTAL_AGAINST_ITEMS = auto()
    TOTALS_SUM = auto()
    TOO_MANY_JACK_XERIS = auto()
    TOO_MANY_XERIS = auto()
    TOO_FEW_BLANKS = auto()
    POINTS_OUT_OF_REACH = auto()
    SWEEPS_NEED_CARDS = auto()
    OTHER_DEALER = auto()
    FIGURES_DISAGREE = auto()
    NO_ORDER_OF_PLAY = auto()
    LONE_CARD = auto()


@dataclass(eq=False)
class NoSuchRound(RuleError):
    reason: Enum
    """A ``Reason``, or one that belongs to a single game."""
    side: int = 0
    figures: dict[str, int] = field(default_factory=dict)
    cards: list[Card] = field(default_factory=list)
    ranks: Ranks = ()
    """The rank, or the faces, whose count is at fault."""
    other: int | None = None
    """The second side at fault, where there are more than two."""
