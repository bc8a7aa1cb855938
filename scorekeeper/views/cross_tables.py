"""Lays out a league as a cross table, for both the terminal and the pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.match import Verdict
from engine.tournament.schedule import Section
from scorekeeper.club.records.matches import Match, Side, Status
from scorekeeper.club.records.tournaments import Rank, Tournament
from scorekeeper.i18n import _
from scorekeeper.views import phrases
from scorekeeper.views.standings_tables import ranking_figure, ranking_heading


class Meeting(NamedTuple):
    """One match as one of its sides sees it."""

    text: str
    won: bool
    match: Match
    opponent: Side

    @property
    def is_pending(self) -> bool:
        return self.match.status not in (Status.FINISHED, Status.VOID)


class CrossTable(NamedTuple):
    title: str
    ranks: Sequence[Rank]
    heading: str
    figures: Sequence[str]
    """What ranks each row, which ``heading`` names."""
    cells: list[list[list[Meeting]]]
    """Indexed by row and then column, in the order of ``ranks``, with one meeting for each leg."""

    def upcoming(self) -> list[Meeting | None]:
        """Return each row's current or next meeting, or ``None`` if it has played them all."""

        def turn(meeting: Meeting) -> tuple[bool, int]:
            placing = meeting.match.placing
            return not meeting.match.is_open, (placing and placing.round) or 0

        pending = ([each for cell in row for each in cell if each.is_pending] for row in self.cells)
        return [min(meetings, key=turn, default=None) for meetings in pending]


def cross_tables(tournament: Tournament) -> Iterator[CrossTable]:
    meetings: defaultdict[tuple[str | None, ...], list[Meeting]] = defaultdict(list)
    for fixture in tournament.fixtures:
        if fixture.section in (Section.MAIN, Section.GROUP):
            names = tuple(seat.name for seat in fixture.seats)
            meetings[names].append(_meeting(fixture.match, 0))
            meetings[names[::-1]].append(_meeting(fixture.match, 1))
    for group, ranks in (tournament.groups or {0: tournament.first_stage}).items():
        cells = [[meetings[row.name, column.name] for column in ranks] for row in ranks]
        yield CrossTable(
            _("Group {group}").format(group=group) if group else "",
            ranks,
            ranking_heading(tournament),
            [ranking_figure(tournament, row) for row in ranks],
            cells,
        )


def _meeting(match: Match, side: int) -> Meeting:
    own, other = match.sides[side], match.sides[1 - side]
    won = own.verdict is Verdict.WON
    if match.status is not Status.FINISHED:
        return Meeting(f"#{match.id}", False, match, other)
    if match.ending and match.ending.is_walkover:
        return Meeting(_("w/o") if won else "–", won, match, other)
    if match.has_only_winner:
        return Meeting(phrases.total(match, own), won, match, other)
    return Meeting(f"{own.total}–{other.total}", won, match, other)
