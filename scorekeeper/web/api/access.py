"""The routes that sign browsers in, make and revoke links, and let phones in."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, Literal

from fastapi import Depends, Path, Request
from fastapi.responses import JSONResponse
from pydantic import Field, StrictBool

from scorekeeper.club.records.tokens import Role
from scorekeeper.errors import WrongArguments
from scorekeeper.i18n import _
from scorekeeper.views.json_output.service import (
    LinkJson,
    PhonesJson,
    RevokedJson,
    TokenJson,
    TokenListJson,
    revoked_json,
    token_json,
)
from scorekeeper.views.pages.links import entry_link, qr_code
from scorekeeper.web import cookies
from scorekeeper.web.api.fields import LARGEST_ID, Body, Count, MatchId
from scorekeeper.web.api.routing import Router, token_seed
from scorekeeper.web.dependencies import CurrentClub, CurrentGrant, CurrentService
from scorekeeper.web.errors import Forbidden


async def _refresh_pages(service: CurrentService) -> AsyncIterator[None]:
    yield
    service.live_updates.invalidate_all()


REFRESH_PAGES = Depends(_refresh_pages, scope="function")
"""For a write that is not in the log, which is where the open pages learn of every other."""

router = Router("Access")


class Invitation(Body):
    role: Literal["organiser", "assistant"]
    name: str | None = Field(None, description="Who it is for. The log shows this name.")


class Revocation(Body):
    match: Count | None = Field(None, description="This match's slips and links.")
    role: Role | None = Field(None, description="Every token of this kind.")
    tournament: str | None = Field(None, description="With `role`, only this tournament's.")
    all: StrictBool = Field(False, description="Every token, the caller's too.")


class Switch(Body):
    on: StrictBool


def link_json(url: str, token: str) -> LinkJson:
    return LinkJson(url=url, token=token, qr=qr_code(url))


@router.guarded(
    "POST",
    "/session",
    allow=[Role.ASSISTANT],
    response_model=TokenJson,
    dependencies=[REFRESH_PAGES],
)
def sign_in(request: Request, club: CurrentClub, link: CurrentGrant) -> JSONResponse:
    """Give the browser a token of its own, in a cookie. It replaces the one that it had."""
    token = cookies.browser_token(request) or ""
    grant = club.tokens.check(token)
    if grant and (grant.role, link.role) == (Role.ORGANISER, Role.ASSISTANT):
        return JSONResponse(token_json(grant))  # Trying out an invitation costs neither of them.
    if grant is None or (grant.role, grant.name) != (link.role, link.name):
        club.tokens.revoke(token)
        token = club.tokens.sign_in(link, cookies.browser_name(request), seed=token_seed())
    elif link.single_use:
        club.tokens.revoke_id(link.id)
    response = JSONResponse(token_json(club.tokens.check(token) or link))
    cookies.sign_in(request, response, token)
    return response


@router.guarded(
    "DELETE",
    "/session",
    allow=[Role.ASSISTANT],
    response_model=RevokedJson,
    dependencies=[REFRESH_PAGES],
)
def sign_out(request: Request, club: CurrentClub, grant: CurrentGrant) -> JSONResponse:
    """Revoke the token that this request is made with."""
    response = JSONResponse(revoked_json(club.tokens.revoke_id(grant.id)))
    cookies.sign_out(request, response)
    return response


@router.guarded("POST", "/invitations", dependencies=[REFRESH_PAGES])
def invite(service: CurrentService, body: Invitation) -> LinkJson:
    """Issue a link that signs one browser in at the desk."""
    token = service.club.tokens.invite(Role(body.role), body.name, seed=token_seed())
    return link_json(f"{service.phones.url_for_phones}/desk#{token}", token)


@router.guarded("POST", "/club-links", dependencies=[REFRESH_PAGES])
def make_club_link(service: CurrentService) -> LinkJson:
    """Issue a link with which phones start matches and rematches."""
    token = service.club.tokens.for_club(seed=token_seed())
    return link_json(f"{service.phones.url_for_phones}/start#{token}", token)


@router.guarded("POST", "/matches/{match}/links", allow=[Role.CLUB])
def make_link(service: CurrentService, grant: CurrentGrant, match: MatchId) -> LinkJson:
    """Issue a link to an open match's form. The club link gets one for a match that it started."""
    tokens = service.club.tokens
    if grant.role is Role.CLUB and not tokens.was_started_by(grant, match):
        raise Forbidden(_("This match was not started with the club link."))
    [token] = tokens.for_matches([match], seed=token_seed())
    return link_json(entry_link(service.site.url, match, token), token)


@router.guarded("GET", "/tokens")
def tokens(club: CurrentClub) -> TokenListJson:
    """List the browsers and links that have access, without their secrets."""
    return {"tokens": [token_json(grant) for grant in club.tokens.list()]}


@router.write("DELETE", "/tokens/{serial}", revoked_json, dependencies=[REFRESH_PAGES])
def revoke_token(club: CurrentClub, serial: Annotated[int, Path(ge=1, le=LARGEST_ID)]) -> int:
    return club.tokens.revoke_id(serial)


@router.write("POST", "/revoke", revoked_json, dependencies=[REFRESH_PAGES])
def revoke(club: CurrentClub, body: Revocation) -> int:
    match body:
        case Revocation(match=int(match), role=None, tournament=None, all=False):
            return club.tokens.revoke_match(match)
        case Revocation(match=None, role=Role() as role, all=False):
            return club.tokens.revoke_role(role, body.tournament)
        case Revocation(match=None, role=None, tournament=None, all=True):
            return club.tokens.revoke_all()
    raise WrongArguments(_("Say which tokens: those of a match, those of a role, or all."))


@router.guarded("GET", "/phones")
async def phones(service: CurrentService) -> PhonesJson:
    """Say whether other devices can reach the service, and at which address."""
    url = service.site.url
    return PhonesJson(on=service.phones.is_on, url=url, qr=await asyncio.to_thread(qr_code, url))


@router.guarded("PUT", "/phones")
async def switch_phones(service: CurrentService, body: Switch) -> PhonesJson:
    """Let other devices on the network in, or shut them out."""
    await service.phones.switch(body.on)
    return await phones(service)
