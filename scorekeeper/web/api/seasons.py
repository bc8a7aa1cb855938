"""The routes for seasons."""

from fastapi.responses import JSONResponse
from pydantic import Field

from scorekeeper import limits
from scorekeeper.club.records.seasons import Season
from scorekeeper.files.spreadsheets.placings import import_placings
from scorekeeper.notation.dates import DateOrder, read_date
from scorekeeper.notation.placings import read_points
from scorekeeper.views.json_output.seasons import (
    SeasonListJson,
    SeasonStandingsJson,
    season_json,
    season_list_json,
    season_standings_json,
)
from scorekeeper.web.api.fields import Body, Count, Day
from scorekeeper.web.api.routing import Router
from scorekeeper.web.api.uploads import UPLOAD, Upload
from scorekeeper.web.dependencies import CurrentClub

router = Router("Seasons")


class Scheme(Body):
    points: list[Count] | str | None = Field(None, examples=[[10, 6, 4, 2], "10,6,4,2"])
    attend: Count | None = None
    best: Count | None = Field(None, description="0 means that every night counts.")

    @property
    def listed_points(self) -> list[int] | None:
        return read_points(self.points) if isinstance(self.points, str) else self.points


class NewSeason(Scheme):
    name: str = Field(examples=["Winter"])


class SeasonChanges(Scheme):
    name: str | None = Field(None, description="A new name for the season.")


class Tournaments(Body):
    tournaments: list[str] = Field(examples=[["Cup"]])


class NamedNight(Body):
    night: str = Field(examples=["October"])


class PlacedNight(NamedNight):
    placings: list[str] = Field(examples=[["Maria", "Nikos", "3. Eleni", "3. Kostas"]])
    date: Day | None = None


@router.get("/seasons", response_model=SeasonListJson)
def seasons(club: CurrentClub) -> JSONResponse:
    return JSONResponse(season_list_json(club.seasons.list()))


@router.get("/seasons/{name:path}/standings", response_model=SeasonStandingsJson)
def season(club: CurrentClub, name: str) -> JSONResponse:
    return JSONResponse(season_standings_json(club.seasons.standings(name)))


@router.write("POST", "/seasons", season_json)
def new_season(club: CurrentClub, body: NewSeason) -> Season:
    return club.seasons.new(
        body.name, points=body.listed_points, attend=body.attend or 0, best=body.best
    )


@router.write("POST", "/seasons/{name:path}/set", season_json)
def set_season(club: CurrentClub, name: str, body: SeasonChanges) -> Season:
    return club.seasons.set(
        name, new_name=body.name, points=body.listed_points, attend=body.attend, best=body.best
    )


@router.write("POST", "/seasons/{name:path}/add", season_json)
def add_nights(club: CurrentClub, name: str, body: Tournaments) -> Season:
    return club.seasons.add(name, *body.tournaments)


@router.write("POST", "/seasons/{name:path}/night", season_json)
def enter_placings(club: CurrentClub, name: str, body: PlacedNight) -> Season:
    """Enter a night of which only the placings are known, best first."""
    day = read_date(body.date) if body.date else None
    return club.seasons.night(name, body.night, *body.placings, on=day)


@router.write(
    "POST",
    "/seasons/{name:path}/import",
    season_standings_json,
    body_bytes=limits.FILE_BYTES,
    openapi_extra=UPLOAD,
)
def import_nights(
    club: CurrentClub,
    name: str,
    upload: Upload,
    dry_run: bool = False,
    dates: DateOrder | None = None,
    encoding: str | None = None,
) -> Season:
    """Read nights' placings from a spreadsheet or a list."""
    with upload.saved() as path:
        return import_placings(club, name, path, encoding=encoding, dates=dates, dry_run=dry_run)


@router.write("POST", "/seasons/{name:path}/remove", season_json)
def remove_night(club: CurrentClub, name: str, body: NamedNight) -> Season:
    return club.seasons.remove(name, body.night)
