"""Keeping a tournament's matches in step with its schedule, after any change to either."""

from collections.abc import Iterable, Mapping, Sequence

from sqlmodel import col, select

from engine.match import Ending, Terms
from engine.tournament import schedule
from engine.tournament.outcomes import Side
from engine.tournament.schedule import Fixture
from scorekeeper.club.after_change import how_to_void
from scorekeeper.club.records.matches import OPEN, Kind, Status
from scorekeeper.club.sheets import lines
from scorekeeper.club.sheets.create import NewMatch, side_columns, store_matches
from scorekeeper.club.sheets.sheet import Sheet, load_sheet, load_sheets
from scorekeeper.club.tournaments import messages
from scorekeeper.club.tournaments.loading import LoadedTournament, ScheduledMatch, entrants_of
from scorekeeper.club.tournaments.substitutes import seat_substitutes
from scorekeeper.club.tournaments.table_numbers import seat_at_tables
from scorekeeper.club.transaction import Transaction
from scorekeeper.club.undo import standing_fixes
from scorekeeper.errors import Conflict
from scorekeeper.hints import as_argument
from scorekeeper.i18n import _
from scorekeeper.notation.dates import today
from scorekeeper.store.tables import MatchRow, SideRow, TournamentRow

_UNNEEDED = (schedule.Status.IF_NEEDED, schedule.Status.SPARE)


def follow_match(transaction: Transaction, sheet: Sheet, *, force: bool) -> None:
    """Pass on a match's new outcome, or its loss of one."""
    event = LoadedTournament(
        transaction.session, transaction.session.get_one(TournamentRow, sheet.row.tournament_id)
    )
    if event.row.played_on is None and transaction.action in ("round", "result"):
        sheet.row.played_on = today()
    seat_substitutes(transaction, event, sheet)
    called = reconcile(transaction, event, force=force)
    messages.tell_what_comes_next(
        transaction, event, [match for match in called if match != sheet.id]
    )


def reconcile(
    transaction: Transaction, event: LoadedTournament, *, force: bool = False
) -> list[int]:
    """Open, reseat, forfeit and void matches as the schedule asks. Gives those newly at a table."""
    wanted = {each.key: each for each in event.state.fixtures if each.status not in _UNNEEDED}
    fallen = []
    for sheet in load_sheets(transaction.session, out_of_step(event)):
        key = sheet.row.fixture or ""
        _lift_forfeit(transaction, sheet)
        if key in wanted and _can_stay(transaction, event, sheet, wanted[key]):
            sheet = _refit(transaction, event, sheet, wanted[key])
            event.held[key] = _held(sheet, _seats(wanted[key]))
        else:
            del event.held[key]
            fallen.append(sheet)
    _void(transaction, fallen, force)
    agreed = {sheet.row.fixture: sheet.race().terms for sheet in fallen}
    _open(
        transaction, event, [each for key, each in wanted.items() if key not in event.held], agreed
    )
    return seat_at_tables(event)


def out_of_step(event: LoadedTournament) -> list[int]:
    """The matches that may not be what their place in the schedule asks for."""
    fixtures = event.state.by_key
    return [held.id for key, held in event.held.items() if not _fits(held, fixtures.get(key))]


def bring_back(transaction: Transaction, tournament_id: int, change_id: int) -> None:
    """Restore the matches that a change made void, in place of those that took their places."""
    ours = select(MatchRow.id).where(MatchRow.tournament_id == tournament_id)
    voided = transaction.session.exec(ours.where(MatchRow.voided_by == change_id)).all()
    sheets = list(load_sheets(transaction.session, voided))
    for sheet in sheets:
        successors = ours.where(MatchRow.fixture == sheet.row.fixture, ~col(MatchRow.void))
        _void(
            transaction,
            list(load_sheets(transaction.session, transaction.session.exec(successors).all())),
            False,
        )
        sheet.row.void, sheet.row.voided_by = False, None
        sheet.settle(transaction.session)
    if sheets:
        event = LoadedTournament(
            transaction.session, transaction.session.get_one(TournamentRow, tournament_id)
        )
        for sheet in sheets:
            seat_substitutes(transaction, event, sheet)


def void_all(transaction: Transaction, sheets: Iterable[Sheet]) -> None:
    for sheet in sheets:
        sheet.row.void, sheet.row.voided_by = True, transaction.log()
        sheet.settle(transaction.session)


def _fits(held: ScheduledMatch, fixture: Fixture | None) -> bool:
    if fixture is None:
        return False
    match fixture.status:
        case schedule.Status.DONE:
            return True
        case schedule.Status.WAITING:
            return held.status == Status.WAITING and not held.sides
        case schedule.Status.READY:
            return held.status in OPEN and held.sides == fixture.slots
        case schedule.Status.EARLY:
            return held.status in (Status.WAITING, Status.PLAYING) and held.sides == fixture.slots
        case schedule.Status.FORFEITED:
            return held.ending == Ending.WITHDRAWAL and held.sides == fixture.slots
    return False


def _seats(fixture: Fixture) -> tuple[Side, ...]:
    """A match gets its sides only once it can be played."""
    return () if fixture.status is schedule.Status.WAITING else fixture.sides


def _held(sheet: Sheet, sides: tuple[Side, ...]) -> ScheduledMatch:
    return ScheduledMatch(
        sheet.id, sheet.row.status, sheet.row.ending, sheet.row.table_number, sides
    )


def _lift_forfeit(transaction: Transaction, sheet: Sheet) -> None:
    for line in sheet.lines:
        if line.kind == Kind.WALKOVER and line.body["withdrawn"]:
            line.removed_by = transaction.log()


def _is_played(sheet: Sheet) -> bool:
    return any(line.kind != Kind.TERMS and not line.body.get("withdrawn") for line in sheet.lines)


def _is_bound_to_its_sides(transaction: Transaction, sheet: Sheet) -> bool:
    """Lines that an undo brings back must find the same sides."""
    return _is_played(sheet) or bool(standing_fixes(transaction, sheet))


def _can_stay(
    transaction: Transaction, event: LoadedTournament, sheet: Sheet, fixture: Fixture
) -> bool:
    """Whether the match can become what the fixture asks for without altering what was played."""
    if not _is_bound_to_its_sides(transaction, sheet):
        return True
    seated = entrants_of(sheet)
    # A forfeit names all who were drawn, even those who had gone before the table sat down.
    among_those_drawn = bool(seated) and set(seated) <= set(_seats(fixture))
    return not sheet.race().outcome and (
        among_those_drawn or event.state.holds(fixture.key, seated)
    )


def _refit(
    transaction: Transaction, event: LoadedTournament, sheet: Sheet, fixture: Fixture
) -> Sheet:
    seats = _seats(fixture)
    if _is_bound_to_its_sides(transaction, sheet):
        _see_off_the_withdrawn(transaction, sheet, seats)
    elif tuple(entrants_of(sheet)) != seats:
        sheet = _reseat(transaction, event, sheet, seats)
    if forfeit := _forfeit(fixture, entrants_of(sheet)):
        sheet.write(transaction, forfeit)
    sheet.row.status = Status.READY if fixture.status is schedule.Status.READY else Status.WAITING
    sheet.settle(transaction.session)
    if sheet.row.status == Status.WAITING:
        sheet.row.table_number = None
    seat_substitutes(transaction, event, sheet)
    return sheet


def _see_off_the_withdrawn(transaction: Transaction, sheet: Sheet, seats: Sequence[Side]) -> None:
    """A table of many plays on without them, as long as two are left at it."""
    for position, side in enumerate(entrants_of(sheet)):
        playing = sheet.race().playing
        if side in seats or position not in playing:
            continue
        if len(playing) > 2:
            sheet.write(transaction, lines.leave_line(position))
        else:
            transaction.warnings.append(
                _("Match {id} cannot go on. To end it: xeri result --absent {name}").format(
                    id=sheet.id, name=as_argument(sheet.names[position])
                )
            )


def _reseat(
    transaction: Transaction, event: LoadedTournament, sheet: Sheet, seats: Sequence[Side]
) -> Sheet:
    sheet.settle(transaction.session)  # Takes a lifted forfeit out of the old sides' tallies.
    for side in sheet.sides:
        transaction.session.delete(side)
    transaction.session.flush()
    transaction.session.add_all(
        SideRow(**side_columns(sheet.id, position, event.people_of(side), side))
        for position, side in enumerate(seats)
    )
    sheet.row.first_dealer = _dealer(event, seats)
    return load_sheet(transaction.session, sheet.id)


def _dealer(event: LoadedTournament, seats: Sequence[Side]) -> int | None:
    return next((seat for seat, side in enumerate(seats) if event.row.dealer in side), None)


def _forfeit(fixture: Fixture, seated: Sequence[Side]) -> lines.NewLine | None:
    if fixture.status is not schedule.Status.FORFEITED or fixture.outcome is None:
        return None
    absent = [seat for seat, side in enumerate(seated) if side != fixture.outcome.winner]
    return lines.walkover_line(absent, withdrawn=True)


def _void(transaction: Transaction, sheets: Sequence[Sheet], force: bool) -> None:
    played = [sheet for sheet in sheets if _is_played(sheet)]
    named = messages.named(played)
    if played and not force:
        refusal = _("That would void what was already played: {matches}.").format(matches=named)
        raise Conflict(refusal, how_to_void(transaction))
    if played:
        transaction.news.append(_("Voided {lines}.").format(lines=named))
    void_all(transaction, sheets)


def _open(
    transaction: Transaction,
    event: LoadedTournament,
    fixtures: Sequence[Fixture],
    agreed: Mapping[str | None, Terms],
) -> None:
    """A match that replaces a void one keeps the terms ``agreed`` for it."""
    drafts = [_draft(event, fixture, agreed.get(fixture.key, event.terms)) for fixture in fixtures]
    for fixture, draft, match in zip(
        fixtures, drafts, store_matches(transaction, drafts), strict=True
    ):
        ending = Ending.WITHDRAWAL if draft.lines else None
        event.held[fixture.key] = ScheduledMatch(
            match, draft.columns["status"], ending, None, _seats(fixture)
        )


def _draft(event: LoadedTournament, fixture: Fixture, terms: Terms) -> NewMatch:
    seats = _seats(fixture)
    forfeit = _forfeit(fixture, seats)
    unplayed = Status.READY if fixture.status is schedule.Status.READY else Status.WAITING
    return NewMatch(
        event.row.rules_id,
        terms._replace(may_draw=fixture.may_draw),
        event.row.played_on or today(),
        [event.people_of(side) for side in seats],
        lines=[forfeit] if forfeit else [],
        entrants=seats,
        columns={
            "tournament_id": event.row.id,
            "fixture": fixture.key,
            "section": fixture.section,
            "round": fixture.round,
            "first_dealer": _dealer(event, seats),
            "status": Status.FINISHED if forfeit else unplayed,
        },
    )
