"""Changes a tournament's settings while it runs. A match that has begun keeps its own."""

from collections.abc import Collection
from datetime import UTC, datetime

from engine.match import Ending
from engine.tournament.state import Tournament
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.matches import Kind, Status
from scorekeeper.club.sheets import lines
from scorekeeper.club.sheets.create import agreed_terms
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.tournaments.create import refuse_taken_name
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.tournaments.settings import (
    ARRANGEMENTS,
    CHANGEABLE,
    Settings,
    check_arrangements,
    field_for,
)
from scorekeeper.club.tournaments.table_numbers import clock
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_name
from scorekeeper.notation.spelling import fold
from scorekeeper.notices import Notice
from scorekeeper.store.tables import ChangeRow


def rename(transaction: Transaction, tournament: LoadedTournament, typed: str) -> None:
    row, name = tournament.row, read_name(typed)
    if fold(name) != row.key:
        refuse_taken_name(transaction, name)
    transaction.news.append(_("{old} is now called {new}.").format(old=row.name, new=name))
    row.name, row.key = name, fold(name)


def change_options(
    transaction: Transaction, tournament: LoadedTournament, options: Settings
) -> Tournament:
    """Store the tables and the clock, and return the engine's state under the other options."""
    given = {name: value for name, value in options.items() if value is not None}
    if fixed := next((name for name in given if name not in CHANGEABLE), None):
        wording = _("{option} is chosen when a tournament is created, and cannot be changed.")
        raise Conflict(Notice.formatted(wording, option=field_for(fixed)))
    arranged = {name: given[name] or None for name in given.keys() & ARRANGEMENTS}
    check_arrangements(arranged)
    tournament.row.sqlmodel_update(arranged)
    if "minutes" in arranged:
        _change_clocks(transaction, tournament)
    changes = {name: given[name] or None for name in given.keys() - set(ARRANGEMENTS)}
    return tournament.state.change(changes, begun=tournament.begun) if changes else tournament.state


def change_terms(
    transaction: Transaction,
    tournament: LoadedTournament,
    target: int | None,
    max_rounds: int | None,
) -> None:
    """Change the target and the most rounds, except where a match was given terms of its own."""
    terms = agreed_terms(tournament.terms, target, max_rounds)
    tournament.row.target, tournament.row.max_rounds = terms.target, terms.max_rounds
    for sheet in load_sheets(transaction.session, _not_begun(tournament)):
        agreed = (line.row.added_by for line in sheet.lines if line.row.kind == Kind.TERMS)
        is_same = (sheet.state.terms.target, sheet.state.terms.max_rounds) == (
            terms.target,
            terms.max_rounds,
        )
        if is_same or _any_set_by_hand(transaction, list(agreed)):
            continue
        if all(lines.is_forfeit(line.content) for line in sheet.history):
            sheet.row.target, sheet.row.max_rounds = terms.target, terms.max_rounds
        elif sheet.row.status != Status.FINISHED:
            # What an undo can bring back was played on the old terms.
            sheet.append(transaction, lines.TermsLine(terms.target, terms.max_rounds))


def follow_settings(
    transaction: Transaction, tournament: LoadedTournament, changed: Collection[str]
) -> None:
    """Pass settings that an undo has put back on to the matches that were opened since."""
    if "target" in changed or "max_rounds" in changed:
        change_terms(transaction, tournament, None, None)
    if "minutes" in changed:
        _change_clocks(transaction, tournament)


def _change_clocks(transaction: Transaction, tournament: LoadedTournament) -> None:
    for sheet in load_sheets(transaction.session, _not_begun(tournament)):
        if sheet.row.table_number:
            sheet.row.sqlmodel_update(
                clock(tournament.row, sheet.row.seated_at or datetime.now(UTC))
            )


def _not_begun(tournament: LoadedTournament) -> list[int]:
    return [
        each.id
        for each in tournament.matches.values()
        if each.status in (Status.WAITING, Status.READY) or each.ending == Ending.WITHDRAWAL
    ]


def _any_set_by_hand(transaction: Transaction, changes: list[int]) -> bool:
    found = (transaction.session.get_one(ChangeRow, change) for change in changes)
    return any(change.action == Action.SET_MATCH for change in found)
