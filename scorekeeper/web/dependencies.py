"""The objects that all routes share, and the dependency that hands them to a route."""

from typing import Annotated, NamedTuple, Self

from fastapi import Depends, Request

from scorekeeper.club import Club, Match
from scorekeeper.club.web_writes import SentRound
from scorekeeper.web.addresses import Site
from scorekeeper.web.auth import Authenticator
from scorekeeper.web.batching import Batcher
from scorekeeper.web.live_updates import LiveUpdates, Renderer


class Service(NamedTuple):
    club: Club
    site: Site
    auth: Authenticator
    live_updates: LiveUpdates
    round_writer: Batcher[SentRound, Match]

    @classmethod
    def create(cls, club: Club, site: Site, render: Renderer) -> Self:
        """Set up the service for a club. ``render`` turns a request for a page into its HTML."""
        return cls(
            club,
            site,
            Authenticator(club.tokens),
            LiveUpdates(club.live, render),
            Batcher(club.web_writes.rounds),
        )


async def _current_service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


CurrentService = Annotated[Service, Depends(_current_service)]
