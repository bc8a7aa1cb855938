"""The routes that create and run tournaments. A name may hold slashes, hence ``{name:path}``."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from fastapi.responses import JSONResponse
from pydantic import Field, StrictBool, create_model

from engine.tournament.formats import FORMATS
from scorekeeper.club import Tournament
from scorekeeper.club.tournaments.settings import SETTINGS
from scorekeeper.errors import NotFound
from scorekeeper.views.json_output.tournaments import (
    TournamentJson,
    TournamentListJson,
    TournamentStandingsJson,
    tournament_json,
    tournament_list_json,
    tournament_standings_json,
)
from scorekeeper.web.api.fields import Body, Count, Sides, Terms
from scorekeeper.web.api.routing import Router
from scorekeeper.web.dependencies import CurrentClub

router = Router("Tournaments")

_STRICT: dict[object, object] = {int: Count, bool: StrictBool, Sequence[str]: list[str]}
_SETTING_FIELDS: dict[str, Any] = {
    name: (cast(Any, _STRICT.get(each.type, each.type)) | None, Field(None, description=each.help))
    for name, each in SETTINGS.items()
}

if TYPE_CHECKING:
    _WithSettings = Terms
else:
    _WithSettings = create_model("WithSettings", __base__=Terms, **_SETTING_FIELDS)


class NewTournament(_WithSettings):
    name: str = Field(examples=["Cup"])
    format: str = Field(examples=list(FORMATS))
    entrants: Sides = Field(default=[])


class Rematches(Body):
    allow_rematch: StrictBool = Field(False, description="Let entrants meet again if they must.")


class Draw(Rematches):
    absent: list[str] = Field([], description="Withdraw these entrants first.")


class Entrants(Body):
    entrants: Sides


class Entrant(Body):
    entrant: str


class Substitution(Body):
    old: str
    new: str


class TwoEntrants(Rematches):
    first: str
    second: str


class Bye(Entrant):
    points: float = Field(0, ge=0, le=1, multiple_of=0.5)


def _settings_in(body: Body) -> dict[str, Any]:
    return body.model_dump(include=set(SETTINGS), exclude_none=True)


@router.get("/tournaments", response_model=TournamentListJson)
def tournaments(club: CurrentClub) -> JSONResponse:
    return JSONResponse(tournament_list_json(club.tournaments.list()))


@router.get("/tournaments/{name:path}/standings", response_model=TournamentStandingsJson)
def tournament_standings(club: CurrentClub, name: str) -> JSONResponse:
    try:
        standings = club.tournaments.standings(name)
    except NotFound:
        with suppress(NotFound):  # It may be the end of a tournament's own name.
            return tournament(club, f"{name}/standings")
        raise
    return JSONResponse(tournament_standings_json(standings))


@router.get("/tournaments/{name:path}", response_model=TournamentJson)
def tournament(club: CurrentClub, name: str) -> JSONResponse:
    return JSONResponse(tournament_json(club.tournaments.show(name)))


@router.write("POST", "/tournaments", tournament_json)
def new_tournament(club: CurrentClub, body: NewTournament) -> Tournament:
    options = body.terms(club) | _settings_in(body)
    return club.tournaments.new(body.name, *body.entrants, format=body.format.lower(), **options)


@router.write("POST", "/tournaments/{name:path}/next", tournament_json)
def draw(club: CurrentClub, name: str, body: Draw | None = None) -> Tournament:
    """Make the draw that is due, if there is one, and say who plays now."""
    return club.registrations.draw(name, **dict(body or {}))


@router.write("POST", "/tournaments/{name:path}/add", tournament_json)
def add_entrants(club: CurrentClub, name: str, body: Entrants) -> Tournament:
    return club.tournaments.add(name, *body.entrants)


@router.write("POST", "/tournaments/{name:path}/withdraw", tournament_json)
def withdraw(club: CurrentClub, name: str, body: Entrant) -> Tournament:
    return club.tournaments.withdraw(name, body.entrant)


@router.write("POST", "/tournaments/{name:path}/substitute", tournament_json)
def substitute(club: CurrentClub, name: str, body: Substitution) -> Tournament:
    return club.tournaments.substitute(name, **dict(body))


@router.write("POST", "/tournaments/{name:path}/pair", tournament_json)
def pair(club: CurrentClub, name: str, body: TwoEntrants) -> Tournament:
    return club.tournaments.pair(name, **dict(body))


@router.write("POST", "/tournaments/{name:path}/bye", tournament_json)
def bye(club: CurrentClub, name: str, body: Bye) -> Tournament:
    return club.tournaments.bye(name, **dict(body))


@router.write("POST", "/tournaments/{name:path}/unpair", tournament_json)
def unpair(club: CurrentClub, name: str) -> Tournament:
    return club.tournaments.unpair(name)


@router.write("POST", "/tournaments/{name:path}/restore", tournament_json)
def restore_tournament(club: CurrentClub, name: str) -> Tournament:
    return club.tournaments.restore(name)


@router.write("DELETE", "/tournaments/{name:path}", tournament_json)
def delete_tournament(club: CurrentClub, name: str) -> Tournament:
    return club.tournaments.delete(name)
