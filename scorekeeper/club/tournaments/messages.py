"""What the organiser is told after a change to a tournament."""

from collections.abc import Collection, Mapping, Sequence

from engine.match import Ending
from engine.tournament.schedule import Section
from engine.tournament.standings import Standing
from scorekeeper.club.sheets.sheet import Sheet, load_sheets
from scorekeeper.club.tournaments.loading import LoadedTournament, ScheduledMatch
from scorekeeper.club.transaction import Transaction
from scorekeeper.hints import as_argument
from scorekeeper.i18n import _, all_of, some_of

_MATCHES_NAMED = 6


def tell_what_comes_next(
    transaction: Transaction, event: LoadedTournament, called: Sequence[int]
) -> None:
    """``called`` are the matches that have just been given a table."""
    for sheet in load_sheets(transaction.session, called[:_MATCHES_NAMED]):
        transaction.upcoming.append(
            _("Now at table {table}: {match}.").format(
                table=sheet.row.table_number, match=_described(sheet)
            )
        )
    if event.state.due and event.state.started:
        transaction.upcoming.append(
            _("The round is complete. To go on: xeri tournament next {name}").format(
                name=as_argument(event.row.name)
            )
        )
    elif event.state.champion is not None:
        transaction.upcoming.append(
            _("{name} is the champion of {tournament}.").format(
                name=event.name_of(event.state.champion), tournament=event.row.name
            )
        )


def tell_of_walkovers(
    transaction: Transaction, event: LoadedTournament, before: Mapping[str, ScheduledMatch]
) -> None:
    """Those that a withdrawal has just brought about, or a return has lifted."""
    old, new = (
        {held.id for held in matches.values() if held.ending == Ending.WITHDRAWAL}
        for matches in (before, event.held)
    )
    for wording, matches in (
        (_("Decided by walkover: {matches}."), new - old),
        (_("No longer a walkover: {matches}."), old - new),
    ):
        if sheets := list(load_sheets(transaction.session, sorted(matches))):
            transaction.news.append(wording.format(matches=named(sheets)))


def tell_of_standing_walkovers(
    transaction: Transaction, event: LoadedTournament, returned: Collection[int]
) -> None:
    lost = [
        held.id
        for held in event.held.values()
        if held.ending == Ending.WITHDRAWAL
        and any(entrant in returned for side in held.sides for entrant in side)
    ]
    if lost:
        transaction.news.append(
            _("Still a walkover: {matches}. If it is played after all: xeri fix").format(
                matches=named(list(load_sheets(transaction.session, sorted(lost))))
            )
        )


def warn_of_ties_for_a_place(transaction: Transaction, event: LoadedTournament) -> None:
    """Before a draw that picks the best of each group, or of the field."""
    state = event.state
    if not state.started or state.draws_left > 1:
        return
    if places := state.options.get("advance"):
        for rows in state.group_standings().values():
            _warn_of_a_tie(transaction, event, rows, places)
    elif places := state.options.get("final"):
        _warn_of_a_tie(transaction, event, state.standings(), places)


def _warn_of_a_tie(
    transaction: Transaction, event: LoadedTournament, rows: Sequence[Standing], places: int
) -> None:
    active = set(event.state.facts.active)
    rows = [row for row in rows if row.entrant in active]
    if len(rows) > places and rows[places].rank == rows[places - 1].rank:
        level = (event.name_of(row.entrant) for row in rows if row.rank == rows[places].rank)
        transaction.warnings.append(
            _("Nothing separates {names}, so the better seed goes on.").format(names=all_of(level))
        )


def arranged_by_hand(event: LoadedTournament) -> list[str]:
    """The pairings and byes that wait for the next draw."""
    facts = event.state.facts
    pairing = _("{first} will play {second} in the next round.")
    bye = _("{name} will sit out the next round.")
    return [
        *(
            pairing.format(first=event.name_of(first), second=event.name_of(second))
            for first, second in facts.hand_pairings
        ),
        *(bye.format(name=event.name_of(each.entrant)) for each in facts.requested_byes),
    ]


def named(sheets: Sequence[Sheet]) -> str:
    return some_of([_described(sheet) for sheet in sheets[:_MATCHES_NAMED]], len(sheets))


def _described(sheet: Sheet) -> str:
    wording = (
        _("the final, match {id} ({sides})")
        if sheet.row.section == Section.FINAL
        else _("match {id} ({sides})")
    )
    return wording.format(id=sheet.id, sides=" – ".join(sheet.names))
