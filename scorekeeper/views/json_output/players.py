"""Players and their profiles as JSON."""

from collections.abc import Iterable

from engine.match import Verdict
from scorekeeper.club.records.players import Player, Profile, Record, Versus
from scorekeeper.views.json_output.base import Json
from scorekeeper.views.json_output.matches import MatchJson, match_json
from scorekeeper.views.json_output.standings import CareerJson, career_json


class PlayerJson(Json):
    name: str
    played: int


class PlayerListJson(Json):
    players: list[PlayerJson]


class HeadToHeadJson(Json):
    """How a player has done against an opponent, or beside a partner."""

    name: str
    won: int
    drawn: int
    lost: int


class RatingPointJson(Json):
    date: str
    match: int
    rating: float


class ProfileJson(CareerJson):
    rules: str
    xeri_rate: float | None
    rating: float | None
    form: list[Verdict]
    """The latest matches, oldest first."""
    opponents: list[HeadToHeadJson]
    partners: list[HeadToHeadJson]
    history: list[RatingPointJson]
    """The rating after each match, oldest first."""


class RivalJson(Json):
    name: str
    won: int


class VersusJson(Json):
    rules: str
    sides: list[RivalJson]
    played: int
    drawn: int
    matches: list[MatchJson]
    """The latest few, newest first."""


def player_json(player: Player) -> PlayerJson:
    return {"name": player.name, "played": player.played}


def player_list_json(players: Iterable[Player]) -> PlayerListJson:
    return {"players": [player_json(player) for player in players]}


def profile_json(profile: Profile) -> ProfileJson:
    return {
        **career_json(profile),
        "rules": profile.rules,
        "xeri_rate": profile.xeri_rate,
        "rating": profile.rating,
        "form": list(profile.form),
        "opponents": [_head_to_head(record) for record in profile.opponents],
        "partners": [_head_to_head(record) for record in profile.partners],
        "history": [
            {"date": day.isoformat(), "match": match, "rating": rating}
            for day, match, rating in profile.history
        ],
    }


def versus_json(versus: Versus) -> VersusJson:
    return {
        "rules": versus.rules,
        "sides": [{"name": name, "won": won} for name, won in versus.sides],
        "played": versus.played,
        "drawn": versus.drawn,
        "matches": [match_json(match) for match in versus.matches],
    }


def _head_to_head(record: Record) -> HeadToHeadJson:
    return {"name": record.name, "won": record.won, "drawn": record.drawn, "lost": record.lost}
