"""The lines of a score sheet as they are stored, and what they add up to.

A body's keys are part of the stored format and of the JSON export. Sides go by their position.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from engine import match as engine
from scorekeeper.club.records.matches import Kind, Status
from scorekeeper.games.interface import Claim, Game, PastRound


class Line(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def body(self) -> dict[str, Any]: ...


class NewLine(NamedTuple):
    kind: Kind
    body: dict[str, Any]


class Figures(NamedTuple):
    """What the standings need to know of one side in one match."""

    total: int = 0
    against: int = 0
    margin: int = 0
    xeris: int = 0
    verdict: str | None = None


def round_line(
    game: Game,
    names: Mapping[int, str],
    texts: Mapping[int, str],
    dealer: int | None,
    unchecked: bool = False,
) -> tuple[NewLine, Sequence[str]]:
    """Check a round among the sides in ``names``; gives its line and any warnings."""
    seats = {side: seat for seat, side in enumerate(names)}
    claim = Claim(
        list(names.values()),
        {seats[side]: text for side, text in texts.items()},
        None if dealer is None else seats[dealer],
    )
    scored = game.score(claim, unchecked=unchecked)
    sides = [
        {"side": side, "entry": texts.get(side), **score._asdict(), "facts": dict(score.facts)}
        for side, score in zip(names, scored.sides, strict=True)
    ]
    body = {"sides": sides, "dealer": dealer, "unchecked": unchecked}
    return NewLine(Kind.ROUND, body), scored.warnings


def adjustment_line(side: int, points: int, note: str | None) -> NewLine:
    return NewLine(Kind.ADJUSTMENT, {"side": side, "points": points, "note": note})


def join_line(side: int, newcomer: bool) -> NewLine:
    return NewLine(Kind.JOIN, {"side": side, "newcomer": newcomer})


def leave_line(side: int) -> NewLine:
    return NewLine(Kind.LEAVE, {"side": side})


def terms_line(target: int | None, max_rounds: int | None) -> NewLine:
    return NewLine(Kind.TERMS, {"target": target, "max_rounds": max_rounds})


def result_line(
    totals: Mapping[int, int], stopped: bool = False, unchecked: bool = False
) -> NewLine:
    sides = [{"side": side, "total": total} for side, total in sorted(totals.items())]
    return NewLine(Kind.RESULT, {"sides": sides, "stopped": stopped, "unchecked": unchecked})


def stop_line() -> NewLine:
    return NewLine(Kind.STOP, {})


def walkover_line(absent: Iterable[int], withdrawn: bool = False) -> NewLine:
    return NewLine(Kind.WALKOVER, {"absent": sorted(set(absent)), "withdrawn": withdrawn})


def for_engine(line: Line) -> engine.Line:
    body = line.body
    match Kind(line.kind):
        case Kind.ROUND:
            return engine.Round(_totals(body))
        case Kind.ADJUSTMENT:
            return engine.Adjustment(body["side"], body["points"])
        case Kind.JOIN:
            return engine.Join(body["side"])
        case Kind.LEAVE:
            return engine.Leave(body["side"])
        case Kind.TERMS:
            return engine.NewTerms(body["target"], body["max_rounds"])
        case Kind.RESULT:
            return engine.FinalScore(_totals(body), body["stopped"] or body["unchecked"])
        case Kind.STOP:
            return engine.Stop()
        case Kind.WALKOVER:
            return engine.Walkover(frozenset(body["absent"]), body["withdrawn"])


def _totals(body: Mapping[str, Any]) -> dict[int, int]:
    return {part["side"]: part["total"] for part in body["sides"]}


def past_round(line: Line) -> PastRound:
    return PastRound(
        {part["side"]: part["facts"] for part in line.body["sides"]}, line.body["dealer"]
    )


def status_of(race: engine.MatchState, lines: Iterable[Line]) -> Status:
    if race.outcome:
        return Status.FINISHED
    begun = any(line.kind in (Kind.ROUND, Kind.ADJUSTMENT) for line in lines)
    return Status.PLAYING if begun else Status.READY


def figures_of(race: engine.MatchState, lines: Iterable[Line], sides: int) -> list[Figures]:
    xeris = [0] * sides
    for line in lines:
        if line.kind == Kind.ROUND:
            for part in line.body["sides"]:
                xeris[part["side"]] += part["xeris"]
    everything = sum(race.totals.values())
    better = -1 if race.terms.lowest_wins else 1
    margins = {
        side: better * (total * len(race.totals) - everything)
        for side, total in race.totals.items()
    }
    figures = [Figures()] * sides
    for side, total in race.totals.items():
        # Whoever left early ranks last, however few penalties they had time to collect.
        margin = margins[side] if side in race.playing else min(margins.values()) - 1
        figures[side] = Figures(total, everything - total, margin, xeris[side], race.verdict(side))
    return figures
