"""Says in words where an entrant is, or what they are waiting for."""

from collections.abc import Iterable

from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.club.records.whereabouts import Activity, AwaitedMatch, Whereabouts
from scorekeeper.i18n import _, all_of


def describe(whereabouts: Whereabouts, tournament: Tournament) -> str:
    """Return a phrase such as ``waiting for the winner of table 4``."""
    opponents = all_of(whereabouts.opponents) if whereabouts.opponents else ""
    match whereabouts.activity:
        case Activity.AT_TABLE:
            wording = _("playing {opponents} at table {table}")
            return wording.format(opponents=opponents, table=whereabouts.table)
        case Activity.QUEUED:
            wording = _("number {place} in the queue for a table, to play {opponents}")
            return wording.format(opponents=opponents, place=whereabouts.place_in_queue)
        case Activity.AWAITING_MATCH if whereabouts.awaited:
            return _awaiting(whereabouts.awaited)
        case Activity.AWAITING_MATCH if opponents:
            return _("waiting to play {opponents}").format(opponents=opponents)
        case Activity.AWAITING_DRAW if not tournament.started:
            return _("waiting for the draw")
    return {
        Activity.AWAITING_MATCH: _("waiting for an opponent"),
        Activity.AWAITING_DRAW: _("waiting for the next round"),
        Activity.SITTING_OUT: _("sitting out this round"),
        Activity.DONE: _("no more matches to play"),
        Activity.KNOCKED_OUT: _("out of the tournament"),
        Activity.WITHDRAWN: _("withdrew"),
        Activity.CHAMPION: _("won the tournament"),
    }[whereabouts.activity]


def waiting_lists(
    entrants: Iterable[Whereabouts], tournament: Tournament
) -> dict[str, list[tuple[str, str]]]:
    """Sort those who are still in but have no match now under headings, each with any remark."""
    lists: dict[str, list[tuple[str, str]]] = {}
    waiting = (each for each in entrants if each.is_waiting)
    for each in sorted(waiting, key=lambda each: each.activity.value):
        heading, remark = describe(each, tournament), ""
        if each.activity is Activity.AWAITING_MATCH:
            heading, remark = _("waiting for an opponent"), heading
        lists.setdefault(heading, []).append((each.entrant, remark))
    return lists


def _awaiting(match: AwaitedMatch) -> str:
    if match.table:
        winner = _("waiting for the winner of table {table}")
        loser = _("waiting for the loser of table {table}")
    elif match.sides:
        winner = _("waiting for the winner of {sides}")
        loser = _("waiting for the loser of {sides}")
    else:
        winner = _("waiting for the winner of match {id}")
        loser = _("waiting for the loser of match {id}")
    wording = winner if match.for_winner else loser
    return wording.format(table=match.table, sides=" – ".join(match.sides), id=match.id)
