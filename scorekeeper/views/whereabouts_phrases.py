"""Says in words where an entrant is, or what they are waiting for."""

from collections.abc import Iterable

from engine.tournament.format import Shape
from engine.tournament.stages.qualifying import Prospect
from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.club.records.whereabouts import Activity, AwaitedMatch, Whereabouts
from scorekeeper.i18n import _, all_of


def describe(whereabouts: Whereabouts, tournament: Tournament) -> str:
    """Return a phrase such as ``waiting for the winner of table 4``."""
    opponents = (
        all_of(map(tournament.label, whereabouts.opponents)) if whereabouts.opponents else ""
    )
    match whereabouts.activity:
        case Activity.AT_TABLE:
            wording = _("playing {opponents} at table {table}")
            return wording.format(opponents=opponents, table=whereabouts.table)
        case Activity.QUEUED:
            wording = _("number {place} in the queue for a table, to play {opponents}")
            return wording.format(opponents=opponents, place=whereabouts.place_in_queue)
        case Activity.AWAITING_MATCH if whereabouts.awaited:
            return _awaiting(whereabouts.awaited, tournament)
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


def standing(entrant: str, tournament: Tournament) -> str:
    """Say which place an entrant holds, and whether they reach the next stage."""
    if tournament.shape is Shape.TREE and not tournament.finished:
        return ""
    wording, tables = _("Place {place} of {count}."), [tournament.ranks]
    if tournament.groups and not tournament.finished:
        wording, tables = _("Place {place} of {count} in the group."), [*tournament.groups.values()]
    elif tournament.stage > 1 and not tournament.finished:
        wording, tables = (
            _("Place {place} of {count} in the first stage."),
            [tournament.first_stage],
        )
    prospects = {
        Prospect.THROUGH: _("Through to the next stage."),
        Prospect.OUT: _("Cannot reach the next stage."),
        Prospect.IN_DOUBT: _("Can still reach the next stage."),
    }
    for rows in tables:
        for row in rows:
            if row.name == entrant and (row.played or row.score):
                place = wording.format(place=row.rank, count=len(rows))
                if row.prospect and tournament.stage == 1:
                    return f"{place} {prospects[row.prospect]}"
                return place
    return ""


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


def _awaiting(match: AwaitedMatch, tournament: Tournament) -> str:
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
    sides = " – ".join(map(tournament.label, match.sides))
    return wording.format(table=match.table, sides=sides, id=match.id)
