"""What every route is given."""

from typing import Annotated, NamedTuple, Self

from fastapi import Depends, Request

from scorekeeper.club import Club, Match
from scorekeeper.club.web_writes import SentRound
from scorekeeper.web.addresses import Site
from scorekeeper.web.auth import Authenticator
from scorekeeper.web.batching import Batcher
from scorekeeper.web.live_updates import Draw, LiveUpdates


class Service(NamedTuple):
    club: Club
    site: Site
    doorman: Authenticator
    newsroom: LiveUpdates
    rounds: Batcher[SentRound, Match]

    @classmethod
    def of(cls, club: Club, site: Site, draw: Draw) -> Self:
        return cls(
            club,
            site,
            Authenticator(club.tokens),
            LiveUpdates(club.live, draw),
            Batcher(club.web_writes.rounds),
        )


async def _service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service_of)]
