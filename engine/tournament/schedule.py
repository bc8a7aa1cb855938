"""What a format works out from the facts: who plays whom, when, and where that leads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum
from fractions import Fraction
from types import MappingProxyType
from typing import Final, NamedTuple, TypeAlias

from engine.tournament.outcomes import Entrant, Outcome, Side


class Bye(Enum):
    """A slot that nobody will ever fill."""

    BYE = "bye"


BYE: Final = Bye.BYE


# These are dataclasses so that a slot is a tuple only when it holds a side.
@dataclass(frozen=True, slots=True)
class WinnerOf:
    """Whoever wins the pairing with this key."""

    key: str


@dataclass(frozen=True, slots=True)
class LoserOf:
    """Whoever loses the pairing with this key."""

    key: str


@dataclass(frozen=True, slots=True)
class PlaceIn:
    """Whoever finishes in `place` in a group, or among all the entrants if `group` is None."""

    group: int | None
    place: int


Waiting: TypeAlias = WinnerOf | LoserOf | PlaceIn
Slot: TypeAlias = Side | Waiting | Bye


class Section(StrEnum):
    """The part of a tournament that a match belongs to. The values are public."""

    MAIN = "main"  # the rounds of a Swiss, a round robin, a mêlée or tables
    GROUP = "group"
    WINNERS = "winners"  # also a single knockout, up to its final
    LOSERS = "losers"
    THIRD_PLACE = "third-place"
    FINAL = "final"
    CONSOLATION = "consolation"  # every round of it, its final included


class Status(StrEnum):
    """Whether a match can be played now, and if not, why not."""

    WAITING = "waiting"  # for a side, or for the game before it in a series
    IF_NEEDED = "if-needed"  # waiting, and may turn out not to be needed
    EARLY = "early"  # belongs to a later round, but may be played now
    READY = "ready"
    DONE = "done"  # has a recorded outcome
    FORFEITED = "forfeited"  # has a walkover derived from a withdrawal
    SPARE = "spare"  # no longer needed


class Fixture(NamedTuple):
    """One match and its place in the schedule.

    `stage`, `round` and `position` count from 1. The rounds run on through the stages, but those
    of a losers' bracket are numbered on their own. `rounds_to_final` is 0 in a final, 1 in a
    semi-final and so on, and None in a round that is known only by its number.

    The games of a series share `series`, the key of their pairing, which is also the key of the
    first game.
    """

    key: str
    section: Section
    round: int
    position: int
    slots: tuple[Side | Waiting, ...]
    status: Status
    outcome: Outcome | None
    may_draw: bool
    series: str | None = None
    game: int = 1
    group: int | None = None
    stage: int = 1
    best_of: int = 1
    rounds_to_final: int | None = None

    @property
    def sides(self) -> tuple[Side, ...]:
        """The sides that are known so far."""
        return tuple(slot for slot in self.slots if isinstance(slot, tuple))

    @property
    def entrants(self) -> list[Entrant]:
        """Everyone on the sides that are known so far."""
        return [entrant for side in self.sides for entrant in side]

    @property
    def is_open(self) -> bool:
        """Whether the match can be played now."""
        return self.status in (Status.READY, Status.EARLY)

    @property
    def is_early(self) -> bool:
        """Whether the match can be played now, though its round has not come yet."""
        return self.status is Status.EARLY


class TreePairing(NamedTuple):
    """A pairing in a knockout tree, byes included, with the games that each slot has won.

    Its winner goes to position `(position + 1) // 2` of the next round, or keeps its position if
    that round is as wide. A second final that is not needed is not in the tree.
    """

    key: str
    section: Section
    round: int
    position: int
    slots: tuple[Slot, Slot]
    wins: tuple[int, int]
    winner: Slot
    loser: Slot
    stage: int
    best_of: int
    rounds_to_final: int | None


class KnockoutRound(NamedTuple):
    """What all the pairings of one knockout round have in common."""

    section: Section
    number: int
    best_of: int
    rounds_to_final: int | None = None
    stage: int = 1

    @property
    def key_prefix(self) -> str:
        """The start of its pairings' keys, such as "W2."."""
        return f"{self.section[0].upper()}{self.number}."


class TreeRound(NamedTuple):
    """The pairings of one round. They are held as columns, because they are seldom looked at."""

    round: KnockoutRound
    slots: Sequence[tuple[Slot, Slot]]
    wins: Sequence[tuple[int, int]]
    winners: Sequence[Slot]
    losers: Sequence[Slot]

    @property
    def pairings(self) -> list[TreePairing]:
        """The round's pairings from top to bottom."""
        section, number, best_of, to_final, stage = self.round
        prefix = self.round.key_prefix
        rows = zip(self.slots, self.wins, self.winners, self.losers, strict=True)
        return [
            TreePairing(f"{prefix}{at}", section, number, at, *row, stage, best_of, to_final)
            for at, row in enumerate(rows, 1)
        ]

    @property
    def entrants(self) -> list[Entrant]:
        """Everyone who is known to be in this round."""
        return [slot[0] for pair in self.slots for slot in pair if isinstance(slot, tuple)]


class Rest(NamedTuple):
    """A round that an entrant sits out, and what it scores."""

    round: int
    entrant: Entrant
    points: Fraction = Fraction(0)
    requested: bool = False
    group: int | None = None


class Schedule(NamedTuple):
    """Every match in queueing order, with the knockout trees and the rests.

    `exits` says how far each entrant got who is out of the main knockout. `consolation` says the
    same of everyone in the consolation, with infinity for those still in it. Higher is further,
    and the numbers serve only to compare.
    """

    fixtures: Sequence[Fixture] = ()
    tree: Sequence[TreeRound] = ()
    rests: Sequence[Rest] = ()
    exits: Mapping[Entrant, int] = MappingProxyType({})
    consolation: Mapping[Entrant, float] = MappingProxyType({})

    @property
    def pairings(self) -> list[TreePairing]:
        """Every pairing of the knockout trees, round by round."""
        return [pairing for tree_round in self.tree for pairing in tree_round.pairings]
