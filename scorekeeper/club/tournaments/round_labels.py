"""Keeps with each match its stage and its distance from the final, which name its round."""

from sqlalchemy import select, update

from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.store.tables import MatchRow, table_of


def relabel_rounds(tournament: LoadedTournament) -> None:
    """Correct the labels after a bracket has changed size, or has come in without them."""
    match, fixtures = table_of(MatchRow).c, tournament.state.by_key
    stored = select(match.id, match.fixture, match.stage, match.rounds_to_final).where(
        match.tournament_id == tournament.row.id, ~match.void
    )
    tournament.session.flush()
    corrections = [
        {"id": match_id, "stage": fixture.stage, "rounds_to_final": fixture.rounds_to_final}
        for match_id, key, *labels in tournament.session.connection().execute(stored).all()
        if (fixture := fixtures.get(key)) and labels != [fixture.stage, fixture.rounds_to_final]
    ]
    if corrections:
        tournament.session.exec(update(MatchRow), params=corrections)
