"""Lays out a league as a cross table, for both the terminal and the pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.match import Verdict
from engine.tournament.schedule import Section
from scorekeeper.club.records.matches import Match, Status
from scorekeeper.club.records.tournaments import Rank, Tournament
from scorekeeper.i18n import _


class Meeting(NamedTuple):
    """One match as one of its sides sees it."""

    text: str
    won: bool


class CrossTable(NamedTuple):
    title: str
    ranks: Sequence[Rank]
    cells: list[list[list[Meeting]]]
    """Indexed by row and then column, in the order of ``ranks``, with one meeting for each leg."""


def cross_tables(tournament: Tournament) -> Iterator[CrossTable]:
    meetings: defaultdict[tuple[str | None, ...], list[Meeting]] = defaultdict(list)
    for fixture in tournament.fixtures:
        if fixture.section in (Section.MAIN, Section.GROUP):
            names = tuple(seat.name for seat in fixture.seats)
            meetings[names].append(_meeting(fixture.match, 0))
            meetings[names[::-1]].append(_meeting(fixture.match, 1))
    for group, ranks in (tournament.groups or {0: tournament.ranks}).items():
        cells = [[meetings[row.name, column.name] for column in ranks] for row in ranks]
        yield CrossTable(_("Group {group}").format(group=group) if group else "", ranks, cells)


def _meeting(match: Match, side: int) -> Meeting:
    own, other = match.sides[side], match.sides[1 - side]
    won = own.verdict is Verdict.WON
    if match.status is not Status.FINISHED:
        return Meeting(f"#{match.id}", won=False)
    if match.ending and match.ending.is_walkover:
        return Meeting(_("w/o") if won else "–", won)
    return Meeting(f"{own.total}–{other.total}", won)
