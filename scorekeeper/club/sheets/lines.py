"""The kinds of line that a score sheet holds. Sides are numbered by their place in the match.

A line is stored as its kind and a JSON body. The body's keys are part of the stored format and of
the export, so they never change.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from engine import match as engine
from scorekeeper.club.records.matches import Kind
from scorekeeper.games.interface import Claim, Facts, Game, PastRound

Body = dict[str, Any]


@dataclass(frozen=True)
class Line(ABC):
    kind: ClassVar[Kind]

    @abstractmethod
    def for_engine(self) -> engine.Line: ...

    @cached_property
    def body(self) -> Body:
        return asdict(self)

    @classmethod
    def from_body(cls, body: Body) -> Self:
        return cls(**body)


class RoundPart(NamedTuple):
    """What one side typed for a round, if anything, and what it scored."""

    side: int
    entry: str | None
    total: int
    facts: Facts
    xeris: int


@dataclass(frozen=True)
class RoundLine(Line):
    kind = Kind.ROUND

    parts: tuple[RoundPart, ...]
    dealer: int | None
    unchecked: bool

    @property
    def totals(self) -> dict[int, int]:
        return {part.side: part.total for part in self.parts}

    def for_engine(self) -> engine.Round:
        return engine.Round(self.totals)

    def for_game(self) -> PastRound:
        return PastRound({part.side: part.facts for part in self.parts}, self.dealer)

    @cached_property
    def body(self) -> Body:
        sides = [part._asdict() for part in self.parts]
        return {"sides": sides, "dealer": self.dealer, "unchecked": self.unchecked}

    @classmethod
    def from_body(cls, body: Body) -> Self:
        parts = tuple(RoundPart(**part) for part in body["sides"])
        return cls(parts, body["dealer"], body["unchecked"])


@dataclass(frozen=True)
class AdjustmentLine(Line):
    kind = Kind.ADJUSTMENT

    side: int
    points: int
    note: str | None = None

    def for_engine(self) -> engine.Adjustment:
        return engine.Adjustment(self.side, self.points)


@dataclass(frozen=True)
class JoinLine(Line):
    kind = Kind.JOIN

    side: int
    newcomer: bool
    """False for someone who left earlier and is coming back."""

    def for_engine(self) -> engine.Join:
        return engine.Join(self.side)


@dataclass(frozen=True)
class LeaveLine(Line):
    kind = Kind.LEAVE

    side: int

    def for_engine(self) -> engine.Leave:
        return engine.Leave(self.side)


@dataclass(frozen=True)
class TermsLine(Line):
    """From here on the match has another target or another number of rounds."""

    kind = Kind.TERMS

    target: int | None
    max_rounds: int | None

    def for_engine(self) -> engine.NewTerms:
        return engine.NewTerms(self.target, self.max_rounds)


@dataclass(frozen=True)
class ResultLine(Line):
    """The match ends on these totals, whatever its rounds add up to."""

    kind = Kind.RESULT

    totals: Mapping[int, int]
    stopped: bool = False
    unchecked: bool = False

    def for_engine(self) -> engine.FinalScore:
        return engine.FinalScore(dict(self.totals), self.stopped or self.unchecked)

    @cached_property
    def body(self) -> Body:
        sides = [{"side": side, "total": total} for side, total in sorted(self.totals.items())]
        return {"sides": sides, "stopped": self.stopped, "unchecked": self.unchecked}

    @classmethod
    def from_body(cls, body: Body) -> Self:
        totals = {part["side"]: part["total"] for part in body["sides"]}
        return cls(totals, body["stopped"], body["unchecked"])


@dataclass(frozen=True)
class StopLine(Line):
    """Time is up, and the match ends on its running totals."""

    kind = Kind.STOP

    def for_engine(self) -> engine.Stop:
        return engine.Stop()


@dataclass(frozen=True)
class WalkoverLine(Line):
    kind = Kind.WALKOVER

    absent: list[int]
    """In rising order."""
    withdrawn: bool = False
    """Whether it follows from a withdrawal. The tournament adds and removes such lines itself."""

    def for_engine(self) -> engine.Walkover:
        return engine.Walkover(frozenset(self.absent), self.withdrawn)


@dataclass(frozen=True)
class WinnerLine(Line):
    """The match ends with a winner and no final score."""

    kind = Kind.WINNER

    side: int

    def for_engine(self) -> engine.Winner:
        return engine.Winner(self.side)


_BY_KIND = {each.kind: each for each in Line.__subclasses__()}


def read_line(kind: str, body: Body) -> Line:
    return _BY_KIND[Kind(kind)].from_body(body)


def is_forfeit(line: Line) -> bool:
    """Tell whether a line is a walkover that follows from a withdrawal."""
    return isinstance(line, WalkoverLine) and line.withdrawn


def checked_round(
    game: Game,
    names: Mapping[int, str],
    texts: Mapping[int, str],
    dealer: int | None,
    unchecked: bool = False,
) -> tuple[RoundLine, Sequence[str]]:
    """Have the game check and score a round among these sides. Return its line and warnings."""
    seats = {side: seat for seat, side in enumerate(names)}
    claim = Claim(
        list(names.values()),
        {seats[side]: text for side, text in texts.items()},
        None if dealer is None else seats[dealer],
    )
    scored = game.score(claim, unchecked=unchecked)
    parts = tuple(
        RoundPart(side, texts.get(side), score.total, dict(score.facts), score.xeris)
        for side, score in zip(names, scored.sides, strict=True)
    )
    return RoundLine(parts, dealer, unchecked), scored.warnings
