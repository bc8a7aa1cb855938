"""All that has to be stored about a tournament."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple, TypedDict

from engine.tournament.outcomes import Entrant, Outcome, Side


class Options(TypedDict, total=False):
    """What the organiser chose. A key that is left out takes the format's default."""

    rounds: int
    legs: int
    groups: int
    advance: int
    best_of: int
    third_place: bool
    table_size: int
    final: int
    tiebreaks: Sequence[str]


class RequestedBye(NamedTuple):
    entrant: Entrant
    points: Fraction


class Draw(NamedTuple):
    """One round as it was paired. Whoever it does not mention was absent.

    A draw is empty where the matches follow from seeds or standings: it then only records that
    the stage has begun.
    """

    matches: tuple[tuple[Side, ...], ...] = ()
    resting: tuple[Entrant, ...] = ()
    requested_byes: tuple[RequestedBye, ...] = ()

    @property
    def entrants(self) -> list[Entrant]:
        playing = [entrant for match in self.matches for side in match for entrant in side]
        return [*playing, *self.resting, *(bye.entrant for bye in self.requested_byes)]


class Withdrawal(NamedTuple):
    """The entrant left when `draws` draws had been made, and forfeits whatever is open.

    Once they have returned, only what they forfeited in the last of those draws stands.
    """

    entrant: Entrant
    draws: int
    returned: bool = False


class Facts(NamedTuple):
    """Order matters: entrants by seed, late ones last; draws and withdrawals as they happened.

    `hand_pairings` and `requested_byes` wait for the next draw, which absorbs them.
    """

    format: str
    options: Options
    entrants: tuple[Entrant, ...] = ()
    draws: tuple[Draw, ...] = ()
    withdrawals: tuple[Withdrawal, ...] = ()
    hand_pairings: tuple[tuple[Entrant, Entrant], ...] = ()
    requested_byes: tuple[RequestedBye, ...] = ()
    outcomes: Mapping[str, Outcome] = MappingProxyType({})

    @property
    def active(self) -> list[Entrant]:
        """Those who have not withdrawn, or have come back, by seed."""
        gone = {left.entrant for left in self.withdrawals if not left.returned}
        return [entrant for entrant in self.entrants if entrant not in gone]

    def gone_before(self, draw: int) -> set[Entrant]:
        """Those who had left for good when this draw, counted from 1, was made."""
        return {w.entrant for w in self.withdrawals if w.draws < draw and not w.returned}
