"""Puts back the rows that some changes altered, and then all that follows from those rows."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from sqlmodel import Session, col, select

from scorekeeper.club.records.matches import OPEN, Kind
from scorekeeper.club.sheets.lines import is_forfeit
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.sheet import Sheet, people_of, stored_figures
from scorekeeper.club.sheets.totals import TotalsUpdate
from scorekeeper.club.tournaments import messages
from scorekeeper.club.tournaments.changing import follow_settings
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.tournaments.substitutes import seat_substitutes
from scorekeeper.club.tournaments.sync import restore_voided, sync_matches
from scorekeeper.club.tournaments.table_numbers import note_new_players, seating
from scorekeeper.club.transaction import Transaction
from scorekeeper.club.undo.dependents import names_taken, standing_since
from scorekeeper.club.undo.refusals import check_is_undoable, check_result, name_is_taken
from scorekeeper.club.undo.touched_rows import SEATING, LoggedChange, changes_from
from scorekeeper.store.batches import batches
from scorekeeper.store.journal_rollback import NameInUse, Rollback
from scorekeeper.store.plain_rows import read_plain
from scorekeeper.store.season_rows import NightRow
from scorekeeper.store.tables import ChangeRow, LineRow, MatchRow, SideRow, TournamentRow


def roll_back(
    transaction: Transaction, chain: Sequence[LoggedChange], log: Mapping[int, LoggedChange]
) -> set[int]:
    """Undo the changes, newest first, and return any others whose scores would be lost by it.

    If it returns some, the caller must roll the transaction back and try again with them.
    """
    session, ids = transaction.session, {change.id for change in chain}
    # Undoing an undo brings its changes back, and the later of them must go again.
    ids |= {target for change in chain for target in change.targets if target > chain[0].id}
    matches = {match for change in ids for match in log[change].matches}
    tournaments = _tournaments_touched(session, [log[change] for change in ids])
    seatings = {each: seating(session, each) for each in tournaments}
    seated = {match for tables in seatings.values() for match, _people in tables.values()}
    earlier_sides = {
        sheet.id: set(sheet.state.playing) for sheet in load_sheets(session, [*seated & matches])
    }
    others = [change for change in standing_since(chain[0].id, log) if change.id not in ids]
    moved_on = _tournaments_touched(session, others) & tournaments

    _take_out_of_totals(session, matches)
    for change in sorted(ids, reverse=True):
        _put_back(transaction, change, with_seating=not moved_on)
    if lost := _work_out_figures(session, matches) | _nights_lost(transaction, others):
        return lost
    tournaments |= _tournaments_touched(session, chain)
    for row in session.exec(
        select(TournamentRow).where(col(TournamentRow.id).in_(tournaments))
    ).all():
        if row.deleted_by is None:
            transaction.earlier_seating = seatings.get(row.id, {})
            _note_who_left_or_came_back(transaction, row, earlier_sides)
            _sync(transaction, row, [change.id for change in chain if not change.row.journaled])
    if lost := _scores_voided(transaction):
        return lost
    check_result(session, matches, tournaments)
    return set()


def _put_back(transaction: Transaction, change_id: int, with_seating: bool) -> None:
    session = transaction.session
    if session.get_one(ChangeRow, change_id).undone:
        return
    change = changes_from(session, change_id, change_id)[change_id]
    check_is_undoable(change.row)
    for _table, _holder, name in names_taken(session, change):
        raise name_is_taken(name)
    earlier, own_matches = change.journal, change.journal["matches"].created
    if not with_seating:
        for key, values in earlier["matches"].changed.items():
            earlier["matches"].changed[key] = {c: values[c] for c in values.keys() - SEATING}
        earlier["matches"].changed = {k: v for k, v in earlier["matches"].changed.items() if v}
    lines = [key for key in change.lines if key[:1] not in own_matches]
    if _must_keep_its_lines(session, change):
        earlier["lines"].changed |= {key: {"removed_by": transaction.log()} for key in lines}
        earlier["sides"].created.clear()
    else:
        earlier["lines"].created |= dict.fromkeys(lines)
    change.row.undone = True
    session.flush()
    try:
        Rollback(session.connection(), transaction.journal).restore(earlier)
    except NameInUse as clash:
        raise name_is_taken(clash.name) from None
    session.expire_all()


def _must_keep_its_lines(session: Session, change: LoggedChange) -> bool:
    """Tell whether it seated a newcomer whose place other lines, even removed ones, refer to."""
    if not change.row.journaled:
        return True
    seated = {key[0] for key in change.journal["sides"].created} & {change.row.match_id}
    later = select(LineRow.id).where(
        col(LineRow.match_id).in_(seated), LineRow.added_by > change.id
    )
    return bool(seated) and session.exec(later.limit(1)).first() is not None


def _tournaments_touched(session: Session, changes: Collection[LoggedChange]) -> set[int]:
    journals = [each.journal[table] for each in changes for table in ("tournaments", "entrants")]
    found = {key[0] for rows in journals for key in rows.keys}
    for some in batches({match for change in changes for match in change.matches}):
        theirs = select(MatchRow.tournament_id).where(col(MatchRow.id).in_(some)).distinct()
        found.update(session.exec(theirs))
    nights = {key[0] for change in changes for key in change.journal["nights"].keys}
    found.update(session.exec(select(NightRow.tournament_id).where(col(NightRow.id).in_(nights))))
    return set(filter(None, found))


def _nights_lost(transaction: Transaction, others: Iterable[LoggedChange]) -> set[int]:
    """Return the changes whose nights went along with a season or a tournament."""
    gone = transaction.journal["nights"].deleted.keys()
    return {each.id for each in others if not gone.isdisjoint(each.journal["nights"].created)}


def _take_out_of_totals(session: Session, matches: Iterable[int]) -> None:
    totals = TotalsUpdate()
    for some in batches(matches):
        rows = read_plain(session.connection(), MatchRow, col(MatchRow.id).in_(some))
        by_id = {row.id: row for row in rows}
        for side in read_plain(session.connection(), SideRow, col(SideRow.match_id).in_(some)):
            match = by_id[side.match_id]
            totals.subtract(match.rules_id, people_of(side), stored_figures(side), match.played_on)
    totals.write(session)


def _work_out_figures(session: Session, matches: Iterable[int]) -> set[int]:
    """Count the matches in the totals again. Return the changes whose lines no longer fit."""
    totals, lost = TotalsUpdate(), set()
    for sheet in load_sheets(session, sorted(matches)):
        lost |= {line.row.added_by for line, _error in sheet.replay.invalid}
        for side in sheet.sides:
            side.verdict = None  # It has been taken out of the totals already.
        sheet.store_summary(totals)
    totals.write(session)
    return lost


def _note_who_left_or_came_back(
    transaction: Transaction, row: TournamentRow, earlier_sides: Mapping[int, set[int]]
) -> None:
    """A side that left a table of many is still on its sheet, so the seating does not show it."""
    for sheet in load_sheets(transaction.session, list(earlier_sides)):
        if (
            sheet.row.tournament_id == row.id
            and set(sheet.state.playing) != earlier_sides[sheet.id]
        ):
            note_new_players(transaction, sheet)


def _sync(transaction: Transaction, row: TournamentRow, unjournaled: Iterable[int]) -> None:
    session = transaction.session
    for change in unjournaled:
        restore_voided(transaction, row.id, change)
    tournament = LoadedTournament(session, row)
    told = len(transaction.news)
    sync_matches(transaction, tournament, force=True)
    del transaction.news[told:]  # Whatever was voided makes the caller start again.
    if any(transaction.journal["entrants"].changed):
        unfinished = [each.id for each in tournament.matches.values() if each.status in OPEN]
        for sheet in load_sheets(session, unfinished):
            seat_substitutes(transaction, tournament, sheet)
    put_back = transaction.journal["tournaments"].changed.get((row.id,), {})
    follow_settings(transaction, tournament, set(put_back))
    messages.tell_of_tables(transaction, tournament)


def _scores_voided(transaction: Transaction) -> set[int]:
    voided = select(MatchRow.id).where(MatchRow.voided_by == transaction.log())
    sheets = load_sheets(transaction.session, transaction.session.exec(voided).all())
    return {change for sheet in sheets for change in _played_by(sheet)}


def _played_by(sheet: Sheet) -> Iterator[int]:
    for line in sheet.lines:
        if line.row.kind != Kind.TERMS and not is_forfeit(line.content):
            yield line.row.added_by
