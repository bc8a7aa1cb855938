"""Keeps a tournament's stored matches in step with its schedule, after a change to either."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

from sqlmodel import col, select

from engine.match import Ending, Terms
from engine.tournament import schedule
from engine.tournament.outcomes import Side
from engine.tournament.schedule import Fixture
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.matches import OPEN, Kind, Status
from scorekeeper.club.sheets import lines
from scorekeeper.club.sheets.create import NewMatch, side_columns, store_matches
from scorekeeper.club.sheets.loading import load_sheet, load_sheets, standing_fixes
from scorekeeper.club.sheets.refusals import how_to_void
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.tournaments import messages, milestones
from scorekeeper.club.tournaments.advancing import ordinary_advance
from scorekeeper.club.tournaments.loading import LoadedTournament, ScheduledMatch, entrants_of
from scorekeeper.club.tournaments.season_nights import update_nights
from scorekeeper.club.tournaments.substitutes import seat_substitutes
from scorekeeper.club.tournaments.table_numbers import (
    clock,
    note_new_players,
    remember_seating,
    seat_at_tables,
)
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notation.dates import today
from scorekeeper.notices import Notice
from scorekeeper.store.tables import MatchRow, SideRow, TournamentRow

_UNNEEDED = (schedule.Status.IF_NEEDED, schedule.Status.SPARE)


def follow_match(transaction: Transaction, sheet: Sheet, *, force: bool) -> None:
    """Store a match's new figures and update its tournament, after it began, ended or reopened."""
    row = transaction.session.get_one(TournamentRow, sheet.row.tournament_id)
    is_score = transaction.action in (Action.ROUND, Action.RESULT)
    advance = ordinary_advance(transaction, row, sheet) if is_score else None
    if not advance:
        remember_seating(transaction, row.id)
    sheet.update_cache(transaction.session)
    if row.played_on is None and is_score:
        sheet.row.played_on = today()
    if advance:
        advance.store(transaction)
        return
    tournament = LoadedTournament(transaction.session, row)
    seat_substitutes(transaction, tournament, sheet)
    sync_matches(transaction, tournament, force=force)
    milestones.tell_of_series(transaction, tournament, sheet)
    messages.tell_of_tables(transaction, tournament, apart_from=sheet.id)
    milestones.tell_what_comes_next(transaction, tournament)


def sync_matches(
    transaction: Transaction, tournament: LoadedTournament, *, force: bool = False
) -> None:
    """Open, reseat, forfeit and void matches as the schedule asks, and give out the tables."""
    wanted = {each.key: each for each in tournament.state.fixtures if each.status not in _UNNEEDED}
    replaced = []
    for sheet in load_sheets(transaction.session, out_of_step(tournament)):
        key = sheet.row.fixture or ""
        _remove_forfeit(transaction, sheet)
        if key in wanted and _can_stay(transaction, tournament, sheet, wanted[key]):
            sheet = _fit_to_fixture(transaction, tournament, sheet, wanted[key])
            tournament.matches[key] = _scheduled(sheet, wanted[key])
        else:
            del tournament.matches[key]
            replaced.append(sheet)
    _void(transaction, replaced, force)
    agreed = {sheet.row.fixture: sheet.state.terms for sheet in replaced}
    _open(
        transaction,
        tournament,
        [each for key, each in wanted.items() if key not in tournament.matches],
        agreed,
    )
    seat_at_tables(tournament)
    update_nights(tournament)


def out_of_step(tournament: LoadedTournament) -> list[int]:
    """Return the matches that may not be what their place in the schedule asks for."""
    fixtures = tournament.state.by_key
    return [
        scheduled.id
        for key, scheduled in tournament.matches.items()
        if not _fits(scheduled, fixtures.get(key))
    ]


def restore_voided(transaction: Transaction, tournament_id: int, change_id: int) -> None:
    """Restore the matches that a change made void, in place of those that took their places."""
    remember_seating(transaction, tournament_id)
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
        sheet.update_cache(transaction.session)
    if sheets:
        tournament = LoadedTournament(
            transaction.session, transaction.session.get_one(TournamentRow, tournament_id)
        )
        for sheet in sheets:
            seat_substitutes(transaction, tournament, sheet)


def void_all(transaction: Transaction, sheets: Iterable[Sheet]) -> None:
    for sheet in sheets:
        sheet.row.void, sheet.row.voided_by = True, transaction.log()
        sheet.update_cache(transaction.session)


def _fits(scheduled: ScheduledMatch, fixture: Fixture | None) -> bool:
    if fixture is None:
        return False
    match fixture.status:
        case schedule.Status.DONE:
            return True
        case schedule.Status.WAITING:
            return scheduled.status == Status.WAITING and not scheduled.sides
        case schedule.Status.READY:
            return scheduled.status in OPEN and scheduled.sides == fixture.slots
        case schedule.Status.EARLY:
            return (
                scheduled.status in (Status.WAITING, Status.PLAYING)
                and scheduled.sides == fixture.slots
            )
        case schedule.Status.FORFEITED:
            return (
                scheduled.ending == Ending.WITHDRAWAL
                and scheduled.sides == fixture.slots
                and scheduled.forfeited_to == _forfeited_to(fixture)
            )
    return False


def _seats(fixture: Fixture) -> tuple[Side, ...]:
    """Return the sides to store for a fixture. It has none until it can be played."""
    return () if fixture.status is schedule.Status.WAITING else fixture.sides


def _forfeited_to(fixture: Fixture) -> Side | None:
    forfeited = fixture.status is schedule.Status.FORFEITED
    return fixture.outcome.winner if forfeited and fixture.outcome else None


def _scheduled(sheet: Sheet, fixture: Fixture) -> ScheduledMatch:
    row = sheet.row
    return ScheduledMatch(
        row.id, row.status, row.ending, row.table_number, _seats(fixture), _forfeited_to(fixture)
    )


def _remove_forfeit(transaction: Transaction, sheet: Sheet) -> None:
    for line in sheet.lines:
        if lines.is_forfeit(line.content):
            sheet.remove(transaction, line)


def _is_played(sheet: Sheet) -> bool:
    return any(
        line.row.kind != Kind.TERMS and not lines.is_forfeit(line.content) for line in sheet.lines
    )


def _is_bound_to_its_sides(transaction: Transaction, sheet: Sheet) -> bool:
    """Tell whether it has played lines, or lines that an undo could bring back to these sides."""
    return _is_played(sheet) or bool(standing_fixes(transaction.session, sheet))


def _can_stay(
    transaction: Transaction, tournament: LoadedTournament, sheet: Sheet, fixture: Fixture
) -> bool:
    """Tell whether the match can fit the fixture without altering what was played."""
    if not _is_bound_to_its_sides(transaction, sheet):
        return True
    seated = entrants_of(sheet)
    # A forfeit names all who were drawn, even those who had gone before the table sat down.
    among_those_drawn = bool(seated) and set(seated) <= set(_seats(fixture))
    return not sheet.state.outcome and (
        among_those_drawn or tournament.state.holds(fixture.key, seated)
    )


def _fit_to_fixture(
    transaction: Transaction, tournament: LoadedTournament, sheet: Sheet, fixture: Fixture
) -> Sheet:
    seats = _seats(fixture)
    if _is_bound_to_its_sides(transaction, sheet):
        _remove_withdrawn_sides(transaction, sheet, seats)
    elif tuple(entrants_of(sheet)) != seats:
        sheet = _reseat(transaction, tournament, sheet, seats)
    if forfeit := forfeit_line(fixture, entrants_of(sheet)):
        sheet.append(transaction, forfeit)
    sheet.row.status = Status.READY if fixture.status is schedule.Status.READY else Status.WAITING
    sheet.update_cache(transaction.session)
    if sheet.row.status == Status.WAITING:
        sheet.row.sqlmodel_update({"table_number": None, **clock(tournament.row, None)})
    seat_substitutes(transaction, tournament, sheet)
    return sheet


def _remove_withdrawn_sides(transaction: Transaction, sheet: Sheet, seats: Sequence[Side]) -> None:
    """Let a table of many play on without those who withdrew, as long as two are left at it."""
    for position, side in enumerate(entrants_of(sheet)):
        playing = sheet.state.playing
        if side in seats or position not in playing:
            continue
        if len(playing) > 2:
            sheet.append(transaction, lines.LeaveLine(position))
            note_new_players(transaction, sheet)
        else:
            transaction.warnings.append(
                Notice(
                    _("Match {id} cannot go on.").format(id=sheet.id),
                    Hint(_("To end it"), HintAction.RESULT, absent=sheet.names[position]),
                )
            )


def _reseat(
    transaction: Transaction, tournament: LoadedTournament, sheet: Sheet, seats: Sequence[Side]
) -> Sheet:
    sheet.update_cache(transaction.session)  # Takes a lifted forfeit out of the old sides' tallies.
    if sheet.row.table_number and not tournament.state.format.many_sided:
        sheet.row.sqlmodel_update(clock(tournament.row, datetime.now(UTC)))
    for side in sheet.sides:
        transaction.session.delete(side)
    transaction.session.flush()
    transaction.session.add_all(
        SideRow(**side_columns(sheet.id, position, tournament.people_of(side), side))
        for position, side in enumerate(seats)
    )
    sheet.row.first_dealer = _dealer(tournament, seats)
    return load_sheet(transaction.session, sheet.id)


def _dealer(tournament: LoadedTournament, seats: Sequence[Side]) -> int | None:
    return next((seat for seat, side in enumerate(seats) if tournament.row.dealer in side), None)


def forfeit_line(fixture: Fixture, seated: Sequence[Side]) -> lines.WalkoverLine | None:
    """Return the walkover that withdrawals give this fixture, if they decide it."""
    if fixture.status is not schedule.Status.FORFEITED:
        return None
    absent = [seat for seat, side in enumerate(seated) if side != _forfeited_to(fixture)]
    return lines.WalkoverLine(absent, withdrawn=True)


def _void(transaction: Transaction, sheets: Sequence[Sheet], force: bool) -> None:
    played = [sheet for sheet in sheets if _is_played(sheet)]
    named = messages.describe_matches(played)
    if played and not force:
        refusal = _("That would void what was already played: {matches}.").format(matches=named)
        raise Conflict(refusal, how_to_void(transaction, played[-1].id))
    if played:
        transaction.news.append(_("Voided {lines}.").format(lines=named))
    void_all(transaction, sheets)


def _open(
    transaction: Transaction,
    tournament: LoadedTournament,
    fixtures: Sequence[Fixture],
    agreed: Mapping[str | None, Terms],
) -> None:
    """Store the fixtures' matches. One that replaces a void match keeps the terms ``agreed``."""
    new_matches = [
        _new_match(tournament, fixture, agreed.get(fixture.key, tournament.terms))
        for fixture in fixtures
    ]
    for fixture, new, match in zip(
        fixtures, new_matches, store_matches(transaction, new_matches), strict=True
    ):
        ending = Ending.WITHDRAWAL if new.lines else None
        tournament.matches[fixture.key] = ScheduledMatch(
            match, new.columns["status"], ending, None, _seats(fixture), _forfeited_to(fixture)
        )


def _new_match(tournament: LoadedTournament, fixture: Fixture, terms: Terms) -> NewMatch:
    seats = _seats(fixture)
    forfeit = forfeit_line(fixture, seats)
    unplayed = Status.READY if fixture.status is schedule.Status.READY else Status.WAITING
    return NewMatch(
        tournament.row.rules_id,
        terms._replace(may_draw=fixture.may_draw),
        tournament.row.played_on or today(),
        [tournament.people_of(side) for side in seats],
        lines=[forfeit] if forfeit else [],
        entrants=seats,
        columns={
            "tournament_id": tournament.row.id,
            "fixture": fixture.key,
            "section": fixture.section,
            "round": fixture.round,
            "stage": fixture.stage,
            "rounds_to_final": fixture.rounds_to_final,
            "first_dealer": _dealer(tournament, seats),
            "status": Status.FINISHED if forfeit else unplayed,
        },
    )
