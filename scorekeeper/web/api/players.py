"""The routes that list the players and correct their names."""

from fastapi.responses import JSONResponse
from pydantic import Field

from scorekeeper.club import Player
from scorekeeper.views.json_output.players import (
    PlayerListJson,
    ProfileJson,
    VersusJson,
    player_json,
    player_list_json,
    profile_json,
    versus_json,
)
from scorekeeper.web.api.fields import Body, counted_rules
from scorekeeper.web.api.routing import Router
from scorekeeper.web.dependencies import CurrentClub
from scorekeeper.web.periods import Since, Until

router = Router("Players")


class NewName(Body):
    new: str


class Merger(Body):
    into: str = Field(description="The player who keeps the matches of both.")


@router.get("/players", response_model=PlayerListJson)
def players(club: CurrentClub) -> JSONResponse:
    return JSONResponse(player_list_json(club.players.list()))


@router.get("/players/{name:path}", response_model=ProfileJson)
def player(
    club: CurrentClub, name: str, rules: str | None = None, since: Since = None, until: Until = None
) -> JSONResponse:
    rules = counted_rules(club, rules)
    profile = club.players.profile(name, rules=rules, since=since, until=until)
    return JSONResponse(profile_json(profile))


@router.get("/versus", response_model=VersusJson)
def versus(
    club: CurrentClub,
    first: str,
    second: str,
    rules: str | None = None,
    since: Since = None,
    until: Until = None,
) -> JSONResponse:
    """Compare two players or partnerships. In an address, the `+` between partners is `%2B`."""
    rules = counted_rules(club, rules)
    found = club.players.versus(first, second, rules=rules, since=since, until=until)
    return JSONResponse(versus_json(found))


@router.write("POST", "/players/{name:path}/rename", player_json)
def rename_player(club: CurrentClub, name: str, body: NewName) -> Player:
    return club.players.rename(name, body.new)


@router.write("POST", "/players/{name:path}/merge", player_json)
def merge_players(club: CurrentClub, name: str, body: Merger) -> Player:
    return club.players.merge(name, body.into)


@router.write("DELETE", "/players/{name:path}", player_json)
def delete_player(club: CurrentClub, name: str) -> Player:
    return club.players.delete(name)
