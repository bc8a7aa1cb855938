"""Reads finished matches from their cached figures, without loading their sheets."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, Self

from sqlalchemy import ColumnElement, select
from sqlmodel import Session, col

from engine.match import Ending
from scorekeeper.club.sheets.player_lookup import People
from scorekeeper.club.sheets.rules_lookup import rules_named, rules_named_or_in_file
from scorekeeper.club.sheets.summary import Merit, merit
from scorekeeper.errors import Unreadable
from scorekeeper.i18n import _
from scorekeeper.notation.spelling import fold
from scorekeeper.notices import Field, Notice
from scorekeeper.store.tables import MatchRow, RulesRow, SideRow, table_of

WAS_PLAYED = col(MatchRow.ending).in_([ending for ending in Ending if not ending.is_walkover])


class Scope(NamedTuple):
    """The rules that figures are counted in: a game with its house rules, or one rule set."""

    name: str
    ids: list[int]
    """The stored rule sets that the name stands for."""

    @classmethod
    def called(cls, session: Session, typed: str | None) -> Self:
        """Return the rules of this name, or the club's default game. Raises ``NotFound``."""
        scope = cls.stored(session, rules_named(session).family if typed is None else typed)
        if scope.ids:
            return scope
        return cls.stored(session, rules_named_or_in_file(session, scope.name).name)

    @classmethod
    def stored(cls, session: Session, name: str) -> Self:
        rows = session.execute(select(col(RulesRow.id), col(RulesRow.name), col(RulesRow.family)))
        return cls(name, [each for each, *names in rows if fold(name) in map(fold, names)])

    @property
    def condition(self) -> ColumnElement[bool]:
        return col(MatchRow.rules_id).in_(self.ids)


class SideResult(NamedTuple):
    position: int
    people: People
    """In rising order."""
    verdict: str
    margin: int

    @property
    def merit(self) -> Merit:
        return merit(self.verdict, self.margin)


class Result(NamedTuple):
    match: int
    day: date
    rules_id: int
    sides: list[SideResult]
    """Those that have a verdict."""


def results(session: Session, *wanted: ColumnElement[bool]) -> Iterator[Result]:
    """Yield the finished matches that meet the conditions, in order of date."""
    match, side = table_of(MatchRow).c, table_of(SideRow).c
    query = (
        select(match.id, match.played_on, match.rules_id)
        .add_columns(side.position, side.player_id, side.partner_id, side.verdict, side.margin)
        .where(side.match_id == match.id, side.verdict.is_not(None), *wanted)
        .order_by(match.played_on, match.id, side.position)
    )
    by_match = groupby(session.connection().execute(query), itemgetter(0, 1, 2))
    for (match_id, day, rules_id), rows in by_match:
        sides = [
            SideResult(position, _in_order(player, partner), verdict, margin)
            for _id, _day, _rules, position, player, partner, verdict, margin in rows
        ]
        yield Result(match_id, day, rules_id, sides)


def between(since: date | None, until: date | None) -> list[ColumnElement[bool]]:
    """Return the conditions that a match is in a period. Raises ``Unreadable`` if it is empty."""
    if since and until and since > until:
        raise Unreadable(
            Notice.formatted(
                _("{since} {first} is after {until} {last}."),
                since=Field("since", _("From")),
                first=since,
                until=Field("until", _("Until")),
                last=until,
            )
        )
    day = col(MatchRow.played_on)
    return [*([day >= since] if since else []), *([day <= until] if until else [])]


def played_by(player: int) -> ColumnElement[bool]:
    """Return the condition that a match has this player. It reads only that player's matches."""
    side = table_of(SideRow).alias().c
    theirs = select(side.match_id).where((side.player_id == player) | (side.partner_id == player))
    return col(MatchRow.id).in_(theirs)


def _in_order(player: int, partner: int | None) -> People:
    if partner is None:
        return (player,)
    return (player, partner) if player < partner else (partner, player)
