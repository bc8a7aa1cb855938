"""The routes that create and run tournaments. A name may hold slashes, hence ``{name:path}``."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from fastapi.responses import JSONResponse
from pydantic import Field, StrictBool, create_model

from engine.tournament.formats import FORMATS
from scorekeeper.club import Club, Tournament, arguments
from scorekeeper.club.tournaments.settings import CHANGEABLE, SETTINGS
from scorekeeper.errors import NotFound, Refusal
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


def _body_with(name: str, settings: Iterable[str]) -> type[Body]:
    fields: dict[str, Any] = {
        each.name: (
            cast(Any, _STRICT.get(each.type, each.type)) | None,
            Field(None, description=each.help),
        )
        for each in map(SETTINGS.__getitem__, settings)
    }
    return create_model(name, __base__=Body, **fields)


if TYPE_CHECKING:

    class _AllSettings(Body): ...

    class _ChangeableSettings(Body): ...

else:
    _AllSettings = _body_with("AllSettings", SETTINGS)
    _ChangeableSettings = _body_with("ChangeableSettings", CHANGEABLE)


class Entrants(Body):
    entrants: Sides = Field(default=[])
    entrant_list: str | None = Field(None, description="A pasted list, read as a file would be.")

    def field(self, club: Club) -> list[str]:
        """Return the entrants of the list, and after them those who are named."""
        if not self.entrant_list:
            return self.entrants
        from scorekeeper.files.spreadsheets.entrant_lists import entrants_in_text

        try:
            read = entrants_in_text(self.entrant_list, club.imports.known_names())
        except Refusal as refusal:
            raise type(refusal)(refusal.message, field="entrant_list", **refusal.details) from None
        return [*read.entrants, *self.entrants]


class NewTournament(Terms, Entrants, _AllSettings):
    name: str = Field(examples=["Cup"])
    format: str | None = Field(None, examples=list(FORMATS))
    like: str | None = Field(None, description="Copy that tournament's settings.")
    from_tournament: str | None = Field(None, alias="from", description="Take its entrants.")
    places: str | None = Field(None, description="With `from`, only these.", examples=["1-8"])
    dry_run: StrictBool = False
    season: str | None = Field(None, description="Make it a night of this season.")


class NewSettings(_ChangeableSettings):
    """What is left out stays as it is. 0 or false takes a setting away."""

    name: str | None = Field(None, description="A new name for the tournament.")
    target: Count | None = None
    max_rounds: Count | None = None


class Rematches(Body):
    allow_rematch: StrictBool = Field(False, description="Let entrants meet again if they must.")


class Draw(Rematches):
    absent: list[str] = Field([], description="Withdraw these entrants first.")


class LateEntrants(Entrants, Rematches):
    now: StrictBool = Field(False, description="Swiss: pair them at once with whoever has the bye.")


class Order(Body):
    entrants: Sides = Field(description="Those who are level, best first.")


class Entrant(Body):
    entrant: str


class Withdrawal(Entrant):
    strike: StrictBool = Field(False, description="Leave their results out of the standings.")


class Substitution(Body):
    old: str
    new: str


class TwoEntrants(Rematches):
    first: str
    second: str


class Bye(Entrant):
    points: float = Field(0, ge=0, le=1, multiple_of=0.5)


def settings_in(body: Body) -> dict[str, Any]:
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
    options = body.terms(club) | settings_in(body)
    options |= body.model_dump(include={"like", "from_tournament", "places", "season", "dry_run"})
    format_name = body.format and body.format.lower()
    return club.tournaments.new(body.name, *body.field(club), format=format_name, **options)


@router.write("POST", "/tournaments/{name:path}/set", tournament_json)
def set_tournament(club: CurrentClub, name: str, body: NewSettings) -> Tournament:
    options = body.model_dump(include={"target", "max_rounds"}) | settings_in(body)
    return club.tournaments.set(name, new_name=body.name, **options)


@router.write("POST", "/tournaments/{name:path}/stop", tournament_json)
def stop(club: CurrentClub, name: str) -> Tournament:
    """End every match under way on its running totals, because time is up."""
    return club.tournaments.stop(name)


@router.write("POST", "/tournaments/{name:path}/next", tournament_json)
def draw(club: CurrentClub, name: str, body: Draw | None = None) -> Tournament:
    """Make the draw that is due, if there is one, and say who plays now."""
    return club.registrations.draw(name, **dict(body or {}))


@router.write("POST", "/tournaments/{name:path}/add", tournament_json)
def add_entrants(club: CurrentClub, name: str, body: LateEntrants) -> Tournament:
    options = body.model_dump(include={"now", "allow_rematch"})
    return arguments.add_entrants(club.tournaments, name, body.field(club), **options)


@router.write("POST", "/tournaments/{name:path}/withdraw", tournament_json)
def withdraw(club: CurrentClub, name: str, body: Withdrawal) -> Tournament:
    return club.tournaments.withdraw(name, body.entrant, strike=body.strike)


@router.write("POST", "/tournaments/{name:path}/swap", tournament_json)
def swap(club: CurrentClub, name: str, body: TwoEntrants) -> Tournament:
    return club.tournaments.swap(name, **dict(body))


@router.write("POST", "/tournaments/{name:path}/settle", tournament_json)
def settle(club: CurrentClub, name: str, body: Order) -> Tournament:
    return club.tournaments.settle(name, *body.entrants)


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
