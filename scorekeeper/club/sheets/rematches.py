"""Counts the wins when the same sides play one match after another."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta

from sqlmodel import Session, col, select

from engine.match import Verdict
from scorekeeper.club.records.matches import Status
from scorekeeper.club.sheets.sheet import Sheet, people_of
from scorekeeper.store.tables import MatchRow, SideRow

_EVENING_ENDS_AT = timedelta(hours=6)


def wins_tonight(session: Session, sheet: Sheet) -> dict[str, int]:
    """Return each side's wins, if this match has just ended and is not their first tonight.

    An evening goes on past midnight, until six in the morning.
    """
    row, now = sheet.row, datetime.now().astimezone()
    evening = ((now - _EVENING_ENDS_AT).date(), now.date())
    if row.tournament_id or row.status != Status.FINISHED or row.played_on not in evening:
        return {}
    one = sheet.sides[0].player_id
    theirs = select(SideRow.match_id).where(
        (SideRow.player_id == one) | (SideRow.partner_id == one)
    )
    tonight = (
        select(SideRow)
        .join(MatchRow)
        .where(col(MatchRow.id).in_(theirs), MatchRow.id <= row.id)
        .where(col(MatchRow.played_on).in_(evening), col(MatchRow.tournament_id).is_(None))
        .where(MatchRow.rules_id == row.rules_id, col(SideRow.verdict).is_not(None))
    )
    verdicts: defaultdict[int, dict[frozenset[int], str | None]] = defaultdict(dict)
    for side in session.exec(tonight):
        verdicts[side.match_id][frozenset(people_of(side))] = side.verdict
    same = [each for each in verdicts.values() if each.keys() == verdicts[row.id].keys()]
    wins = Counter(side for each in same for side in each if each[side] == Verdict.WON)
    seated = zip(sheet.names, sheet.sides, strict=True)
    counts = {name: wins[frozenset(people_of(side))] for name, side in seated if side.verdict}
    return counts if len(same) > 1 else {}
