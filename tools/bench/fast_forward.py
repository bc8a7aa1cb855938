"""Sets up a large stored tournament quickly, by deriving it once a round and not once a result."""

from collections.abc import Callable

from scorekeeper.club import Club
from scorekeeper.club.records.log import Action
from scorekeeper.club.sheets.lines import ResultLine
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.tournaments.loading import load_tournament
from scorekeeper.club.tournaments.sync import sync_matches


def play_open_matches(club: Club, name: str, first_side_wins: Callable[[], bool]) -> None:
    with club.scoring._transaction(Action.IMPORT) as transaction:
        tournament = load_tournament(transaction.session, name)
        ready = [tournament.matches[fixture.key].id for fixture in tournament.state.ready]
        for sheet in load_sheets(transaction.session, ready):
            totals = (151, 120) if first_side_wins() else (120, 151)
            sheet.append(transaction, ResultLine(dict(enumerate(totals))))
            sheet.update_cache(transaction.session)
        sync_matches(transaction, load_tournament(transaction.session, name))
