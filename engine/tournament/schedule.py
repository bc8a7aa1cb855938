"""What a format derives from the facts: who plays whom, when, and where that leads."""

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


# Dataclasses, so that a slot is a tuple only when it holds a side.
@dataclass(frozen=True, slots=True)
class WinnerOf:
    key: str


@dataclass(frozen=True, slots=True)
class LoserOf:
    key: str


@dataclass(frozen=True, slots=True)
class PlaceIn:
    """Whoever finishes in `place` in a group, or in the whole field if `group` is None."""

    group: int | None
    place: int


Waiting: TypeAlias = WinnerOf | LoserOf | PlaceIn
Slot: TypeAlias = Side | Waiting | Bye


class Section(StrEnum):
    MAIN = "main"  # a format that has only rounds
    GROUP = "group"
    WINNERS = "winners"  # also a single knockout, up to its final
    LOSERS = "losers"
    THIRD_PLACE = "third-place"
    FINAL = "final"


class Status(StrEnum):
    WAITING = "waiting"  # for a side, or for the game before it in a series
    IF_NEEDED = "if-needed"  # waiting, and may turn out spare
    EARLY = "early"  # belongs to a later round, but may be played now
    READY = "ready"
    DONE = "done"  # has a recorded outcome
    FORFEITED = "forfeited"  # has a walkover derived from a withdrawal
    SPARE = "spare"  # no longer needed


class Fixture(NamedTuple):
    """One match. `round` and `position` count from 1; losers' rounds are numbered on their own.

    The games of a series share `series`, the key of their node, which is also the first game's key.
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

    @property
    def sides(self) -> tuple[Side, ...]:
        """The sides that are known so far."""
        return tuple(slot for slot in self.slots if isinstance(slot, tuple))

    @property
    def is_open(self) -> bool:
        return self.status in (Status.READY, Status.EARLY)

    @property
    def is_early(self) -> bool:
        return self.status is Status.EARLY


class TreePairing(NamedTuple):
    """A pairing in a knockout tree, byes included, with the games that each slot has won.

    Its winner goes to position `(position + 1) // 2` of the next round, or keeps its position if
    that round is as wide. A second final that is not needed has no node.
    """

    key: str
    section: Section
    round: int
    position: int
    slots: tuple[Slot, Slot]
    wins: tuple[int, int]
    winner: Slot
    loser: Slot


class TreeRound(NamedTuple):
    """A round of nodes held as columns, since most derivations never look at them."""

    key_prefix: str
    section: Section
    round: int
    slots: Sequence[tuple[Slot, Slot]]
    wins: Sequence[tuple[int, int]]
    winners: Sequence[Slot]
    losers: Sequence[Slot]

    @property
    def nodes(self) -> list[TreePairing]:
        rows = zip(self.slots, self.wins, self.winners, self.losers, strict=True)
        return [
            TreePairing(f"{self.key_prefix}{position}", self.section, self.round, position, *row)
            for position, row in enumerate(rows, 1)
        ]


class Rest(NamedTuple):
    """A round that an entrant sits out, and what it scores."""

    round: int
    entrant: Entrant
    points: Fraction = Fraction(0)
    requested: bool = False


class Schedule(NamedTuple):
    """`exits` holds how far each knocked-out entrant got; its numbers serve only to compare."""

    fixtures: Sequence[Fixture] = ()
    tree: Sequence[TreeRound] = ()
    rests: Sequence[Rest] = ()
    exits: Mapping[Entrant, int] = MappingProxyType({})

    @property
    def nodes(self) -> list[TreePairing]:
        return [node for tree_round in self.tree for node in tree_round.nodes]
