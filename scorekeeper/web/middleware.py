"""What every request passes before it reaches a route, and every response after."""

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scorekeeper import limits
from scorekeeper.errors import Refusal, Unreadable, quoted
from scorekeeper.i18n import LANGUAGES, _, using_language
from scorekeeper.web import errors
from scorekeeper.web.addresses import Site

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]
_COOKIE = "xeri-lang"
_A_YEAR = 365 * 24 * 60 * 60


class RequestChecks:
    def __init__(self, app: ASGIApp, site: Site, language: str) -> None:
        self._app = app
        self._site = site
        self._language = language

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        picked = request.query_params.get("lang")
        wishes = (picked, request.cookies.get(_COOKIE))
        language = next((wish for wish in wishes if wish and wish in LANGUAGES), self._language)
        send = _with_headers(send, remembering=language if picked == language else None)
        with using_language(language):
            try:
                self._check_address(request)
                body = await _read_body(request)
            except Refusal as refusal:
                await errors.refuse(request, refusal)(scope, receive, send)
            except ClientDisconnect:
                return
            else:
                await self._app(scope, _replaying(body, receive), send)

    def _check_address(self, request: Request) -> None:
        host = request.headers.get("host", "")
        if not self._site.answers_to(host):
            raise Unreadable(
                _(
                    "This server does not answer to {host}. To allow a name: xeri serve --url"
                ).format(host=quoted(host))
            )
        if "\0" in request.scope["path"]:
            raise Unreadable(_("{path} cannot be read.").format(path=quoted(request.scope["path"])))


async def _read_body(request: Request) -> bytes:
    """Counted as it arrives, since a chunked body declares no length."""
    if int(request.headers.get("content-length", 0)) > limits.REQUEST_BYTES:
        raise errors.too_large()
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.REQUEST_BYTES:
            raise errors.too_large()
    return body


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _with_headers(send: Send, remembering: str | None) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *_HEADERS]
            if remembering:
                cookie = f"{_COOKIE}={remembering}; Max-Age={_A_YEAR}; Path=/; SameSite=Lax"
                MutableHeaders(scope=message).append("set-cookie", cookie)
        await send(message)

    return sending
