"""Writing new matches, one or a hundred thousand, without an object for each row."""

from collections.abc import Mapping, Sequence
from datetime import date
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, func
from sqlmodel import Session, select

from engine.match import Ending, MatchState, Terms
from scorekeeper import limits
from scorekeeper.club.records.matches import Status
from scorekeeper.club.sheets.lines import Figures, NewLine, figures_of, for_engine, status_of
from scorekeeper.club.sheets.player_lookup import People
from scorekeeper.club.sheets.totals import TotalsUpdate
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import OverLimit, Unreadable
from scorekeeper.games.rule_sets import RuleSet
from scorekeeper.i18n import _
from scorekeeper.store.batches import batches
from scorekeeper.store.bulk import insert_rows
from scorekeeper.store.tables import LineRow, MatchRow, RulesRow, SideRow, table_of

_SEAT_COLUMNS = ("match_id", "position", "player_id", "partner_id", "entrant", "partner_entrant")
_LINE_COLUMNS = ("match_id", "position", "added_by", *NewLine._fields)


class Summary(NamedTuple):
    """What is cached of a match."""

    status: Status
    ending: Ending | None
    figures: Sequence[Figures]


def summarise(terms: Terms, sides: int, lines: Sequence[NewLine]) -> Summary:
    race = MatchState(terms, sides, map(for_engine, lines))
    ending = race.outcome and race.outcome.ending
    return Summary(status_of(race, lines), ending, figures_of(race, lines, sides))


class NewMatch(NamedTuple):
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
    summary: Summary | None = None
    """If it has been worked out already."""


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


def store_matches(
    transaction: Transaction, drafts: Sequence[NewMatch], totals: TotalsUpdate | None = None
) -> list[int]:
    """The new matches' ids. A caller who passes ``tallies`` writes them, once, at the end."""
    sums = totals or TotalsUpdate()
    ids = [match for some in batches(drafts) for match in _store(transaction, some, sums)]
    if totals is None:
        sums.write(transaction.session)
    return ids


def side_columns(
    match_id: int, position: int, people: People, entrants: Sequence[int] = ()
) -> dict[str, Any]:
    return dict(zip(_SEAT_COLUMNS, _seat(match_id, position, people, entrants), strict=True))


def _seat(
    match_id: int, position: int, people: People, entrants: Sequence[int]
) -> tuple[int | None, ...]:
    return match_id, position, *(*people, None)[:2], *(*entrants, None, None)[:2]


def _store(transaction: Transaction, drafts: Sequence[NewMatch], totals: TotalsUpdate) -> list[int]:
    connection = transaction.session.connection()
    summaries = [d.summary or summarise(d.terms, len(d.sides), d.lines) for d in drafts]
    ids = _insert_matches(connection, drafts, summaries)
    side_rows, line_rows = [], []
    for match_id, draft, summary in zip(ids, drafts, summaries, strict=True):
        for position, (people, figures) in enumerate(
            zip(draft.sides, summary.figures, strict=True)
        ):
            entrants = draft.entrants[position] if draft.entrants else ()
            side_rows.append(_seat(match_id, position, people, entrants) + figures)
            totals.count(draft.rules_id, people, figures)
        for position, line in enumerate(draft.lines):
            line_rows.append((match_id, position, transaction.log(), *line))
    insert_rows(connection, table_of(SideRow), _SEAT_COLUMNS + Figures._fields, side_rows)
    insert_rows(connection, table_of(LineRow), _LINE_COLUMNS, line_rows)
    return ids


def _insert_matches(
    connection: Connection, drafts: Sequence[NewMatch], summaries: Sequence[Summary]
) -> list[int]:
    rows = [_match_columns(*each) for each in zip(drafts, summaries, strict=True)]
    matches = table_of(MatchRow)
    before = connection.scalar(select(func.coalesce(func.max(matches.c.id), 0)))
    insert_rows(connection, matches, list(rows[0]), list(map(itemgetter(*rows[0]), rows)))
    # No one else is writing, so the ids above the old highest are ours, in order.
    return list(
        connection.scalars(select(matches.c.id).where(matches.c.id > before).order_by("id"))
    )


def _match_columns(draft: NewMatch, summary: Summary) -> dict[str, Any]:
    return {
        "rules_id": draft.rules_id,
        "played_on": draft.played_on,
        "target": draft.terms.target,
        "max_rounds": draft.terms.max_rounds,
        "may_draw": draft.terms.may_draw,
        "void": False,
        "status": summary.status,
        "ending": summary.ending,
        **draft.columns,
    }
