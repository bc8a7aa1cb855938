"""The routes that list the players and correct their names."""

from fastapi.responses import JSONResponse
from pydantic import Field

from scorekeeper.club import Player
from scorekeeper.views.json_output.players import (
    PlayerListJson,
    ProfileJson,
    player_json,
    player_list_json,
    profile_json,
)
from scorekeeper.web.api.fields import Body, counted_rules
from scorekeeper.web.api.routing import Router
from scorekeeper.web.dependencies import CurrentClub

router = Router("Players")


class NewName(Body):
    new: str


class Merger(Body):
    into: str = Field(description="The player who keeps the matches of both.")


@router.get("/players", response_model=PlayerListJson)
def players(club: CurrentClub) -> JSONResponse:
    return JSONResponse(player_list_json(club.players.list()))


@router.get("/players/{name:path}", response_model=ProfileJson)
def player(club: CurrentClub, name: str, rules: str | None = None) -> JSONResponse:
    return JSONResponse(profile_json(club.players.profile(name, rules=counted_rules(club, rules))))


@router.write("POST", "/players/{name:path}/rename", player_json)
def rename_player(club: CurrentClub, name: str, body: NewName) -> Player:
    return club.players.rename(name, body.new)


@router.write("POST", "/players/{name:path}/merge", player_json)
def merge_players(club: CurrentClub, name: str, body: Merger) -> Player:
    return club.players.merge(name, body.into)


@router.write("DELETE", "/players/{name:path}", player_json)
def delete_player(club: CurrentClub, name: str) -> Player:
    return club.players.delete(name)
