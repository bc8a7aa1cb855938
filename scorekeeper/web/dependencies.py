"""The objects that all routes share, and the dependencies that hand them to a route."""

from typing import Annotated, NamedTuple, Self

from fastapi import Depends, Request

from scorekeeper.club import Club, Match
from scorekeeper.club.records.tokens import Grant
from scorekeeper.club.web_writes import SentRound
from scorekeeper.web.addresses import Site
from scorekeeper.web.auth import Authenticator
from scorekeeper.web.batching import Batcher
from scorekeeper.web.live_updates import LiveUpdates, Renderer
from scorekeeper.web.phones import PhoneSwitch
from scorekeeper.web.rate_limits import RateLimit
from scorekeeper.web.worker_process import JobRunner

SIGN_UPS_A_MINUTE = 10


class Service(NamedTuple):
    club: Club
    phones: PhoneSwitch
    auth: Authenticator
    live_updates: LiveUpdates
    round_writer: Batcher[SentRound, Match]
    sign_up_limit: RateLimit
    run_slow_job: JobRunner

    @classmethod
    def create(cls, club: Club, site: Site, render: Renderer, run_slow_job: JobRunner) -> Self:
        """Set up the service for a club. ``render`` turns a request for a page into its HTML.

        ``run_slow_job`` makes the printouts, which must hold up neither writes nor live pages.
        """
        return cls(
            club,
            PhoneSwitch(site),
            Authenticator(club.tokens),
            LiveUpdates(club.live, render),
            Batcher(club.web_writes.rounds),
            RateLimit(SIGN_UPS_A_MINUTE),
            run_slow_job,
        )

    @property
    def site(self) -> Site:
        return self.phones.site


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


# FastAPI would run these in a thread if they were not coroutines.
async def _current_service(request: Request) -> Service:
    return service_of(request)


async def _current_club(request: Request) -> Club:
    return service_of(request).club


async def _current_grant(request: Request) -> Grant:
    grant: Grant = request.state.grant
    return grant


CurrentService = Annotated[Service, Depends(_current_service)]
CurrentClub = Annotated[Club, Depends(_current_club)]
CurrentGrant = Annotated[Grant, Depends(_current_grant)]
"""What the request's token allows. Only a route that needs a token has one."""
