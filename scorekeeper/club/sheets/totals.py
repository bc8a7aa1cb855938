"""The running totals of finished matches, which spare the standings from reading the matches."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from operator import add, neg
from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, delete, exists, func, select, tuple_
from sqlmodel import Session, col

from engine.match import Verdict
from scorekeeper.club.sheets.player_lookup import People
from scorekeeper.club.sheets.summary import Figures
from scorekeeper.store import checkpoints
from scorekeeper.store.batches import batches
from scorekeeper.store.bulk import insert_rows
from scorekeeper.store.tables import MatchRow, RulesRow, SideRow, table_of

_WON_DRAWN_LOST: dict[str | None, tuple[int, int, int]] = {
    Verdict.WON: (1, 0, 0),
    Verdict.DRAWN: (0, 1, 0),
    Verdict.LOST: (0, 0, 1),
}


class Sums(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points_for: int = 0
    points_against: int = 0
    margin: int = 0
    xeris: int = 0
    places: int = 0
    xeri_rounds: int = 0

    @classmethod
    def of(cls, figures: Figures) -> "Sums":
        total, against, margin, xeris, verdict, place, xeri_rounds = figures
        return cls(*_WON_DRAWN_LOST[verdict], total, against, margin, xeris, place, xeri_rounds)

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    def plus(self, other: Iterable[int]) -> "Sums":
        return Sums._make(map(add, self, other))


class Key(NamedTuple):
    rules_id: int
    first_id: int
    second_id: int


class TotalsUpdate:
    """Gathers changes to the stored totals, and then writes them all at once.

    Writing drops the checkpoints from the earliest ``day`` given. Without a day, it drops them all.
    """

    def __init__(self) -> None:
        self.sums: dict[Key, Sums] = {}
        self._earliest = date.max

    def add(self, rules_id: int, people: People, figures: Figures, day: date = date.min) -> None:
        if figures.verdict:
            self.note_change_on(day)
            self._change(Key(rules_id, min(people), max(people)), Sums.of(figures))

    def subtract(
        self, rules_id: int, people: People, figures: Figures, day: date = date.min
    ) -> None:
        if figures.verdict:
            self.note_change_on(day)
            self._change(Key(rules_id, min(people), max(people)), map(neg, Sums.of(figures)))

    def note_change_on(self, day: date) -> None:
        """Note that a finished match of this day has changed, even if its figures have not."""
        if day < self._earliest:
            self._earliest = day

    def write(self, session: Session) -> None:
        if self.sums or self._earliest < date.max:
            checkpoints.drop_from(session, self._earliest)
        for keys in batches(self.sums):
            table = _tallies()
            # The first condition lets SQLite use its index, which it cannot for a list of tuples.
            chosen = (
                table.c.rules_id.in_({key.rules_id for key in keys})
                & table.c.first_id.in_({key.first_id for key in keys})
                & tuple_(*table.primary_key).in_(keys)
            )
            for row in session.connection().execute(delete(table).where(chosen).returning(table)):
                self._change(Key(*row[:3]), row[3:])
            rows = [key + self.sums[key] for key in keys if self.sums[key].played]
            insert_rows(session.connection(), table, Key._fields + Sums._fields, rows)
        self.sums.clear()

    def _change(self, key: Key, change: Iterable[int]) -> None:
        self.sums[key] = self.sums[key].plus(change) if key in self.sums else Sums._make(change)


def stored_totals(
    session: Session, rules_ids: Iterable[int] | None = None, player: int | None = None
) -> dict[Key, Sums]:
    query = _tallies().select().where(*_with_player(player))
    if rules_ids is not None:
        query = query.where(_tallies().c.rules_id.in_(list(rules_ids)))
    return {Key(*row[:3]): Sums(*row[3:]) for row in session.connection().execute(query)}


def summed_totals(session: Session, *wanted: ColumnElement[bool]) -> dict[Key, Sums]:
    """Work out the same sums as the stored totals, for the matches that meet the conditions."""
    match, side = table_of(MatchRow).c, table_of(SideRow).c
    lineup = (match.rules_id, side.player_id, side.partner_id)
    figures = (side.total, side.against, side.margin, side.xeris, side.place, side.xeri_rounds)
    query = (
        select(*lineup, *(func.count().filter(side.verdict == each) for each in _WON_DRAWN_LOST))
        .add_columns(*map(func.sum, figures))
        .where(side.match_id == match.id, side.verdict.is_not(None), *wanted)
        .group_by(*lineup)
    )
    totals = defaultdict[Key, Sums](Sums)
    for rules_id, player, partner, *sums in session.connection().execute(query):
        key = Key(rules_id, *sorted((player, partner or player)))
        totals[key] = totals[key].plus(map(int, sums))  # PostgreSQL's sums are decimals.
    return dict(totals)


def other_games(
    session: Session, rules_ids: Iterable[int], player: int | None = None
) -> tuple[str, ...]:
    """Name the games with a finished match outside these rule sets, of one player or of anyone."""
    has_results = exists().where(_tallies().c.rules_id == RulesRow.id, *_with_player(player))
    others = select(col(RulesRow.family)).where(col(RulesRow.id).not_in(rules_ids), has_results)
    return tuple(sorted(set(session.scalars(others))))


def _tallies() -> Table:
    from scorekeeper.store.cache_rows import TallyRow  # Only a match that ends needs it.

    return table_of(TallyRow)


def _with_player(player: int | None) -> list[ColumnElement[bool]]:
    tally = _tallies().c
    return [] if player is None else [(tally.first_id == player) | (tally.second_id == player)]
