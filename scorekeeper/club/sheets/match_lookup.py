"""Finds the match that is meant by an id, by the names of its players, or by nothing at all."""

from collections.abc import Sequence
from operator import itemgetter

from sqlalchemy import ColumnElement, exists, func, or_
from sqlalchemy.sql.expression import Select
from sqlmodel import Session, col, select

from scorekeeper import limits
from scorekeeper.club.records.matches import OPEN, Status
from scorekeeper.club.sheets.loading import load_sheet, load_sheets
from scorekeeper.club.sheets.player_lookup import (
    no_such_player,
    player_called,
    player_names,
    read_side,
)
from scorekeeper.club.sheets.refusals import already_over
from scorekeeper.club.sheets.sheet import Sheet, people_of
from scorekeeper.club.sheets.team_lookup import has_any_team, teams_called, teams_playing_as
from scorekeeper.errors import Ambiguous, Conflict, NotFound, OverLimit, Refusal, WrongArguments
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, all_of, some_of
from scorekeeper.notation.names import name_fit, people_called
from scorekeeper.notices import Field, Notice
from scorekeeper.store.tables import ChangeRow, LineRow, MatchRow, PlayerRow, SideRow

_MATCHES_SHOWN = 6
_MATCHES_OFFERED = 64
_TABLES_SHOWN = 12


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


def sheet_to_play(
    session: Session, match_id: int | None, names: Sequence[str] = (), table: int | None = None
) -> Sheet:
    """Find the match that takes the next round or result."""
    _refuse_match_with_table(match_id, table)
    if table is not None:
        match_id = _open_at_table(session, table, names) or _last_at_table(session, table)
    elif match_id is None:
        match_id = _match_to_play(session, names)
    sheet = changeable_sheet(session, match_id)
    if sheet.row.status == Status.FINISHED:
        raise already_over(sheet)
    if not sheet.sides:
        raise Conflict(
            _("Match {id} is not ready: it waits for an earlier result.").format(id=sheet.id)
        )
    return sheet


def sheet_to_correct(
    session: Session, match_id: int | None, names: Sequence[str], table: int | None = None
) -> Sheet:
    """Find the named players' match that changed last and has something to fix."""
    _refuse_match_with_table(match_id, table)
    if match_id is not None:
        return changeable_sheet(session, match_id)
    theirs = _with_all(session, names, [Status.PLAYING, Status.FINISHED])
    if table is not None:
        _last_at_table(session, table)
        theirs.append(_at_table(table))
    if theirs:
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
    begun = [Status.PLAYING, Status.FINISHED]
    strangers = [
        has_any_of([each for each in _players_called(session, name, begun) if each not in seated])
        for name in _people_in(session, names)
        if not player_called(session, name)
    ]
    that_day = [col(MatchRow.played_on) == sheet.row.played_on, *theirs]
    if strangers and (others := _matching(session, begun, [*that_day, or_(*strangers)])):
        raise Ambiguous(
            _("Several matches fit: {matches}. Type more of the name.").format(
                matches=_listed(session, sorted([sheet.id, *others]))
            ),
            _say_which(session, ()),
            field="match",
            matches=sorted([sheet.id, *others])[:_MATCHES_OFFERED],
        )


def sheet_to_show(session: Session, match_id: int | None, table: int | None) -> Sheet:
    """Find a match by its id or its table, or else the one that changed last."""
    _refuse_match_with_table(match_id, table)
    if table is not None:
        match_id = _open_at_table(session, table, ()) or _last_at_table(session, table)
    return latest_sheet(session) if match_id is None else visible_sheet(session, match_id)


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


def _say_which(session: Session, matches: Sequence[int]) -> Hint:
    """Ask for a table if each of these matches has one of its own, and otherwise for an id."""
    some = matches[:_MATCHES_OFFERED]
    tables = set(session.exec(select(MatchRow.table_number).where(col(MatchRow.id).in_(some))))
    by_table = some and None not in tables and len(tables) == len(some)
    return Hint(_("To say which"), HintAction.RETRY, **{"table" if by_table else "match": None})


def _refuse_match_with_table(match_id: int | None, table: int | None) -> None:
    if match_id is not None and table is not None:
        fields = {"option": Field("match", _("Match")), "other": Field("table", _("Table"))}
        raise WrongArguments(Notice.formatted(_("Give {option} or {other}, not both."), **fields))


def _at_table(table: int) -> ColumnElement[bool]:
    # A number too large for the column is nobody's table.
    return col(MatchRow.table_number) == (table if abs(table) < 2**31 else 0)


def _open_at_table(session: Session, table: int, names: Sequence[str]) -> int | None:
    """Find the open match at a table. Names decide only where two events share the number."""
    found = _matching(session, OPEN, [_at_table(table)])
    if len(found) > 1 and names:
        theirs = _with_all(session, names, OPEN)
        found = _matching(session, OPEN, [_at_table(table), *theirs]) or found
    return _only(session, found)


def _last_at_table(session: Session, table: int) -> int:
    there = select(MatchRow.id).where(_at_table(table), ~col(MatchRow.void))
    by_last_line = func.max(func.coalesce(LineRow.added_by, 0)).desc()
    last = there.outerjoin(LineRow).group_by(col(MatchRow.id)).order_by(by_last_line).limit(1)
    if found := session.exec(last).first():
        return found
    seated = select(MatchRow.table_number).where(col(MatchRow.status).in_(OPEN)).distinct()
    tables = sorted(filter(None, session.exec(seated)))
    raise NotFound(
        _("There is no match at table {table}.").format(table=table),
        _("The tables in play are {tables}.").format(
            tables=some_of(tables[:_TABLES_SHOWN], len(tables))
        )
        if tables
        else _("Only a tournament's matches have tables, once they are drawn."),
        field="table",
    )


def _match_to_play(session: Session, names: Sequence[str]) -> int:
    theirs = _with_all(session, names, [*OPEN, Status.WAITING])
    found = _only(session, _matching(session, OPEN, theirs))
    if found is None and len(names) > 1:
        # A league match can be played early by naming both sides.
        found = next(iter(_matching(session, [Status.WAITING], theirs)), None)
    if found is None:
        raise _no_open_match(session, names, theirs)
    return found


def _with_all(
    session: Session, names: Sequence[str], likely: Sequence[Status]
) -> list[ColumnElement[bool]]:
    """Return the conditions that a match has everyone named."""
    if len(names) > limits.SIDES:
        raise OverLimit(_("No match has more than {limit} sides.").format(limit=limits.SIDES))
    return [_has_side_called(session, name, likely) for name in _people_in(session, names)]


def _has_side_called(session: Session, name: str, likely: Sequence[Status]) -> ColumnElement[bool]:
    if player := player_called(session, name):  # It is never taken for a part of another name.
        return has_any_of([player.id])
    if teams := teams_playing_as(session, name, likely):
        return has_any_team(teams)
    teams, players = teams_called(session, name), _players_called(session, name, likely)
    if not (teams or players):
        raise no_such_player(session, name)
    return has_any_team(teams) | has_any_of(players) if teams else has_any_of(players)


def _players_called(session: Session, name: str, likely: Sequence[Status]) -> list[int]:
    """Return the players whom a name fits best, preferring those in a ``likely`` match."""
    everyone = player_names(session)
    fitting = {each: full for each, full in everyone.items() if name_fit(name, full) is not None}
    if not fitting:
        return []
    in_likely_match = exists().where(
        or_(col(SideRow.player_id) == PlayerRow.id, col(SideRow.partner_id) == PlayerRow.id),
        col(MatchRow.id) == SideRow.match_id,
        col(MatchRow.status).in_(likely),
    )
    seated = select(PlayerRow.id).where(col(PlayerRow.id).in_(fitting), in_likely_match)
    candidates = {fitting[each]: each for each in session.exec(seated).all() or fitting}
    return [candidates[full] for full in people_called(name, candidates)]


def _people_in(session: Session, names: Sequence[str]) -> list[str]:
    """Split partners. An ampersand stays in the name of a team or a player that the club has."""
    people: list[str] = []
    for typed in names:
        is_team = "&" in typed and teams_called(session, typed)
        people += [typed] if is_team else read_side(session, typed)
    return people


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
            _say_which(session, found),
            field="match",
            matches=list(found[:_MATCHES_OFFERED]),
        )
    return found[0] if found else None


def _listed(session: Session, matches: Sequence[int]) -> str:
    sheets = load_sheets(session, matches[:_MATCHES_SHOWN])
    shown = [_described(sheet) for sheet in sheets]
    return some_of(shown, len(matches))


def _described(sheet: Sheet) -> str:
    sides = " – ".join(sheet.labels)
    if sheet.row.table_number and sheet.row.status in OPEN:
        wording = _("{id} ({sides}) at table {table}")
        return wording.format(id=sheet.id, sides=sides, table=sheet.row.table_number)
    return f"{sheet.id} ({sides})"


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
