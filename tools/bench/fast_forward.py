"""Sets up a large stored tournament quickly, by deriving it once a round and not once a result."""

from collections.abc import Callable

from scorekeeper.club import Club
from scorekeeper.club.sheets.lines import result_line
from scorekeeper.club.sheets.sheet import load_sheets
from scorekeeper.club.tournaments.loading import load_tournament
from scorekeeper.club.tournaments.sync import reconcile


def play_open_matches(club: Club, name: str, first_side_wins: Callable[[], bool]) -> None:
    with club.scoring._change_as("import") as work:
        event = load_tournament(work.session, name)
        ready = [event.held[fixture.key].id for fixture in event.state.ready]
        for sheet in load_sheets(work.session, ready):
            totals = (151, 120) if first_side_wins() else (120, 151)
            sheet.write(work, result_line(dict(enumerate(totals))))
            sheet.settle(work.session)
        reconcile(work, load_tournament(work.session, name))
