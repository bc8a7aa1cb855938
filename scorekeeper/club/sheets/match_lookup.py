"""Finds the match that is meant by an id, by the names of its players, or by nothing at all."""

from collections.abc import Sequence
from operator import itemgetter

from sqlalchemy import ColumnElement, exists, func, or_
from sqlalchemy.sql.expression import Select
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from scorekeeper import limits
from scorekeeper.club.records.matches import OPEN, Status
from scorekeeper.club.sheets.loading import load_sheet, load_sheets
from scorekeeper.club.sheets.player_lookup import no_such_player, player_called
from scorekeeper.club.sheets.refusals import already_over
from scorekeeper.club.sheets.sheet import Sheet, people_of
from scorekeeper.errors import Ambiguous, Conflict, NotFound, OverLimit, Refusal
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, all_of, some_of
from scorekeeper.notation.names import read_lineup
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import ChangeRow, LineRow, MatchRow, PlayerRow, SideRow

_MATCHES_SHOWN = 6


def visible_sheet(session: Session, match_id: int) -> Sheet:
    """Load a match, and refuse one that was deleted."""
    sheet = load_sheet(session, match_id)
    if sheet.row.void and sheet.tournament is None:
        raise NotFound(_("Match {id} was deleted.").format(id=match_id), how_to_restore(match_id))
    return sheet


def changeable_sheet(session: Session, match_id: int) -> Sheet:
    """Load a match, and refuse one that was deleted or that its tournament has voided."""
    sheet = visible_sheet(session, match_id)
    if sheet.row.void:
        raise Conflict(
            _("Match {id} is void: its tournament no longer has it.").format(id=match_id)
        )
    return sheet


def sheet_to_play(session: Session, match_id: int | None, names: Sequence[str] = ()) -> Sheet:
    """Find the match that takes the next round or result."""
    if match_id is None:
        match_id = _match_to_play(session, names)
    sheet = changeable_sheet(session, match_id)
    if sheet.row.status == Status.FINISHED:
        raise already_over(sheet)
    if not sheet.sides:
        raise Conflict(
            _("Match {id} is not ready: it waits for an earlier result.").format(id=sheet.id)
        )
    return sheet


def sheet_to_correct(session: Session, match_id: int | None, names: Sequence[str]) -> Sheet:
    """Find the named players' match that changed last and has something to fix."""
    if match_id is not None:
        return changeable_sheet(session, match_id)
    theirs = _with_all(session, names)
    if names:
        _only(session, _matching(session, [Status.PLAYING], theirs))
    standing = col(LineRow.removed_by).is_(None)
    written = select(LineRow.added_by, LineRow.match_id).join(MatchRow).where(standing)
    changed = (
        select(ChangeRow.id, MatchRow.id)
        .join(MatchRow, col(MatchRow.id) == ChangeRow.match_id)
        .where(exists().where(col(LineRow.match_id) == MatchRow.id, standing))
    )
    # An import's lines have no change of their own. In a tie, the match that was typed into wins.
    latest = [
        found
        for query, order in ((changed, ChangeRow.id), (written, LineRow.id))
        for found in session.exec(
            query.where(~col(MatchRow.void), *theirs).order_by(col(order).desc()).limit(1)
        )
    ]
    if not latest:
        raise NotFound(_("There is no recorded round or result to fix."))
    _change, match_id = max(latest, key=itemgetter(0))
    sheet = load_sheet(session, match_id)
    _refuse_shared_prefixes(session, sheet, names, theirs)
    return sheet


def _refuse_shared_prefixes(
    session: Session, sheet: Sheet, names: Sequence[str], theirs: Sequence[ColumnElement[bool]]
) -> None:
    """Refuse ``m`` on a day when both Maria and Manolis played, since it could mean either."""
    seated = [player for side in sheet.sides for player in people_of(side)]
    strangers = [
        has_any_of(_prefixed(name).where(col(PlayerRow.id).not_in(seated)))
        for name in _people_in(names)
        if not player_called(session, name)
    ]
    that_day = [col(MatchRow.played_on) == sheet.row.played_on, *theirs]
    begun = [Status.PLAYING, Status.FINISHED]
    if strangers and (others := _matching(session, begun, [*that_day, or_(*strangers)])):
        raise Ambiguous(
            _("Several matches fit: {matches}. Type more of the name.").format(
                matches=_listed(session, sorted([sheet.id, *others]))
            ),
            _say_which(),
            field="match",
        )


def latest_sheet(session: Session) -> Sheet:
    changed = select(MatchRow.id).join(ChangeRow, col(ChangeRow.match_id) == MatchRow.id)
    for query, order in ((changed, ChangeRow.id), (select(MatchRow.id), MatchRow.id)):
        newest = query.where(~col(MatchRow.void)).order_by(col(order).desc()).limit(1)
        if found := session.exec(newest).first():
            return load_sheet(session, found)
    raise NotFound(_("There is no match yet."), _open_one())


def has_any_of(players: Sequence[int] | Select[int]) -> ColumnElement[bool]:
    """Return the SQL condition that a match has any of these players."""
    return exists().where(
        col(SideRow.match_id) == MatchRow.id,
        or_(col(SideRow.player_id).in_(players), col(SideRow.partner_id).in_(players)),
    )


def how_to_restore(match: int) -> Hint:
    return Hint(_("To bring it back"), HintAction.RESTORE_MATCH, match=match)


def _open_one() -> Hint:
    return Hint(_("To open one"), HintAction.NEW_MATCH)


def _say_which() -> Hint:
    return Hint(_("To say which"), HintAction.RETRY, match=None)


def _match_to_play(session: Session, names: Sequence[str]) -> int:
    theirs = _with_all(session, names)
    found = _only(session, _matching(session, OPEN, theirs))
    if found is None and len(names) > 1:
        # A league match can be played early by naming both sides.
        found = next(iter(_matching(session, [Status.WAITING], theirs)), None)
    if found is None:
        raise _no_open_match(session, names, theirs)
    return found


def _with_all(session: Session, names: Sequence[str]) -> list[ColumnElement[bool]]:
    """Return the conditions that a match has everyone named. An exact name beats a prefix."""
    if len(names) > limits.SIDES:
        raise OverLimit(_("No match has more than {limit} sides.").format(limit=limits.SIDES))
    conditions = []
    for name in _people_in(names):
        if player := player_called(session, name):
            conditions.append(has_any_of([player.id]))
        elif session.exec(_prefixed(name).limit(1)).first():
            conditions.append(has_any_of(_prefixed(name)))
        else:
            raise no_such_player(session, name)
    return conditions


def _people_in(names: Sequence[str]) -> list[str]:
    return [person for typed in names for person in read_lineup(typed)]


def _prefixed(name: str) -> SelectOfScalar[int]:
    key = fold(name)
    return select(PlayerRow.id).where(func.substr(PlayerRow.key, 1, len(key)) == key)


def _matching(
    session: Session, statuses: Sequence[Status], conditions: Sequence[ColumnElement[bool]]
) -> list[int]:
    # Sorted here: asked for the first few by id, a database may walk every match ever played.
    query = select(MatchRow.id).where(col(MatchRow.status).in_(statuses), *conditions)
    return sorted(session.exec(query))


def _only(session: Session, found: Sequence[int]) -> int | None:
    if len(found) > 1:
        raise Ambiguous(
            _("Several open matches fit: {matches}.").format(matches=_listed(session, found)),
            _say_which(),
            field="match",
        )
    return found[0] if found else None


def _listed(session: Session, matches: Sequence[int]) -> str:
    sheets = load_sheets(session, matches[:_MATCHES_SHOWN])
    shown = [f"{sheet.id} ({' – '.join(sheet.names)})" for sheet in sheets]
    return some_of(shown, len(matches))


def _no_open_match(
    session: Session, names: Sequence[str], theirs: Sequence[ColumnElement[bool]]
) -> Refusal:
    if not names:
        return NotFound(_("There is no open match."), _open_one())
    newest = (
        select(MatchRow.id).where(~col(MatchRow.void), *theirs).order_by(col(MatchRow.id).desc())
    )
    if last := session.exec(newest.limit(1)).first():
        sheet = load_sheet(session, last)
        if sheet.row.status == Status.FINISHED:
            return already_over(sheet)
    if apart := _matching(session, OPEN, [or_(*theirs)]):
        return NotFound(
            _("{names} have no open match together. Their open matches: {matches}.").format(
                names=all_of(names), matches=_listed(session, apart)
            )
        )
    return NotFound(
        _("There is no open match for {names}.").format(names=all_of(names)), _open_one()
    )
