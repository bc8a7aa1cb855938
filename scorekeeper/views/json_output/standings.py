"""The club table as JSON."""

from typing import TYPE_CHECKING, NotRequired

from scorekeeper.club.records.standings import ClubTable, Standing
from scorekeeper.views.json_output.base import Json

if TYPE_CHECKING:
    from scorekeeper.club.records.players import Profile
    from scorekeeper.club.records.tournaments import Rank


class ResultsJson(Json):
    """The sums that every table and profile gives."""

    name: str
    played: int
    won: int
    drawn: int
    lost: int
    points_for: int
    points_against: int
    xeris: int
    xeris_known: bool
    """If no round was entered with its xeris, this is false and `xeris` is 0."""


class CareerJson(ResultsJson):
    """The sums that the club table and a profile give."""

    average_place: float | None
    rounds_won: int | None
    """In the Last Card matches that counted rounds, if there were any."""
    penalty_points: int | None
    """In the Last Card matches that counted points, if there were any."""


class StandingJson(CareerJson):
    rank: int
    rating: NotRequired[float | None]
    """Given only when the table is ranked by rating."""


class StandingsJson(Json):
    rows: list[StandingJson]


def standings_json(table: ClubTable) -> StandingsJson:
    return {"rows": [_standing(row, with_rating=table.by == "rating") for row in table.rows]}


def results_json(row: "Standing | Rank | Profile") -> ResultsJson:
    return {
        "name": row.name,
        "played": row.played,
        "won": row.won,
        "drawn": row.drawn,
        "lost": row.lost,
        "points_for": row.points_for,
        "points_against": row.points_against,
        "xeris": row.xeris,
        "xeris_known": row.xeris_known,
    }


def career_json(row: "Standing | Profile") -> CareerJson:
    return {
        **results_json(row),
        "average_place": row.average_place,
        "rounds_won": row.rounds_won,
        "penalty_points": row.penalty_points,
    }


def _standing(row: Standing, with_rating: bool) -> StandingJson:
    standing: StandingJson = {"rank": row.rank, **career_json(row), "rating": row.rating}
    if not with_rating:
        del standing["rating"]
    return standing
