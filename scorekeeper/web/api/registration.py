"""The routes with which people sign up for a tournament, and the organiser lets them in."""

from fastapi import Depends, Request
from pydantic import Field, StrictBool

from scorekeeper.club import Tournament
from scorekeeper.club.records.tokens import Registration, Role
from scorekeeper.i18n import _
from scorekeeper.views.json_output.registration import (
    RegistrationJson,
    registration_json,
    sign_up_json,
)
from scorekeeper.views.json_output.service import LinkJson
from scorekeeper.views.json_output.tournaments import tournament_json
from scorekeeper.web import cookies
from scorekeeper.web.api.access import REFRESH_PAGES, link_json
from scorekeeper.web.api.fields import Body, Count, Sides
from scorekeeper.web.api.routing import Router, token_seed
from scorekeeper.web.dependencies import CurrentClub, CurrentGrant, CurrentService

router = Router("Sign-ups and check-in")


class SignUp(Body):
    entrant: str = Field(examples=["Maria+Eleni"])


class SignUps(Body):
    sign_ups: list[Count] = Field(description="The ids of sign-ups that are waiting.")


class CheckIn(Body):
    entrants: Sides
    present: StrictBool = True


async def _limit_sign_ups(request: Request, service: CurrentService) -> None:
    address = cookies.address_of(request)
    service.sign_up_limit.check(address, _("Too many sign-ups. Wait a minute, and try again."))
    service.sign_up_limit.count(address)


@router.write(
    "POST",
    "/sign-ups",
    sign_up_json,
    only=Role.SIGN_UP,
    dependencies=[Depends(_limit_sign_ups), REFRESH_PAGES],
)
def sign_up(club: CurrentClub, grant: CurrentGrant, body: SignUp) -> str:
    """Ask for a place in the tournament that the token is for."""
    return club.registrations.sign_up(grant.tournament_id or 0, body.entrant)


@router.guarded("GET", "/registrations/{name:path}")
def registration(club: CurrentClub, name: str) -> RegistrationJson:
    """List who awaits approval in a tournament, and who is present."""
    return registration_json(club.registrations.get(name))


@router.guarded("POST", "/tournaments/{name:path}/sign-up-links", dependencies=[REFRESH_PAGES])
def open_sign_ups(service: CurrentService, name: str) -> LinkJson:
    """Issue a sign-up link. To close the sign-ups, revoke the tournament's `sign-up` tokens."""
    token = service.club.tokens.for_sign_ups(name, seed=token_seed())
    tournament_id = service.club.registrations.get(name).tournament_id
    return link_json(f"{service.phones.url_for_phones}/sign-up/{tournament_id}#{token}", token)


@router.write("POST", "/tournaments/{name:path}/approve", tournament_json)
def approve(club: CurrentClub, name: str, body: SignUps) -> Tournament:
    return club.registrations.approve(name, *body.sign_ups)


@router.write(
    "POST", "/tournaments/{name:path}/decline", registration_json, dependencies=[REFRESH_PAGES]
)
def decline(club: CurrentClub, name: str, body: SignUps) -> Registration:
    club.registrations.decline(name, *body.sign_ups)
    return club.registrations.get(name)


@router.write(
    "POST", "/tournaments/{name:path}/check-in", registration_json, dependencies=[REFRESH_PAGES]
)
def check_in(club: CurrentClub, name: str, body: CheckIn) -> Registration:
    return club.registrations.check_in(name, *body.entrants, present=body.present)
