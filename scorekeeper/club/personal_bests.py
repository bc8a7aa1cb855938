"""Follows each player's longest run of wins, most xeris in a round and greatest comeback."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from sqlalchemy import select
from sqlmodel import Session

from engine.match import Verdict
from scorekeeper.club.records.matches import Kind
from scorekeeper.club.replays import Bodies, Body, Subject
from scorekeeper.club.sheets.lines import AdjustmentLine, Line, RoundLine, read_line
from scorekeeper.club.sheets.player_lookup import People
from scorekeeper.club.sheets.results import Result, SideResult
from scorekeeper.club.sheets.rules_lookup import stored_games
from scorekeeper.store.batches import batches
from scorekeeper.store.tables import LineRow, table_of

_COMINGS_AND_GOINGS = (Kind.JOIN, Kind.LEAVE)


class Best(NamedTuple):
    """A figure, and where it was reached. For a run, that is its latest match."""

    value: int = 0
    day: str = ""
    match: int = 0
    round: int | None = None
    people: Sequence[int] = ()


class Bests(NamedTuple):
    present_run: Best = Best()
    run: Best = Best()
    xeris: Best = Best()
    comeback: Best = Best()

    @classmethod
    def from_body(cls, body: Body) -> Self:
        return cls(*(Best(*each) for each in body))

    def as_body(self) -> Body:
        return [[*best[:-1], list(best.people)] for best in self]


def _advance(session: Session, before: Mapping[People, Body], played: Sequence[Result]) -> Bodies:
    games = stored_games(session, {each.rules_id for each in played})
    lines = _lines_of(session, [each.match for each in played])
    bests: dict[int, Bests] = {}
    for result in played:
        where, its_lines = (result.day.isoformat(), result.match), lines.get(result.match, ())
        for side in result.sides:
            xeris = comeback = Best()
            if its_lines:
                most, number = _largest(_xeris_by_round(its_lines, side))
                xeris = Best(most, *where, number, side.people)
            if its_lines and side.verdict == Verdict.WON:
                lowest_wins = games[result.rules_id].terms.lowest_wins
                most, number = _largest(_deficits(its_lines, side, lowest_wins))
                comeback = Best(most, *where, number, side.people)
            for player in side.people:
                old = bests.get(player) or Bests.from_body(before.get((player,), []))
                wins = old.present_run.value + 1 if side.verdict == Verdict.WON else 0
                run = Best(wins, *where, None, (player,))
                bests[player] = Bests(run, *map(_better, old[1:], (run, xeris, comeback)))
    return {(player,): each.as_body() for player, each in bests.items()}


PERSONAL_BESTS = Subject("personal bests", _advance)


def _better(old: Best, new: Best) -> Best:
    return new if new.value > old.value else old


def _largest(by_round: Iterator[int]) -> tuple[int, int]:
    """Return the largest of the rounds' figures, and the number of the first round that has it."""
    figures = [0, *by_round]
    return max(figures), figures.index(max(figures))


def _xeris_by_round(lines: Sequence[Line], side: SideResult) -> Iterator[int]:
    for line in lines:
        if isinstance(line, RoundLine):
            yield sum(part.xeris for part in line.parts if part.side == side.position)


def _deficits(lines: Sequence[Line], side: SideResult, lowest_wins: bool) -> Iterator[int]:
    """Yield how far behind the leader a side was after each round, unless anyone came or went."""
    if any(line.kind in _COMINGS_AND_GOINGS for line in lines):
        return
    totals = Counter[int]()
    for line in lines:
        if isinstance(line, AdjustmentLine):
            totals[line.side] += line.points
        elif isinstance(line, RoundLine):
            totals.update(line.totals)
            leader = (min if lowest_wins else max)(totals.values())
            yield abs(leader - totals[side.position])


def _lines_of(session: Session, matches: Sequence[int]) -> Mapping[int, Sequence[Line]]:
    line, found = table_of(LineRow).c, defaultdict[int, list[Line]](list)
    kinds = (Kind.ROUND, Kind.ADJUSTMENT, *_COMINGS_AND_GOINGS)
    standing = (
        select(line.match_id, line.kind, line.body)
        .where(line.kind.in_(kinds), line.removed_by.is_(None))
        .order_by(line.position)
    )
    for some in batches(matches):
        for match, kind, body in session.execute(standing.where(line.match_id.in_(some))):
            found[match].append(read_line(kind, body))
    return found
