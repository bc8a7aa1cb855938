"""Writing new matches, one or a hundred thousand, without an object for each row."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import zip_longest
from typing import Any, NamedTuple

from sqlalchemy import func, insert
from sqlmodel import Session, select

from engine.match import Race, Terms
from scorekeeper import limits
from scorekeeper.club.lines import NewLine, figures_of, for_engine, status_of
from scorekeeper.club.roster import People
from scorekeeper.club.tallies import Tallies
from scorekeeper.club.work import Work
from scorekeeper.errors import OverLimit, Unreadable
from scorekeeper.games.rule_sets import RuleSet
from scorekeeper.i18n import _
from scorekeeper.store.batches import batches
from scorekeeper.store.tables import LineRow, MatchRow, RulesRow, SideRow, table_of


class Draft(NamedTuple):
    """A match about to be stored. Its lines must fit its terms."""

    rules_id: int
    terms: Terms
    played_on: date
    sides: Sequence[People]
    lines: Sequence[NewLine] = ()
    columns: Mapping[str, Any] = {}
    """Any other column of the match. Drafts stored together must set the same ones."""
    entrants: Sequence[Sequence[int]] = ()
    """In a tournament, the entrants of each side."""


def agreed_terms(usual: Terms, target: int | None, max_rounds: int | None) -> Terms:
    """The usual terms with the players' wishes. For either number, 0 means none."""
    for number in (target or 0, max_rounds or 0):
        if number < 0:
            raise Unreadable(_("A target or a number of rounds cannot be negative."))
        if number > limits.LARGEST_NUMBER:
            raise OverLimit(
                _("A target or a number of rounds cannot pass {limit}.").format(
                    limit=limits.LARGEST_NUMBER
                )
            )
    return usual._replace(
        target=usual.target if target is None else target or None,
        max_rounds=usual.max_rounds if max_rounds is None else max_rounds or None,
    )


def store_rules(session: Session, rules: RuleSet) -> int:
    same = (RulesRow.name == rules.name, RulesRow.definition == rules.definition)
    row = session.exec(select(RulesRow).where(*same)).first()
    if row is None:
        row = RulesRow(name=rules.name, family=rules.family, definition=rules.definition)
        session.add(row)
        session.flush()
    return row.id


def store_matches(work: Work, drafts: Sequence[Draft], tallies: Tallies | None = None) -> list[int]:
    """The new matches' ids. A caller who passes ``tallies`` writes them, once, at the end."""
    sums = tallies or Tallies()
    ids = [match for some in batches(drafts) for match in _store(work, some, sums)]
    if tallies is None:
        sums.write(work.session)
    return ids


def side_columns(
    match_id: int, position: int, people: People, entrants: Sequence[int] = ()
) -> dict[str, Any]:
    return {
        "match_id": match_id,
        "position": position,
        **dict(zip_longest(("player_id", "partner_id"), people)),
        **dict(zip_longest(("entrant", "partner_entrant"), entrants)),
    }


def _store(work: Work, drafts: Sequence[Draft], tallies: Tallies) -> list[int]:
    connection = work.session.connection()
    races = [Race(d.terms, len(d.sides), map(for_engine, d.lines)) for d in drafts]
    matches = table_of(MatchRow)
    before = connection.scalar(select(func.coalesce(func.max(matches.c.id), 0)))
    connection.execute(insert(matches), list(map(_match_columns, drafts, races)))
    # No one else is writing, so the ids above the old highest are ours, in order.
    ids = list(connection.scalars(select(matches.c.id).where(matches.c.id > before).order_by("id")))
    side_rows, line_rows = [], []
    for match_id, draft, race in zip(ids, drafts, races, strict=True):
        figures = figures_of(race, draft.lines, len(draft.sides))
        for position, people in enumerate(draft.sides):
            entrants = draft.entrants[position] if draft.entrants else ()
            side_rows.append(
                side_columns(match_id, position, people, entrants) | figures[position]._asdict()
            )
            tallies.count(draft.rules_id, people, figures[position])
        for position, line in enumerate(draft.lines):
            place = {"match_id": match_id, "position": position, "added_by": work.log()}
            line_rows.append(place | line._asdict())
    for table, rows in ((SideRow, side_rows), (LineRow, line_rows)):
        if rows:
            connection.execute(insert(table_of(table)), rows)
    return ids


def _match_columns(draft: Draft, race: Race) -> dict[str, Any]:
    return {
        "rules_id": draft.rules_id,
        "played_on": draft.played_on,
        "target": draft.terms.target,
        "max_rounds": draft.terms.max_rounds,
        "may_draw": draft.terms.may_draw,
        "status": status_of(race, draft.lines),
        "ending": race.outcome and race.outcome.ending,
        **draft.columns,
    }
