"""Finds tournaments' teams by name, and the matches in which they play."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, bindparam, exists
from sqlmodel import Session, col, select

from scorekeeper.club.records.matches import Status
from scorekeeper.notation.names import Fit, name_fit
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import EntrantRow, MatchRow, SideRow

_TEAMS = select(EntrantRow.team).where(col(EntrantRow.team).is_not(None)).distinct()
_IS_IN_THE_MATCH = (
    col(SideRow.match_id) == MatchRow.id,
    col(EntrantRow.tournament_id) == MatchRow.tournament_id,
    col(EntrantRow.number) == SideRow.entrant,
)
_TEAMS_IN_MATCHES = _TEAMS.where(
    *_IS_IN_THE_MATCH, col(MatchRow.status).in_(bindparam("statuses", expanding=True))
)


def teams_playing_as(session: Session, typed: str, statuses: Sequence[Status]) -> list[str]:
    """Return the teams that have exactly this name, and a match with one of these statuses."""
    teams, key = session.exec(_TEAMS_IN_MATCHES, params={"statuses": statuses}), fold(typed)
    return [team for team in teams if team and fold(team) == key]


def teams_called(session: Session, typed: str) -> list[str]:
    """Return the teams of any tournament that have this name, or else a name that it is part of."""
    fits = {team: name_fit(typed, team) for team in session.exec(_TEAMS) if team}
    exact = [team for team, fit in fits.items() if fit is Fit.EXACT]
    return exact or [team for team, fit in fits.items() if fit is not None]


def has_any_team(teams: Sequence[str]) -> ColumnElement[bool]:
    return exists().where(*_IS_IN_THE_MATCH, col(EntrantRow.team).in_(teams))
