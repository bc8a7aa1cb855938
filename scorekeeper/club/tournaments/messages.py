"""Words what the organiser is told after a change to a tournament."""

from collections.abc import Collection, Mapping, Sequence

from engine.match import Ending
from engine.tournament.schedule import Section
from engine.tournament.standings import Standing
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.tournaments.loading import LoadedTournament, ScheduledMatch
from scorekeeper.club.tournaments.table_numbers import remember_seating, seating
from scorekeeper.club.transaction import Transaction
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, all_of, ngettext, some_of
from scorekeeper.notices import Notice

_MATCHES_NAMED = 6


def tell_of_tables(
    transaction: Transaction, tournament: LoadedTournament, apart_from: int | None = None
) -> None:
    """Name each table whose players have changed, and everyone now at it.

    It goes without saying that the match ``apart_from`` frees its table by ending.
    """
    before = remember_seating(transaction, tournament.row.id)
    now = transaction.earlier_seating = seating(transaction.session, tournament.row.id)
    changed = [now[table][0] for table in sorted(now) if now[table] != before.get(table)]
    for sheet in load_sheets(transaction.session, changed):
        transaction.upcoming.append(
            _("Now at table {table}: {match}.").format(
                table=sheet.row.table_number, match=_described(sheet)
            )
        )
    if freed := [table for table in sorted(before.keys() - now) if before[table][0] != apart_from]:
        wording = ngettext("Table {tables} is free.", "Tables {tables} are free.", len(freed))
        transaction.upcoming.append(wording.format(tables=all_of(map(str, freed))))


def tell_what_comes_next(transaction: Transaction, tournament: LoadedTournament) -> None:
    """Say that a draw is due, or who the champion is."""
    if tournament.state.due and tournament.state.started:
        transaction.upcoming.append(
            Notice(
                _("The round is complete."),
                Hint(_("To go on"), HintAction.NEXT_DRAW, tournament=tournament.row.name),
            )
        )
    elif tournament.state.champion is not None:
        transaction.upcoming.append(
            _("{name} is the champion of {tournament}.").format(
                name=tournament.name_of(tournament.state.champion), tournament=tournament.row.name
            )
        )


def tell_of_walkovers(
    transaction: Transaction, tournament: LoadedTournament, before: Mapping[str, ScheduledMatch]
) -> None:
    """Name the walkovers that a withdrawal has just caused, or a return has lifted."""
    old, new = (
        {scheduled.id for scheduled in matches.values() if scheduled.ending == Ending.WITHDRAWAL}
        for matches in (before, tournament.matches)
    )
    for wording, matches in (
        (_("Decided by walkover: {matches}."), new - old),
        (_("No longer a walkover: {matches}."), old - new),
    ):
        if sheets := list(load_sheets(transaction.session, sorted(matches))):
            transaction.news.append(wording.format(matches=describe_matches(sheets)))


def tell_of_standing_walkovers(
    transaction: Transaction, tournament: LoadedTournament, returned: Collection[int]
) -> None:
    lost = [
        scheduled.id
        for scheduled in tournament.matches.values()
        if scheduled.ending == Ending.WITHDRAWAL
        and any(entrant in returned for side in scheduled.sides for entrant in side)
    ]
    if lost:
        transaction.news.append(
            Notice(
                _("Still a walkover: {matches}.").format(
                    matches=describe_matches(list(load_sheets(transaction.session, sorted(lost))))
                ),
                Hint(_("If it is played after all"), HintAction.FIX, match=min(lost)),
            )
        )


def warn_of_ties_for_a_place(transaction: Transaction, tournament: LoadedTournament) -> None:
    """Warn of a tie for the last place that goes on, before the draw that it decides."""
    state = tournament.state
    if not state.started or state.draws_left > 1:
        return
    if places := state.options.get("advance"):
        for rows in state.group_standings().values():
            _warn_of_a_tie(transaction, tournament, rows, places)
    elif places := state.options.get("final"):
        _warn_of_a_tie(transaction, tournament, state.standings(), places)


def _warn_of_a_tie(
    transaction: Transaction, tournament: LoadedTournament, rows: Sequence[Standing], places: int
) -> None:
    active = set(tournament.state.facts.active)
    rows = [row for row in rows if row.entrant in active]
    if len(rows) > places and rows[places].rank == rows[places - 1].rank:
        level = (tournament.name_of(row.entrant) for row in rows if row.rank == rows[places].rank)
        transaction.warnings.append(
            _("Nothing separates {names}, so the better seed goes on.").format(names=all_of(level))
        )


def arranged_by_hand(tournament: LoadedTournament) -> list[str]:
    """Describe the pairings and byes that wait for the next draw."""
    facts = tournament.state.facts
    pairing = _("{first} will play {second} in the next round.")
    bye = _("{name} will sit out the next round.")
    return [
        *(
            pairing.format(first=tournament.name_of(first), second=tournament.name_of(second))
            for first, second in facts.hand_pairings
        ),
        *(bye.format(name=tournament.name_of(each.entrant)) for each in facts.requested_byes),
    ]


def describe_matches(sheets: Sequence[Sheet]) -> str:
    return some_of([_described(sheet) for sheet in sheets[:_MATCHES_NAMED]], len(sheets))


def _described(sheet: Sheet) -> str:
    wording = (
        _("the final, match {id} ({sides})")
        if sheet.row.section == Section.FINAL
        else _("match {id} ({sides})")
    )
    playing = (sheet.names[side] for side in sorted(sheet.state.playing))
    return wording.format(id=sheet.id, sides=" – ".join(playing))
