"""Everything that has to be stored about a tournament."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Literal, NamedTuple, TypedDict

from engine.tournament.outcomes import Entrant, Outcome, Side
from engine.tournament.schedule import Section


class Options(TypedDict, total=False):
    """What the organiser chose. A key that is left out takes the format's default."""

    rounds: int
    legs: int
    groups: int
    advance: int
    cut: int
    consolation: bool
    best_of: int
    final_best_of: int
    third_place: bool
    table_size: int
    final: int
    rank_by: Literal["score", "points"]
    pairing: Literal["halves", "ladder"]
    tiebreaks: Sequence[str]


class RequestedBye(NamedTuple):
    """An entrant's request to miss a Swiss round, and what that round scores for them."""

    entrant: Entrant
    points: Fraction


class Draw(NamedTuple):
    """One round as it was paired. Anyone whom it does not mention was absent.

    A draw has no matches where they follow from the seeds or the standings. It then records only
    that the stage has begun, and which `absentees` were passed over for missing every match.
    """

    matches: tuple[tuple[Side, ...], ...] = ()
    resting: tuple[Entrant, ...] = ()
    requested_byes: tuple[RequestedBye, ...] = ()
    absentees: tuple[Entrant, ...] = ()

    @property
    def entrants(self) -> list[Entrant]:
        """Everyone who plays or rests in this round."""
        playing = [entrant for match in self.matches for side in match for entrant in side]
        return [*playing, *self.resting, *(bye.entrant for bye in self.requested_byes)]


class Withdrawal(NamedTuple):
    """The entrant left when `draws` draws had been made, and forfeits every open match.

    Once they have `returned`, only what they forfeited in the last of those draws stands. If they
    are `struck`, their results are left out of the standings.
    """

    entrant: Entrant
    draws: int
    returned: bool = False
    struck: bool = False


class LateEntry(NamedTuple):
    """An entrant who joined a round robin or a group after the draw, and plays from `round` on."""

    entrant: Entrant
    group: int | None
    round: int


class Swap(NamedTuple):
    """Two slots of a knockout round that changed places. Slots count from 0 at the top."""

    section: Section
    round: int
    first: int
    second: int


class SettledTie(NamedTuple):
    """The order, best first, that the organiser gave to entrants who were level after a stage."""

    stage: int
    order: tuple[Entrant, ...]


class Facts(NamedTuple):
    """A tournament's settings and all that has happened in it.

    The entrants are in the order of their seeds, with late ones last. Everything else is in the
    order in which it happened. `hand_pairings` and `requested_byes` wait for the next draw, and
    then become part of it.
    """

    format: str
    options: Options
    entrants: tuple[Entrant, ...] = ()
    draws: tuple[Draw, ...] = ()
    withdrawals: tuple[Withdrawal, ...] = ()
    hand_pairings: tuple[tuple[Entrant, Entrant], ...] = ()
    requested_byes: tuple[RequestedBye, ...] = ()
    outcomes: Mapping[str, Outcome] = MappingProxyType({})
    late_entries: tuple[LateEntry, ...] = ()
    swaps: tuple[Swap, ...] = ()
    settled_ties: tuple[SettledTie, ...] = ()

    @property
    def active(self) -> list[Entrant]:
        """Those who have not withdrawn, or have come back, in the order of their seeds."""
        gone = {left.entrant for left in self.withdrawals if not left.returned}
        return [entrant for entrant in self.entrants if entrant not in gone]

    @property
    def struck(self) -> set[Entrant]:
        """Those whose results are left out of the standings."""
        return {left.entrant for left in self.withdrawals if left.struck}

    def gone_before(self, draw: int) -> set[Entrant]:
        """Return those who had left for good when this draw, counted from 1, was made."""
        return {w.entrant for w in self.withdrawals if w.draws < draw and not w.returned}

    def with_newest_draw(self, draw: Draw) -> "Facts":
        """Return the same facts with this draw in place of the newest one."""
        return self._replace(draws=(*self.draws[:-1], draw))
