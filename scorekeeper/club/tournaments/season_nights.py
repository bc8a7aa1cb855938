"""Keeps a tournament's final places with its seasons, so that a table loads no tournament."""

from collections.abc import Sequence

from sqlmodel import Session, select

from engine.tournament.outcomes import Played
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.store.season_rows import NightRow


def nights_that_it_is(session: Session, tournament_id: int) -> Sequence[NightRow]:
    return session.exec(select(NightRow).where(NightRow.tournament_id == tournament_id)).all()


def final_places(tournament: LoadedTournament) -> list[list[int]] | None:
    """Return each entrant's number and place, without those who never came to a match."""
    state = tournament.state
    if not state.finished:
        return None
    played = (each for each in state.facts.outcomes.values() if isinstance(each, Played))
    came = {entrant for outcome in played for side in outcome.sides for entrant in side}
    return [[row.entrant, row.rank] for row in state.standings() if row.won or row.entrant in came]


def update_nights(tournament: LoadedTournament) -> None:
    for night in nights_that_it_is(tournament.session, tournament.row.id):
        night.places = final_places(tournament)


def add_as_night(tournament: LoadedTournament, season_id: int) -> None:
    row = NightRow(
        season_id=season_id, tournament_id=tournament.row.id, places=final_places(tournament)
    )
    tournament.session.add(row)
