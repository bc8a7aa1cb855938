"""Words what the organiser is told after a change to a tournament."""

from collections.abc import Collection, Mapping, Sequence

from engine.match import Ending
from engine.tournament.schedule import Section, Status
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
    tell_who_sits_down(transaction, changed)
    if freed := [table for table in sorted(before.keys() - now) if before[table][0] != apart_from]:
        wording = ngettext("Table {tables} is free.", "Tables {tables} are free.", len(freed))
        transaction.upcoming.append(wording.format(tables=all_of(map(str, freed))))


def tell_who_sits_down(transaction: Transaction, matches: Sequence[int]) -> None:
    for sheet in load_sheets(transaction.session, matches):
        transaction.upcoming.append(
            _("Now at table {table}: {match}.").format(
                table=sheet.row.table_number, match=_described(sheet)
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


def tell_of_withdrawal(
    transaction: Transaction, tournament: LoadedTournament, entrant: int, *, strike: bool
) -> None:
    """Say that an entrant has gone, and whether their results count. Call it before they go."""
    state, name = tournament.state, tournament.label_of(entrant)
    them = {"tournament": tournament.row.name, "entrant": name}
    if entrant in state.facts.active:
        back = Hint(_("To come back"), HintAction.ADD_ENTRANT, **them)
        transaction.news.append(Notice(_("{name} has withdrawn.").format(name=name), back))
        mistake = Hint(_("If that was a mistake"), HintAction.UNDO, change=transaction.log())
        transaction.news.append(Notice(mistake))
    if not state.can_strike:
        return
    if strike:
        struck = _("The results of {name} are left out of the standings.")
        transaction.news.append(struck.format(name=name))
    elif any(each.status is Status.DONE and entrant in each.entrants for each in state.fixtures):
        leave_out = Hint(_("To leave them out"), HintAction.WITHDRAW, **them, strike=True)
        counted = _("The results of {name} still count in the standings.")
        transaction.news.append(Notice(counted.format(name=name), leave_out))


def offer_to_pair_now(
    transaction: Transaction, tournament: LoadedTournament, entrants: Sequence[int]
) -> None:
    """Say that a late arrival need not wait, if somebody is sitting this Swiss round out."""
    state = tournament.state
    if len(entrants) != 1 or not (state.format.paired_by_hand and state.ready) or state.stage > 1:
        return
    draw = state.facts.draws[-1]
    free = [each for each in draw.resting if each in state.facts.active]
    if free and entrants[0] not in draw.entrants:
        name, other = map(tournament.label_of, (entrants[0], free[0]))
        them = {"tournament": tournament.row.name, "entrant": name}
        now = Hint(_("To pair them now"), HintAction.ADD_ENTRANT, now=True, **them)
        waits = _("{name} plays from the next round, and {other} is sitting this one out.")
        transaction.upcoming.append(Notice(waits.format(name=name, other=other), now))


def arranged_by_hand(tournament: LoadedTournament) -> list[str]:
    """Describe the pairings and byes that wait for the next draw."""
    facts = tournament.state.facts
    pairing = _("{first} will play {second} in the next round.")
    bye = _("{name} will sit out the next round.")
    return [
        *(
            pairing.format(first=tournament.label_of(first), second=tournament.label_of(second))
            for first, second in facts.hand_pairings
        ),
        *(bye.format(name=tournament.label_of(each.entrant)) for each in facts.requested_byes),
    ]


def describe_matches(sheets: Sequence[Sheet]) -> str:
    return some_of([_described(sheet) for sheet in sheets[:_MATCHES_NAMED]], len(sheets))


def _described(sheet: Sheet) -> str:
    wording = (
        _("the final, match {id} ({sides})")
        if sheet.row.section == Section.FINAL
        else _("match {id} ({sides})")
    )
    playing = (sheet.labels[side] for side in sorted(sheet.state.playing))
    return wording.format(id=sheet.id, sides=" – ".join(playing))
