"""A match and its score sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from engine.match import Ending, Terms, Verdict
from scorekeeper.club.records.notices import Notices
from scorekeeper.club.records.round_names import round_name
from scorekeeper.games.interface import Facts, Game, Proof


class Status(StrEnum):
    """Where a match stands. Only a tournament's match is ever waiting."""

    WAITING = "waiting"
    READY = "ready"
    PLAYING = "playing"
    FINISHED = "finished"
    VOID = "void"


OPEN = (Status.READY, Status.PLAYING)


class Kind(StrEnum):
    """What a line of a score sheet records."""

    ROUND = "round"
    ADJUSTMENT = "adjustment"
    JOIN = "join"
    LEAVE = "leave"
    TERMS = "terms"
    RESULT = "result"
    STOP = "stop"
    WALKOVER = "walkover"
    WINNER = "winner"


@dataclass(frozen=True)
class Score:
    """One side's part in a line. ``running`` is its match total after that line."""

    name: str | None
    total: int | None
    running: int | None = None
    facts: Facts = field(default_factory=dict)
    entry: str | None = None


@dataclass(frozen=True)
class SheetLine:
    """One line of a score sheet. Only a round has a ``number``."""

    kind: Kind
    scores: tuple[Score, ...]
    number: int | None = None
    dealer: str | None = None
    unchecked: bool = False
    note: str | None = None


@dataclass(frozen=True)
class Side:
    """A player or a partnership in a match. ``playing`` is false once they have left."""

    name: str
    total: int
    playing: bool = True
    verdict: Verdict | None = None
    team: str | None = None

    @property
    def label(self) -> str:
        """What the side is called: its team's name, or else its players'."""
        return self.team or self.name


class Placing(NamedTuple):
    """Where a match stands in its tournament."""

    tournament: str
    section: str | None
    round: int | None
    table: int | None


@dataclass(frozen=True)
class Match:
    """A match as it stood when a use case returned it."""

    id: int
    rules: str
    date: date
    terms: Terms
    status: Status
    ending: Ending | None
    sides: tuple[Side, ...]
    lines: tuple[SheetLine, ...]
    dealer: str | None
    """Who deals the coming round, where that is known; ``starter`` plays first in it."""
    starter: str | None
    placing: Placing | None
    game: Game = field(repr=False, compare=False)
    notices: Notices = field(default=Notices(), compare=False)
    dealing_player: str | None = None
    """The person who deals the coming round. In a partnership it is one of the two."""
    tonight: Mapping[str, int] = field(default_factory=dict, compare=False)
    """Each side's wins this evening, once they have finished more than one match together."""
    stage: int | None = None
    """The stage of its tournament, from 1."""
    rounds_to_final: int | None = None
    """In a knockout, 0 for the final, 1 for a semi-final, and so on."""
    minutes: int | None = None
    deadline: datetime | None = None
    """When its clock runs out, while it is open and has one. The clock never ends a match."""

    @property
    def round_name(self) -> str | None:
        """What its tournament's round is called, such as ``semi-final`` or ``round 2``."""
        place = self.placing
        return round_name(place.section, place.round, self.rounds_to_final) if place else None

    @property
    def rounds(self) -> tuple[SheetLine, ...]:
        """The lines that are rounds."""
        return tuple(line for line in self.lines if line.kind is Kind.ROUND)

    @property
    def winner(self) -> str | None:
        """The name of the winning side, or ``None`` while the match is open and after a draw."""
        return next((side.name for side in self.sides if side.verdict is Verdict.WON), None)

    def label(self, name: str | None) -> str:
        """Return what the side with this name is called: its team's name, if it has one."""
        return self.team_of(name) or name or ""

    def team_of(self, name: str | None) -> str | None:
        """Return the team name of the side with this name, if it has one."""
        return next((side.team for side in self.sides if side.name == name), None)

    @property
    def has_only_winner(self) -> bool:
        """Whether the match ended without a final score, so that its totals are not one."""
        return self.ending is Ending.WINNER

    @property
    def is_open(self) -> bool:
        """Whether the match can take another round."""
        return self.status in OPEN

    def chances(self) -> dict[str, float]:
        """Estimate each side's chance of winning. It is empty where the game cannot tell."""
        from engine.chances import chances

        sides = [side for side in self.sides if side.playing]
        samples = self.game.sample_rounds(len(sides)) if self.status is Status.PLAYING else ()
        totals = [side.total for side in sides]
        shares = chances(totals, len(self.rounds), self.terms, samples) if samples else None
        return dict(zip((side.name for side in sides), shares, strict=True)) if shares else {}


@dataclass(frozen=True)
class CheckedRound:
    """A round scored without a match. A side that nobody named has no name."""

    scores: tuple[Score, ...]
    proof: Proof | None
    game: Game = field(repr=False, compare=False)
    notices: Notices = field(default=Notices(), compare=False)
