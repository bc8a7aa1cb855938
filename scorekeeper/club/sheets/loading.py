"""Loads matches from the database, each as a ``Sheet``."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import Integer, bindparam
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from scorekeeper.club.records.log import Action
from scorekeeper.club.sheets.sheet import Sheet, StoredLine
from scorekeeper.errors import NotFound
from scorekeeper.games.rule_sets import restore_rules
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.store.batches import batches
from scorekeeper.store.tables import (
    ChangeRow,
    EntrantRow,
    LineRow,
    MatchRow,
    PlayerRow,
    RulesRow,
    SideRow,
    TournamentRow,
)

_LARGEST_ID = 2**31 - 1


_ids = bindparam("ids", type_=Integer, expanding=True)
_partner = aliased(PlayerRow)
_entered = (col(EntrantRow.player_id), col(EntrantRow.partner_id))
# When a whole side is replaced, its finished matches do not pass to the new team's name.
_still_its_entrant = (
    (col(EntrantRow.tournament_id) == MatchRow.tournament_id)
    & (col(EntrantRow.number) == SideRow.entrant)
    & (col(SideRow.player_id).in_(_entered) | col(SideRow.partner_id).in_(_entered))
)
_MATCHES = (
    select(MatchRow, RulesRow.name, RulesRow.definition, TournamentRow.name)
    .select_from(MatchRow)
    .join(RulesRow)
    .outerjoin(TournamentRow, col(TournamentRow.id) == MatchRow.tournament_id)
    .where(col(MatchRow.id).in_(_ids))
)
_SIDES = (
    select(SideRow, PlayerRow.name, _partner.name, EntrantRow.team)
    .select_from(SideRow)
    .join(MatchRow)
    .join(PlayerRow, col(PlayerRow.id) == SideRow.player_id)
    .outerjoin(_partner, col(_partner.id) == SideRow.partner_id)
    .outerjoin(EntrantRow, _still_its_entrant)
    .where(col(SideRow.match_id).in_(_ids))
    .order_by(col(SideRow.match_id), col(SideRow.position))
)
_LINES = select(LineRow).where(col(LineRow.match_id).in_(_ids))


def load_sheets(session: Session, ids: Iterable[int]) -> Iterator[Sheet]:
    """Yield those that exist, in the order asked for, with only one batch in memory at a time."""
    for some in batches(ids):
        sheets = _load(session, some)
        yield from (sheets[match] for match in some if match in sheets)


def load_sheet(session: Session, match_id: int) -> Sheet:
    if 0 < match_id <= _LARGEST_ID and (sheet := _load(session, [match_id]).get(match_id)):
        return sheet
    raise NotFound(
        _("There is no match {id}.").format(id=match_id),
        Hint(_("To list them"), HintAction.LIST_MATCHES),
        field="match",
    )


def _load(session: Session, ids: Sequence[int]) -> dict[int, Sheet]:
    wanted = {"ids": ids}
    sheets = {
        row.id: Sheet(row, restore_rules(rules, definition), tournament)
        for row, rules, definition, tournament in session.exec(_MATCHES, params=wanted)
    }
    for side, player, partner, team in session.exec(_SIDES, params=wanted):
        sheets[side.match_id].sides.append(side)
        sheets[side.match_id].lineups.append((player, partner) if partner else (player,))
        if team:
            sheets[side.match_id].teams[side.position] = team
    for line in session.exec(_LINES, params=wanted):
        sheets[line.match_id].history.append(StoredLine(line))
    return sheets


def standing_fixes(session: Session, sheet: Sheet) -> Sequence[int]:
    """Return the fixes whose removed lines an undo could still bring back."""
    removers = [line.row.removed_by for line in sheet.history if line.row.removed_by]
    standing = select(ChangeRow.id).where(
        col(ChangeRow.id).in_(removers),
        ChangeRow.match_id == sheet.id,
        ChangeRow.action == Action.FIX,
        ~col(ChangeRow.undone),
    )
    return session.exec(standing).all() if removers else ()
