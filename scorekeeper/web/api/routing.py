"""Declares routes, so that each one only has to call its use case.

    @router.write("POST", "/matches/{match}/restore", match_json)
    def restore_match(club: CurrentClub, match: MatchId) -> Match:
        return club.matches.restore(match)

Such a route checks the token before it reads anything else, and lets only the organiser in unless
it says ``allow``. It limits the body, tells the log who made the change, honours an
``Idempotency-Key``, and answers with the JSON of the matching command.
"""

import hashlib
import hmac
import operator
import types
from collections.abc import Callable, Collection, Coroutine
from contextvars import ContextVar
from functools import cache, reduce, wraps
from typing import Annotated, Any, NamedTuple, ParamSpec, TypeVar, get_args

from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from starlette.routing import BaseRoute
from starlette.types import Message

from scorekeeper import limits
from scorekeeper.club import Club, Notices
from scorekeeper.club.records.tokens import Role
from scorekeeper.club.saved_answers import Answer
from scorekeeper.club.transaction import authored_by
from scorekeeper.views.json_output.notices import WithNoticesJson, with_notices_json
from scorekeeper.views.json_output.refusals import RefusalJson
from scorekeeper.web import cookies, errors
from scorekeeper.web.dependencies import service_of

SCORERS = (Role.ASSISTANT, Role.MATCH, Role.TABLE)
"""Those who may enter scores besides the organiser. A match or a table is held to its own."""

Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        pattern="^[!-~]{1,100}$",
        description="Sent again with the same key, a write changes nothing and succeeds.",
    ),
]

_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": RefusalJson, "description": "Refused, and nothing was changed."},
    503: {"model": RefusalJson, "description": "The database cannot be used just now."},
}
_bearer = HTTPBearer(auto_error=False, description="A token whose role is in `x-roles`.")

_Arguments = ParamSpec("_Arguments")
_Record = TypeVar("_Record")
_Endpoint = TypeVar("_Endpoint", bound=Callable[..., Any])


class _Call(NamedTuple):
    """The request that is being answered, once its token has been accepted."""

    club: Club
    request: Request
    token: str
    body: bytes

    def digest(self, purpose: str) -> str | None:
        """Return what stands for this very request, if it has a key. It cannot be guessed.

        The body is part of it, so that a key which is used again never swallows another write.
        """
        if not (key := self.request.headers.get("idempotency-key")):
            return None
        scope = self.request.scope
        parts = purpose, key, scope["method"], scope["path"], scope["query_string"]
        signed = hmac.new(self.token.encode(), ascii(parts).encode(), hashlib.sha256)
        signed.update(self.body)
        return signed.hexdigest()


_call: ContextVar[_Call] = ContextVar("call")


def token_seed() -> str | None:
    """Return the seed for the tokens that this request issues, so that a retry gets the same.

    An answer with a token in it cannot be saved, since the database keeps no secrets.
    """
    return _call.get().digest("seed")


def _own_notices(record: object) -> Notices:
    return getattr(record, "notices", Notices())


class _GuardedRoute(APIRoute):
    """Checks the token first. A dependency would run only after FastAPI had read the body."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        answer, access = super().get_route_handler(), self.openapi_extra or {}

        async def guarded(request: Request) -> Response:
            service, token = service_of(request), cookies.token_of(request)
            grant = await service.auth.identify(cookies.address_of(request), token)
            await service.auth.authorize(grant, access["x-roles"], _match_in(request))
            request = _limited(request, access["x-body-bytes"])
            request.state.grant = grant
            _call.set(_Call(service.club, request, token or "", await request.body()))
            with authored_by(grant.author):
                return await answer(request)

        return guarded


class Router(APIRouter):
    """Holds routes under ``/api``. Those declared with ``get`` are open to everyone."""

    def __init__(self, tag: str) -> None:
        # The strict check protects cookies from other sites' forms, which web/cookies.py does.
        super().__init__(prefix="/api", strict_content_type=False)
        self._tag = tag
        self._declared: list[tuple[str, Callable[..., Any], dict[str, Any]]] = []

    def add_api_route(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        """Add a route without the types of its answers, which would take seconds to compile."""
        self._declared.append((path, endpoint, options))
        untyped: dict[str, Any] = options | {"response_model": None}
        super().add_api_route(path, endpoint, **untyped)

    def described(self) -> list[BaseRoute]:
        """Return the routes with the types of their answers, for OpenAPI."""
        router = APIRouter(
            prefix=self.prefix,
            tags=[self._tag],
            responses=_REFUSALS,
            generate_unique_id_function=lambda route: route.name,
        )
        for path, endpoint, options in self._declared:
            router.add_api_route(path, endpoint, **options)
        return router.routes

    def guarded(
        self,
        method: str,
        path: str,
        *,
        allow: Collection[Role] = (),
        only: Role | None = None,
        body_bytes: int = limits.REQUEST_BYTES,
        **options: Any,
    ) -> Callable[[_Endpoint], _Endpoint]:
        """Declare a route for the organiser and those in ``allow``, or else for ``only`` one role.

        The function makes its own response, and must itself be safe to call twice.
        """
        roles = [only] if only else [Role.ORGANISER, *allow]
        access = {"x-roles": roles, "x-body-bytes": body_bytes} | options.pop("openapi_extra", {})
        documented = [Depends(_bearer), *([] if method == "GET" else [Depends(_check_key)])]

        def declare(endpoint: _Endpoint) -> _Endpoint:
            self.add_api_route(
                path,
                endpoint,
                methods=[method],
                dependencies=documented + options.pop("dependencies", []),
                route_class_override=_GuardedRoute,
                openapi_extra=access,
                **options,
            )
            return endpoint

        return declare

    def write(
        self,
        method: str,
        path: str,
        to_json: Callable[[_Record], Answer],
        *,
        notices: Callable[[_Record], Notices] = _own_notices,
        atomic: bool = True,
        **options: Any,
    ) -> Callable[[Callable[_Arguments, _Record]], Callable[_Arguments, _Record]]:
        """Declare a route whose function makes a change and returns a record for ``to_json``."""
        model = answer_type(to_json.__annotations__["return"])

        def declare(change: Callable[_Arguments, _Record]) -> Callable[_Arguments, _Record]:
            @self.guarded(method, path, response_model=model, **options)
            @wraps(change)
            def endpoint(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Response:
                def answer() -> Answer:
                    record = change(*args, **kwargs)
                    return with_notices(to_json(record), notices(record))

                call = _call.get()
                if key := call.digest("answer"):
                    return JSONResponse(call.club.saved_answers.once(key, answer, atomic=atomic))
                return JSONResponse(answer())

            return change

        return declare


def with_notices(answer: Answer, notices: Notices) -> Answer:
    """Add a change's warnings to its answer, and all its notices if the request prefers that."""
    in_full = "notices" in _call.get().request.headers.get("prefer", "")
    return {**answer, **with_notices_json(notices, in_full=in_full)}


@cache
def answer_type(model: Any) -> Any:
    """Return the type of an answer that ``with_notices`` has added to, for OpenAPI."""
    if alternatives := get_args(model):
        return reduce(operator.or_, map(answer_type, alternatives))
    return types.new_class(f"{model.__name__}WithNotices", (model, WithNoticesJson))


async def _check_key(_key: Key = None) -> None:
    """FastAPI checks and documents the header, because it is this function's argument."""


def _match_in(request: Request) -> int | None:
    typed: str = request.path_params.get("match", "")
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 20 else None


def _limited(request: Request, most: int) -> Request:
    """Return the request with a limit on its body. A chunked body is counted as it arrives."""
    if int(request.headers.get("content-length", 0)) > most:
        raise errors.too_large(most)
    received = 0

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > most:
            raise errors.too_large(most)
        return message

    return Request(request.scope, receive)
