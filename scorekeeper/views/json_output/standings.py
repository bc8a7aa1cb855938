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


class StandingJson(ResultsJson):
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
    }


def _standing(row: Standing, with_rating: bool) -> StandingJson:
    standing: StandingJson = {"rank": row.rank, **results_json(row), "rating": row.rating}
    if not with_rating:
        del standing["rating"]
    return standing
