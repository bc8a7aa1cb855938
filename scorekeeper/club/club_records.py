"""Works out the club's records: the best of its players' personal bests, and their titles."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date

from sqlalchemy import exists
from sqlmodel import Session, col, select

from scorekeeper.club.personal_bests import PERSONAL_BESTS, Best, Bests
from scorekeeper.club.records.matches import OPEN
from scorekeeper.club.records.standings import ClubRecords, Feat, TitleHolder
from scorekeeper.club.replays import Replay
from scorekeeper.club.sheets.player_lookup import player_names
from scorekeeper.club.sheets.results import Scope
from scorekeeper.club.sheets.totals import other_games
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.notation.names import side_name
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import MatchRow, TournamentRow

_LISTED = 5
_SHORTEST_RUN = 2


def records_of(session: Session, scope: Scope) -> ClubRecords:
    names = player_names(session)
    bests = list(map(Bests.from_body, Replay(session, PERSONAL_BESTS, scope).latest.values()))
    return ClubRecords(
        scope.name,
        most_xeris=_top((each.xeris for each in bests), names),
        comebacks=_top((each.comeback for each in bests), names),
        longest_runs=_top((each.run for each in bests if each.run.value >= _SHORTEST_RUN), names),
        titles=_title_holders(session, scope, names),
        others=other_games(session, scope.ids),
    )


def _top(bests: Iterable[Best], names: Mapping[int, str]) -> tuple[Feat, ...]:
    """Return the greatest feats, the earlier first. One that partners share is listed once."""
    feats = {
        Feat(
            side_name(tuple(names[player] for player in best.people)),
            best.value,
            date.fromisoformat(best.day),
            best.match,
            best.round,
        )
        for best in bests
        if best.value
    }
    return tuple(sorted(feats, key=lambda f: (-f.value, f.date, f.match, fold(f.name)))[:_LISTED])


def _title_holders(
    session: Session, scope: Scope, names: Mapping[int, str]
) -> tuple[TitleHolder, ...]:
    under_way = exists().where(
        col(MatchRow.tournament_id) == TournamentRow.id, col(MatchRow.status).in_(OPEN)
    )
    held = select(TournamentRow).where(
        col(TournamentRow.rules_id).in_(scope.ids),
        col(TournamentRow.deleted_by).is_(None),
        ~under_way,
    )
    won = defaultdict[str, list[str]](list)
    for row in session.exec(held.order_by(col(TournamentRow.id))).all():
        tournament = LoadedTournament(session, row)
        if (champion := tournament.state.champion) is not None:
            for player in tournament.people[champion]:
                won[names[player]].append(row.name)
    in_order = sorted(won, key=lambda name: (-len(won[name]), fold(name)))
    return tuple(TitleHolder(name, tuple(won[name])) for name in in_order)
