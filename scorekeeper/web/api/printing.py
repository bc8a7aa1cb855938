"""The routes for what is printed or posted. Those whose QR codes need new tokens are writes."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Query, Response
from fastapi.responses import JSONResponse

from scorekeeper import limits
from scorekeeper.club import Club
from scorekeeper.club.records.settings import ClubSettings
from scorekeeper.club.records.standings import Order
from scorekeeper.files.site_folder import site_as_zip
from scorekeeper.i18n import current_language, using_language
from scorekeeper.views import chat_text, print_formats, printouts
from scorekeeper.views.json_output.files import TextJson
from scorekeeper.views.json_output.settings import settings_json
from scorekeeper.views.pages.static_site import site_files
from scorekeeper.views.printouts import Printout
from scorekeeper.web.api.fields import MatchId
from scorekeeper.web.api.routing import Router, token_seed
from scorekeeper.web.api.uploads import DOWNLOAD, UPLOAD, Upload, named_as
from scorekeeper.web.dependencies import CurrentClub, CurrentService, Service
from scorekeeper.web.periods import Since, Until

router = Router("Printing")

_PRINTOUT: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {kind: {} for kind in print_formats.MEDIA_TYPES.values()}}},
}


class Printer(NamedTuple):
    """Answers with a printout, in the format and for the paper that the request asks for."""

    service: Service
    format: print_formats.Format
    paper: print_formats.Paper

    async def answer(self, name: str, make: Callable[[Club], Printout]) -> Response:
        """Make it in the worker process. A browser that saves it suggests ``name``."""
        print_formats.require(self.format)
        job = partial(_printed, make, self.format, self.paper)
        content = await self.service.run_slow_job(partial(_in_language, current_language(), job))
        headers = named_as(f"{name}.{self.format}", inline=True)
        return Response(content, headers=headers, media_type=print_formats.MEDIA_TYPES[self.format])


async def _printer(
    service: CurrentService,
    format: print_formats.Format = "html",  # noqa: A002
    paper: print_formats.Paper = "a4",
) -> Printer:
    return Printer(service, format, paper)


class TableOptions(NamedTuple):
    rules: str | None
    since: date | None
    until: date | None
    by: Order
    pairs: bool


def _known_rules(club: CurrentClub, rules: str | None = None) -> str | None:
    return None if rules is None else club.live.known_rules(rules)


KnownRules = Annotated[str | None, Depends(_known_rules)]


async def _table_options(
    rules: KnownRules,
    since: Since = None,
    until: Until = None,
    by: Order = "wins",
    pairs: bool = False,
) -> TableOptions:
    return TableOptions(rules, since, until, by, pairs)


CurrentPrinter = Annotated[Printer, Depends(_printer)]
ClubTableOptions = Annotated[TableOptions, Depends(_table_options)]


@router.get("/print/standings", **_PRINTOUT)
async def print_standings(printer: CurrentPrinter, options: ClubTableOptions) -> Response:
    return await printer.answer("standings", partial(printouts.standings, **options._asdict()))


@router.get("/print/match/{match}", **_PRINTOUT)
async def print_match(printer: CurrentPrinter, match: MatchId) -> Response:
    return await printer.answer(f"match {match}", partial(printouts.match, match=match))


@router.get("/print/player/{name:path}", **_PRINTOUT)
async def print_player(printer: CurrentPrinter, name: str, rules: KnownRules) -> Response:
    return await printer.answer(name, partial(printouts.player, name=name, rules=rules))


@router.get("/print/tournament/{name:path}", **_PRINTOUT)
async def print_tournament(printer: CurrentPrinter, name: str) -> Response:
    return await printer.answer(name, partial(printouts.tournament, name=name))


@router.get("/print/season/{name:path}", **_PRINTOUT)
async def print_season(printer: CurrentPrinter, name: str) -> Response:
    return await printer.answer(name, partial(printouts.season, name=name))


@router.get("/print/pairings/{name:path}", **_PRINTOUT)
async def print_pairings(printer: CurrentPrinter, name: str) -> Response:
    return await printer.answer(f"pairings {name}", partial(printouts.pairings, name=name))


@router.get("/print/poster/{name:path}", **_PRINTOUT)
async def print_poster(printer: CurrentPrinter, name: str) -> Response:
    return await printer.answer(f"poster {name}", partial(printouts.poster, name=name))


@router.get("/print/diplomas/{name:path}", **_PRINTOUT)
async def print_diplomas(
    printer: CurrentPrinter, name: str, places: Annotated[int, Query(ge=1)] = 3
) -> Response:
    make = partial(printouts.diplomas, name=name, places=places)
    return await printer.answer(f"diplomas {name}", make)


@router.guarded("POST", "/print/slips/{name:path}", **_PRINTOUT)
async def print_slips(printer: CurrentPrinter, name: str) -> Response:
    """Make a slip for each open match, with a QR code that leads to its form."""
    url = printer.service.phones.url_for_phones
    make = partial(printouts.slips, name=name, url=url, seed=token_seed())
    return await printer.answer(f"slips {name}", make)


@router.guarded("POST", "/print/tables/{name:path}", **_PRINTOUT)
async def print_tables(printer: CurrentPrinter, name: str) -> Response:
    """Make a card for each table, with a QR code that lasts for the whole tournament."""
    url = printer.service.phones.url_for_phones
    make = partial(printouts.table_cards, name=name, url=url, seed=token_seed())
    return await printer.answer(f"tables {name}", make)


@router.write(
    "PUT", "/settings/logo", settings_json, body_bytes=limits.LOGO_BYTES, openapi_extra=UPLOAD
)
def set_logo(club: CurrentClub, upload: Upload) -> ClubSettings:
    """Keep a PNG or a JPEG as the club's logo."""
    return club.settings.set(logo=upload.content)


@router.write("DELETE", "/settings/logo", settings_json)
def remove_logo(club: CurrentClub) -> ClubSettings:
    return club.settings.set(logo="")


@router.get("/text/standings", response_model=TextJson)
def club_standings_as_text(club: CurrentClub, options: ClubTableOptions) -> JSONResponse:
    table = club.standings.table(**options._asdict())
    return JSONResponse(TextJson(text=chat_text.club_standings(table)))


@router.get("/text/standings/{name:path}", response_model=TextJson)
def standings_as_text(club: CurrentClub, name: str) -> JSONResponse:
    return JSONResponse(TextJson(text=chat_text.standings(club.tournaments.show(name))))


@router.get("/text/season/{name:path}", response_model=TextJson)
def season_as_text(club: CurrentClub, name: str) -> JSONResponse:
    return JSONResponse(TextJson(text=chat_text.season(club.seasons.standings(name))))


@router.get("/text/pairings/{name:path}", response_model=TextJson)
def pairings_as_text(club: CurrentClub, name: str) -> JSONResponse:
    return JSONResponse(TextJson(text=chat_text.pairings(club.tournaments.show(name))))


@router.guarded("GET", "/publish", response_class=Response, responses=DOWNLOAD)
async def publish(service: CurrentService) -> Response:
    """Return the public pages as a static site, in a ZIP file."""
    content = await service.run_slow_job(partial(_in_language, current_language(), _zipped_site))
    return Response(content, headers=named_as("site.zip"), media_type="application/zip")


def _in_language(language: str, job: Callable[[Club], bytes], club: Club) -> bytes:
    with using_language(language):
        return job(club)


def _printed(
    make: Callable[[Club], Printout],
    wanted: print_formats.Format,
    paper: print_formats.Paper,
    club: Club,
) -> bytes:
    return make(club).as_bytes(wanted, paper)


def _zipped_site(club: Club) -> bytes:
    return site_as_zip(site_files(club))
