"""Compares the sides of finished matches with one another."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import date

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from engine.match import Verdict
from scorekeeper.club.records.matches import Kind
from scorekeeper.club.records.players import Rival, Versus
from scorekeeper.club.sheets import player_lookup
from scorekeeper.club.sheets.lines import JoinLine, LeaveLine
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.results import Result, Scope, SideResult, between, played_by, results
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.errors import Conflict
from scorekeeper.i18n import _
from scorekeeper.notation.names import side_name
from scorekeeper.store.batches import batches
from scorekeeper.store.tables import LineRow, PlayerRow, RulesRow

_LATEST_MATCHES = 10

Meeting = tuple[Result, SideResult, list[SideResult]]
"""A match, someone's own side in it, and the sides that they met there."""


def versus_of(
    session: Session, typed: Sequence[str], scope: Scope, since: date | None, until: date | None
) -> Versus:
    first, second = rivals = [_players_of(session, side) for side in typed]
    ours, theirs = ({player.id for player in side} for side in rivals)
    for player in first:
        if player.id in theirs:
            raise Conflict(_("{name} cannot be on both sides.").format(name=player.name))
    wanted = [*map(played_by, theirs), *between(since, until)]
    met = [
        (result, verdict_against(own, other))
        for result, own, others in meetings(session, ours, *wanted)
        for other in others
        if theirs.issubset(other.people)
    ]
    counted = [(result.match, verdict) for result, verdict in met if result.rules_id in scope.ids]
    verdicts = Counter(verdict for _match, verdict in counted)
    elsewhere = {result.rules_id for result, _verdict in met}.difference(scope.ids)
    games = session.exec(select(RulesRow.family).where(col(RulesRow.id).in_(elsewhere)))
    latest = [match for match, _verdict in reversed(counted[-_LATEST_MATCHES:])]
    return Versus(
        scope.name,
        (_rival(first, verdicts[Verdict.WON]), _rival(second, verdicts[Verdict.LOST])),
        played=len(counted),
        drawn=verdicts[Verdict.DRAWN],
        matches=tuple(map(snapshot, load_sheets(session, latest))),
        others=tuple(sorted(set(games))),
    )


def meetings(
    session: Session, players: Collection[int], *wanted: ColumnElement[bool]
) -> Iterator[Meeting]:
    """Yield the finished matches in which these players were on one side, in order of date."""
    found, ours = list(results(session, *map(played_by, players), *wanted)), set(players)
    crowded = [result.match for result in found if len(result.sides) > 2]
    with_joins = {sheet.id: sheet for sheet in _sheets_with_joins(session, crowded)}
    for result in found:
        for own in result.sides:
            if ours.issubset(own.people):
                others = [side for side in result.sides if side is not own]
                if sheet := with_joins.get(result.match):
                    met = _sides_met(sheet, own.position)
                    others = [side for side in others if side.position in met]
                yield result, own, others


def verdict_against(own: SideResult, other: SideResult) -> Verdict:
    """Say whether a side finished ahead of another, whoever won the match."""
    ours, theirs = own.merit, other.merit
    if ours == theirs:
        return Verdict.DRAWN
    return Verdict.WON if ours > theirs else Verdict.LOST


def _players_of(session: Session, typed: str) -> list[PlayerRow]:
    names = player_lookup.read_side(session, typed)
    return [player_lookup.player_meant(session, name) for name in names]


def _rival(players: Sequence[PlayerRow], won: int) -> Rival:
    return Rival(side_name(tuple(player.name for player in players)), won)


def _sheets_with_joins(session: Session, matches: Sequence[int]) -> Iterator[Sheet]:
    joined = select(LineRow.match_id).where(LineRow.kind == Kind.JOIN).distinct()
    for some in batches(matches):
        ids = session.exec(joined.where(col(LineRow.match_id).in_(some))).all()
        yield from load_sheets(session, ids)


def _sides_met(sheet: Sheet, own: int) -> set[int]:
    """Return the sides that were at the table while this one was."""
    present = set(sheet.opening_state().playing)
    met = set(present) if own in present else set()
    for line in sheet.lines:
        match line.content:
            case JoinLine(side):
                present.add(side)
                met |= present if own in present else set()
            case LeaveLine(side):
                present.discard(side)
    return met
