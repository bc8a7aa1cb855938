"""What every route is given."""

from typing import Annotated, NamedTuple, Self

from fastapi import Depends, Request

from scorekeeper.club import Club, Match
from scorekeeper.club.remote import SentRound
from scorekeeper.web.addresses import Site
from scorekeeper.web.clerk import Clerk
from scorekeeper.web.doorman import Doorman
from scorekeeper.web.newsroom import Draw, Newsroom


class Service(NamedTuple):
    club: Club
    site: Site
    doorman: Doorman
    newsroom: Newsroom
    rounds: Clerk[SentRound, Match]

    @classmethod
    def of(cls, club: Club, site: Site, draw: Draw) -> Self:
        return cls(
            club, site, Doorman(club.tokens), Newsroom(club.room, draw), Clerk(club.remote.rounds)
        )


async def _service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service_of)]
