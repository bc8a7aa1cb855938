"""Works out the totals and the outcome of a match of any game from the lines of its score sheet.

Sides are numbered from 0 in the order in which they sat down.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.errors import RuleError


class Terms(NamedTuple):
    """Says what ends a match, and who wins it."""

    target: int | None = None
    max_rounds: int | None = None
    lowest_wins: bool = False
    may_draw: bool = True
    target_rise: int = 0
    """How far the target rises whenever two sides have reached it."""
    counts_rounds: bool = False
    """Whether a side's total is the number of rounds that it has won."""

    def target_at(self, totals: Iterable[int]) -> int | None:
        """Return the target that is in force when the sides have these totals.

        >>> Terms(151, target_rise=100).target_at([160, 155])
        251
        """
        if self.target is None or not self.target_rise:
            return self.target
        past = sorted(totals)[-2] - self.target
        return self.target + self.target_rise * max(0, past // self.target_rise + 1)


class Round(NamedTuple):
    scores: dict[int, int]


class Adjustment(NamedTuple):
    side: int
    points: int


class Join(NamedTuple):
    side: int


class Leave(NamedTuple):
    side: int


class NewTerms(NamedTuple):
    target: int | None
    max_rounds: int | None


class FinalScore(NamedTuple):
    totals: dict[int, int]
    stopped: bool = False


class Stop(NamedTuple):
    """Ends the match on its running totals, because time is up."""


class Walkover(NamedTuple):
    absent: frozenset[int]
    withdrawn: bool = False


class Winner(NamedTuple):
    """This side won, and the final score is not known. The running totals stay as they are."""

    side: int


Line = Round | Adjustment | Join | Leave | NewTerms | FinalScore | Stop | Walkover | Winner


class Ending(StrEnum):
    TARGET = "target"
    ROUNDS = "rounds"
    RESULT = "result"
    STOPPED = "stopped"
    WALKOVER = "walkover"
    WITHDRAWAL = "withdrawal"
    WINNER = "winner"
    """The match was played, and only its winner is known."""

    @property
    def is_walkover(self) -> bool:
        return self in (Ending.WALKOVER, Ending.WITHDRAWAL)


class Verdict(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


class Outcome(NamedTuple):
    """Says who finished in front and why the match ended.

    Nobody leads after a double walkover.
    """

    leaders: frozenset[int]
    ending: Ending

    @property
    def winner(self) -> int | None:
        return next(iter(self.leaders)) if len(self.leaders) == 1 else None


class AfterTheEnd(RuleError):
    """The line comes after the match has ended."""


@dataclass(eq=False)
class TargetNotReached(RuleError):
    highest: int
    target: int


@dataclass(eq=False)
class LevelPlaysOn(RuleError):
    total: int


class WrongSides(RuleError):
    """The line is not about those who are playing at that point."""


class TooFewSides(RuleError):
    """A side cannot leave, because only two are playing."""


class MatchState:
    """Keeps the state of a match, and moves it on one line at a time."""

    def __init__(self, terms: Terms, sides: int, lines: Iterable[Line] = ()) -> None:
        self.terms = terms
        self.totals = dict.fromkeys(range(sides), 0)
        self.playing = set(self.totals)
        self.rounds = 0
        self.outcome: Outcome | None = None
        self._scored: set[int] = set()
        for line in lines:
            self.add(line)

    def add(self, line: Line) -> None:
        """Apply the next line. Raises a ``RuleError``, and changes nothing, if it does not fit."""
        if isinstance(line, NewTerms):
            self._change_terms(line)
        elif self.outcome:
            raise AfterTheEnd
        elif not self._is_about_the_table(line):
            raise WrongSides
        else:
            self.outcome = self._apply(line) or self._outcome_by_terms()

    @property
    def terms_in_force(self) -> Terms:
        """The agreed terms, with the target as far as it has risen."""
        totals = (self.totals[side] for side in self.playing)
        return self.terms._replace(target=self.terms.target_at(totals))

    def verdict(self, side: int) -> Verdict | None:
        """Return how the match went for a side, or ``None`` if it is open or they never played."""
        if self.outcome is None or side not in self.playing | self._scored:
            return None
        if side not in self.outcome.leaders:
            return Verdict.LOST
        return Verdict.DRAWN if self.outcome.winner is None else Verdict.WON

    def _is_about_the_table(self, line: Line) -> bool:
        match line:
            case Round(scores):
                return scores.keys() == self.playing
            case Adjustment(side) | Leave(side) | Winner(side):
                return side in self.playing
            case Join(side):
                return side not in self.playing
            case FinalScore(totals):
                return self.playing <= totals.keys() <= self.totals.keys()
            case Walkover(absent):
                return absent <= self.totals.keys()
        return True

    def _apply(self, line: Line) -> Outcome | None:
        match line:
            case Round(scores):
                self.rounds += 1
                self._scored.update(scores)
                for side, points in scores.items():
                    self.totals[side] += points
            case Adjustment(side, points):
                self.totals[side] += points
            case Join(side):
                worst = max if self.terms.lowest_wins else min
                rivals = self.playing | ({side} & self.totals.keys())
                self.totals[side] = worst(self.totals[each] for each in rivals)
                self.playing.add(side)
            case Leave(side):
                if len(self.playing) <= 2:
                    raise TooFewSides
                self.playing.discard(side)
            case FinalScore() | Stop() | Walkover() | Winner():
                return self._end(line)
        return None

    def _end(self, line: FinalScore | Stop | Walkover | Winner) -> Outcome:
        match line:
            case FinalScore(totals, stopped):
                return self._end_on(totals, stopped)
            case Stop():
                return self._end_on({}, stopped=True)
            case Walkover(absent, withdrawn):
                ending = Ending.WITHDRAWAL if withdrawn else Ending.WALKOVER
                return Outcome(frozenset(self.playing - absent), ending)
            case Winner(side):
                return Outcome(frozenset([side]), Ending.WINNER)

    def _change_terms(self, line: NewTerms) -> None:
        self.terms = self.terms._replace(target=line.target, max_rounds=line.max_rounds)
        if self.outcome is None or self.outcome.ending in (Ending.TARGET, Ending.ROUNDS):
            self.outcome = self._outcome_by_terms()

    def _end_on(self, final: dict[int, int], stopped: bool) -> Outcome:
        totals = self.totals | final
        leaders = leaders_among(self.playing, totals, self.terms)
        highest = max(totals[side] for side in self.playing)
        in_force = self.terms.target_at(totals[side] for side in self.playing)
        target = None if stopped or self.terms.max_rounds else in_force
        if target is not None and highest < target:
            raise TargetNotReached(highest, target)
        if len(leaders) > 1 and (target is not None or not self.terms.may_draw):
            raise LevelPlaysOn(totals[min(leaders)])
        self.totals = totals
        self._scored.update(final)
        return Outcome(leaders, Ending.STOPPED if stopped else Ending.RESULT)

    def _outcome_by_terms(self) -> Outcome | None:
        return outcome_by_terms(self.playing, self.totals, self.rounds, self.terms)


def leaders_among(sides: Collection[int], totals: dict[int, int], terms: Terms) -> frozenset[int]:
    """Return those of the sides that have the best total."""
    best = (min if terms.lowest_wins else max)(totals[side] for side in sides)
    return frozenset(side for side in sides if totals[side] == best)


def outcome_by_terms(
    sides: Collection[int], totals: dict[int, int], rounds: int, terms: Terms
) -> Outcome | None:
    """Return the outcome if these totals end the match. Sides that share the lead play on."""
    target = terms.target_at(totals[side] for side in sides)
    on_target = target is not None and any(totals[side] >= target for side in sides)
    out_of_rounds = terms.max_rounds is not None and rounds >= terms.max_rounds
    if not (on_target or out_of_rounds):
        return None
    leaders = leaders_among(sides, totals, terms)
    if len(leaders) == 1:
        return Outcome(leaders, Ending.TARGET if on_target else Ending.ROUNDS)
    return Outcome(leaders, Ending.ROUNDS) if out_of_rounds and terms.may_draw else None
