"""Turns refusals into HTTP responses, and defines the refusals that only a request can get."""

import re
from http import HTTPStatus

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from scorekeeper.errors import NotFound, OverLimit, Refusal, StorageFailure, Unreadable, quoted
from scorekeeper.i18n import _
from scorekeeper.views.json_output.refusals import refusal_json
from scorekeeper.views.pages import live

_MEGABYTE = 1024 * 1024
_FOLDERS = re.compile(r'[^\s"]*[\\/](?:[^\\/:,"]*[\\/])*')


class Unauthorized(Refusal):
    """The request has no token that the club knows."""

    code = "unauthorized"


class Forbidden(Refusal):
    """The token is valid, but it does not allow this request."""

    code = "forbidden"


class TooManyAttempts(OverLimit):
    """There were too many attempts. The detail ``seconds`` says how long to wait."""


_STATUSES = {
    "unreadable": HTTPStatus.BAD_REQUEST,
    "unauthorized": HTTPStatus.UNAUTHORIZED,
    "forbidden": HTTPStatus.FORBIDDEN,
    "not-found": HTTPStatus.NOT_FOUND,
    "conflict": HTTPStatus.CONFLICT,
    "limit": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "storage": HTTPStatus.SERVICE_UNAVAILABLE,
}


def status_of(refusal: Refusal) -> int:
    if isinstance(refusal, TooManyAttempts):
        return HTTPStatus.TOO_MANY_REQUESTS
    return _STATUSES.get(refusal.code, HTTPStatus.UNPROCESSABLE_ENTITY)


def too_large(most_bytes: int) -> OverLimit:
    if most_bytes < _MEGABYTE:
        wording = _("A request can hold at most {limit} KB.")
        return OverLimit(wording.format(limit=most_bytes // 1024))
    wording = _("This file can be {limit} MB at most.")
    return OverLimit(wording.format(limit=most_bytes // _MEGABYTE), field="file")


def for_visitors(refusal: Refusal) -> Refusal:
    """Return a refusal without the server's folders, which a failure of storage would name."""
    if not isinstance(refusal, StorageFailure):
        return refusal
    hints = (hint for hint in refusal.hints if "db" not in hint.arguments)
    return type(refusal)(_FOLDERS.sub("", refusal.text), *hints)


def refuse(request: Request, refusal: Refusal, status: int | None = None) -> Response:
    """Return a refusal as JSON for the API, and as a page for any other address."""
    refusal = for_visitors(refusal)
    status, headers = status or status_of(refusal), {}
    if isinstance(refusal, Unauthorized):
        headers["WWW-Authenticate"] = "Bearer"
    if isinstance(refusal, TooManyAttempts):
        headers["Retry-After"] = str(refusal.details["seconds"])
    if request.scope["path"].startswith("/api/"):
        return JSONResponse(refusal_json(refusal), status, headers)
    query = request.scope["query_string"].decode("latin-1")
    html = live.whole_page(live.refusal(refusal.text), "refusal", query=query)
    return HTMLResponse(html, status, headers)


async def handle(request: Request, error: Exception) -> Response:
    """Answer an error that was raised while a request was routed, read or carried out."""
    match error:
        case Refusal():
            return refuse(request, error)
        case RequestValidationError():
            return refuse(request, _invalid_request(error))
        case HTTPException(status_code=HTTPStatus.BAD_REQUEST):
            return refuse(request, _not_json())
        case HTTPException():
            missing = _("There is nothing to {method} at {path}.").format(
                method=request.method, path=quoted(request.scope["path"])
            )
            response = refuse(request, NotFound(missing), error.status_code)
            response.headers.update(error.headers or {})
            return response
    raise error


def _invalid_request(error: RequestValidationError) -> Unreadable:
    first = error.errors()[0]
    names = [part for part in first["loc"][1:] if isinstance(part, str)]
    if not names:
        return _not_json()
    if first["type"] == "missing":
        missing = _("The request lacks {field}.").format(field=quoted(names[0]))
        return Unreadable(missing, field=names[0])
    return Unreadable(
        _("The request's {field} cannot be {value}. See /openapi.json for what it takes.").format(
            field=quoted(names[0]), value=quoted(first["input"])
        ),
        field=names[0],
    )


def _not_json() -> Unreadable:
    return Unreadable(
        _("The body is not a JSON object. Send one like {example} as application/json.").format(
            example='{"entries": ["Maria: 28 cards, 13 points"]}'
        )
    )
