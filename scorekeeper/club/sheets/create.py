"""Stores new matches, one or a hundred thousand, without making an object for each row."""

from collections.abc import Mapping, Sequence
from datetime import date
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, func
from sqlmodel import Session, select

from engine.match import Terms
from scorekeeper import limits
from scorekeeper.club.sheets import player_lookup
from scorekeeper.club.sheets.dealing import set_dealing_player
from scorekeeper.club.sheets.lines import Line
from scorekeeper.club.sheets.loading import load_sheet
from scorekeeper.club.sheets.player_lookup import People
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.sheets.summary import Figures, Summary, summarise
from scorekeeper.club.sheets.totals import TotalsUpdate
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import OverLimit, Unreadable
from scorekeeper.games.rule_sets import RuleSet
from scorekeeper.i18n import _
from scorekeeper.notation.dates import future_date_warnings, today
from scorekeeper.notation.names import Lineup, find_side
from scorekeeper.store.batches import batches
from scorekeeper.store.bulk import insert_rows
from scorekeeper.store.journal import note_created
from scorekeeper.store.tables import LineRow, MatchRow, RulesRow, SideRow, table_of

_SEAT_COLUMNS = ("match_id", "position", "player_id", "partner_id", "entrant", "partner_entrant")
_LINE_COLUMNS = ("match_id", "position", "added_by", "kind", "body")


class NewMatch(NamedTuple):
    """A match about to be stored. Its lines must fit its terms."""

    rules_id: int
    terms: Terms
    played_on: date
    sides: Sequence[People]
    lines: Sequence[Line] = ()
    columns: Mapping[str, Any] = {}
    """Any other column of the match. Matches stored together must set the same ones."""
    entrants: Sequence[Sequence[int]] = ()
    """In a tournament, the entrants of each side."""
    summary: Summary | None = None
    """Given when the caller has already worked it out."""


def agreed_terms(usual: Terms, target: int | None, max_rounds: int | None) -> Terms:
    """Return the usual terms with the players' choices applied. For either number, 0 means none."""
    for field, number in (("target", target or 0), ("max_rounds", max_rounds or 0)):
        if number < 0:
            raise Unreadable(_("A target or a number of rounds cannot be negative."), field=field)
        if number > limits.LARGEST_NUMBER:
            raise OverLimit(
                _("A target or a number of rounds cannot pass {limit}.").format(
                    limit=limits.LARGEST_NUMBER
                ),
                field=field,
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


def open_match(
    transaction: Transaction,
    lineups: Sequence[Lineup],
    rules: RuleSet,
    target: int | None = None,
    max_rounds: int | None = None,
    dealer: str | None = None,
    on: date | None = None,
) -> Sheet:
    """Store one new match outside any tournament, and log the change as being about it."""
    player_lookup.refuse_repeats(lineups)
    rules.game.check_sides(lineups)
    transaction.warnings += future_date_warnings(on)
    new = NewMatch(
        store_rules(transaction.session, rules),
        agreed_terms(rules.game.terms, target, max_rounds),
        on or today(),
        player_lookup.find_or_create(transaction, lineups),
        columns={"first_dealer": find_side(dealer, lineups) if dealer else None},
    )
    [transaction.match_id] = store_matches(transaction, [new])
    transaction.log()
    sheet = load_sheet(transaction.session, transaction.match_id)
    if dealer and sheet.row.first_dealer is not None:
        set_dealing_player(sheet, sheet.row.first_dealer, dealer)
    return sheet


def store_matches(
    transaction: Transaction, new_matches: Sequence[NewMatch], totals: TotalsUpdate | None = None
) -> list[int]:
    """Store matches and return their ids. A caller who passes ``totals`` writes them itself."""
    sums = totals or TotalsUpdate()
    ids = [match for some in batches(new_matches) for match in _store(transaction, some, sums)]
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


def _store(
    transaction: Transaction, new_matches: Sequence[NewMatch], totals: TotalsUpdate
) -> list[int]:
    connection = transaction.session.connection()
    summaries = [
        each.summary or summarise(each.terms, len(each.sides), each.lines) for each in new_matches
    ]
    ids = _insert_matches(connection, new_matches, summaries)
    note_created(transaction.session, MatchRow, ((match,) for match in ids))
    side_rows, line_rows = [], []
    for match_id, new, summary in zip(ids, new_matches, summaries, strict=True):
        for position, (people, figures) in enumerate(zip(new.sides, summary.figures, strict=True)):
            entrants = new.entrants[position] if new.entrants else ()
            side_rows.append(_seat(match_id, position, people, entrants) + figures)
            totals.add(new.rules_id, people, figures, new.played_on)
        for position, line in enumerate(new.lines):
            line_rows.append((match_id, position, transaction.log(), line.kind, line.body))
    insert_rows(connection, table_of(SideRow), _SEAT_COLUMNS + Figures._fields, side_rows)
    insert_rows(connection, table_of(LineRow), _LINE_COLUMNS, line_rows)
    return ids


def _insert_matches(
    connection: Connection, new_matches: Sequence[NewMatch], summaries: Sequence[Summary]
) -> list[int]:
    rows = [_match_columns(*each) for each in zip(new_matches, summaries, strict=True)]
    matches = table_of(MatchRow)
    before = connection.scalar(select(func.coalesce(func.max(matches.c.id), 0)))
    insert_rows(connection, matches, list(rows[0]), list(map(itemgetter(*rows[0]), rows)))
    # No one else is writing, so the ids above the old highest are ours, in order.
    return list(
        connection.scalars(select(matches.c.id).where(matches.c.id > before).order_by("id"))
    )


def _match_columns(new: NewMatch, summary: Summary) -> dict[str, Any]:
    return {
        "rules_id": new.rules_id,
        "played_on": new.played_on,
        "target": new.terms.target,
        "max_rounds": new.terms.max_rounds,
        "may_draw": new.terms.may_draw,
        "void": False,
        "status": summary.status,
        "ending": summary.ending,
        **new.columns,
    }
