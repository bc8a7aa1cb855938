"""The address at which the desk opens. Links lead here, so it never changes."""

from fastapi import APIRouter, Request, Response

from scorekeeper.views.pages.desk import home
from scorekeeper.web.dependencies import CurrentService
from scorekeeper.web.desk.serving import serve_to_staff

router = APIRouter(prefix="/desk")


@router.get("")
async def desk(request: Request, service: CurrentService) -> Response:
    switch = service.phones
    phones = home.Phones(switch.is_on, not switch.is_behind_proxy, switch.site.url)
    return await serve_to_staff(request, home.home, phones)
