"""The JSON API, with a module for each subject. ``routing`` says how to add a route."""

from functools import cache
from typing import Any

from fastapi.openapi.utils import get_openapi

from scorekeeper import __version__
from scorekeeper.web.api import (
    access,
    club,
    desk,
    files,
    importing,
    matches,
    players,
    printing,
    registration,
    rounds,
    seasons,
    settings,
    tables,
    tournaments,
)

_ROUTERS = [
    subject.router
    for subject in (
        matches,
        rounds,
        tables,
        registration,
        tournaments,
        players,
        club,
        seasons,
        settings,
        importing,
        files,
        printing,
        access,
        desk,
    )
]

ROUTES = [route for router in _ROUTERS for route in router.routes]


@cache
def description() -> dict[str, Any]:
    """Return the API's OpenAPI document. Building it takes a few seconds."""
    return get_openapi(
        title="xeri",
        summary="Everything that the desk and the commands do with a club's records.",
        version=__version__,
        routes=[route for router in _ROUTERS for route in router.described()],
    )
