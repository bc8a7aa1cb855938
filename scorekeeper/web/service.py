"""What every route is given."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from scorekeeper.club import Club
from scorekeeper.web.addresses import Site
from scorekeeper.web.doorman import Doorman
from scorekeeper.web.newsroom import Newsroom


class Service(NamedTuple):
    club: Club
    site: Site
    doorman: Doorman
    newsroom: Newsroom


async def _service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service_of)]
