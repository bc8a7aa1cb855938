"""Keeps a browser signed in at the desk.

The browser's token is in a cookie that scripts cannot read. A browser also attaches its cookies
to requests that another site makes, so a write may use the cookie only if it has a header of our
own. Another site cannot add a header without this server's consent, which is never given.
"""

import re

from starlette.requests import Request
from starlette.responses import Response

_OWN_PAGE_HEADER = "x-requested-with"
_MARKER = "xeri-desk"
"""This cookie holds no secret. It tells the pages' scripts that the browser is signed in."""
_LONGEST_LIFE = 400 * 24 * 60 * 60
# Edge also calls itself Chrome, and Chrome also calls itself Safari, so the order matters.
_BROWSERS = {
    "Edg": "Edge",
    "Samsung": "Samsung Internet",
    "Firefox|FxiOS": "Firefox",
    "Chrome|CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "Android": "Android",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "Chromebook",
    "Linux": "Linux",
}


def token_of(request: Request) -> str | None:
    """Return the bearer token of a request, or else the token of the browser that sent it."""
    if authorization := request.headers.get("authorization"):
        scheme, _space, token = authorization.partition(" ")
        return token.strip() if scheme.lower() == "bearer" else None
    is_safe = request.method == "GET" or request.headers.get(_OWN_PAGE_HEADER) == "xeri"
    return browser_token(request) if is_safe else None


def browser_token(request: Request) -> str | None:
    return request.cookies.get(_name(request))


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def sign_in(request: Request, response: Response, token: str) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(_name(request), token, _LONGEST_LIFE, secure=secure, httponly=True)
    response.set_cookie(_MARKER, "1", _LONGEST_LIFE, secure=secure)


def sign_out(request: Request, response: Response) -> None:
    response.delete_cookie(_name(request))
    response.delete_cookie(_MARKER)


def browser_name(request: Request) -> str:
    """Name the browser that sent a request, as in ``Firefox, Android``."""
    agent = request.headers.get("user-agent", "")
    found = (
        next((name for sign, name in names.items() if re.search(sign, agent)), None)
        for names in (_BROWSERS, _SYSTEMS)
    )
    return ", ".join(filter(None, found)) or "browser"


def _name(request: Request) -> str:
    """Return the cookie's name. Cookies ignore ports, and one machine may serve two clubs."""
    _host, port = request.scope["server"]
    return f"xeri-token-{port}"
