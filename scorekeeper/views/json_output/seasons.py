"""Seasons as JSON."""

from collections.abc import Iterable
from fractions import Fraction

from scorekeeper.club.records.seasons import Night, NightScore, Season, SeasonRank
from scorekeeper.views.json_output.base import Json


class NightJson(Json):
    name: str
    date: str | None
    tournament: bool
    """If false, only its placings are known."""
    finished: bool
    winners: list[str]


class SeasonJson(Json):
    name: str
    points: list[int]
    attend: int
    best: int | None
    nights: list[NightJson]


class NightScoreJson(Json):
    name: str
    place: int | None
    """Null if they have no place in this night."""
    points: float
    dropped: bool
    """Whether it is outside their best nights, and so does not count."""


class SeasonRankJson(Json):
    rank: int
    name: str
    points: float
    nights: list[NightScoreJson]


class SeasonStandingsJson(SeasonJson):
    rows: list[SeasonRankJson]


class SeasonListJson(Json):
    seasons: list[SeasonJson]


def season_json(season: Season) -> SeasonJson:
    return {
        "name": season.name,
        "points": list(season.points),
        "attend": season.attend,
        "best": season.best,
        "nights": [_night(night) for night in season.nights],
    }


def season_standings_json(season: Season) -> SeasonStandingsJson:
    return {**season_json(season), "rows": [_row(row, season) for row in season.rows]}


def season_list_json(seasons: Iterable[Season]) -> SeasonListJson:
    return {"seasons": [season_json(season) for season in seasons]}


def _night(night: Night) -> NightJson:
    return {
        "name": night.name,
        "date": night.date.isoformat() if night.date else None,
        "tournament": night.is_tournament,
        "finished": night.finished,
        "winners": list(night.winners),
    }


def _row(row: SeasonRank, season: Season) -> SeasonRankJson:
    nights = list(map(_score, season.nights, row.nights))
    return {"rank": row.rank, "name": row.name, "points": _number(row.points), "nights": nights}


def _score(night: Night, score: NightScore | None) -> NightScoreJson:
    if score is None:
        return {"name": night.name, "place": None, "points": 0, "dropped": False}
    points = _number(score.points)
    return {"name": night.name, "place": score.place, "points": points, "dropped": score.dropped}


def _number(value: Fraction) -> float:
    return value.numerator if value.denominator == 1 else float(value)
