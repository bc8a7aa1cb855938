"""Checks each request's host and size, picks its language, and adds the security headers."""

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scorekeeper import limits
from scorekeeper.errors import Refusal, Unreadable, quoted
from scorekeeper.i18n import LANGUAGES, _, using_language
from scorekeeper.web import errors
from scorekeeper.web.addresses import Site

_CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _CONTENT_POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]
_LANGUAGE_COOKIE = "xeri-lang"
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
        choices = (picked, request.cookies.get(_LANGUAGE_COOKIE))
        language = next((each for each in choices if each and each in LANGUAGES), self._language)
        send = _with_headers(send, language_to_keep=language if picked == language else None)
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
            wording = _("This server does not accept the name {host}. Open it at {url} instead.")
            raise Unreadable(wording.format(host=quoted(host), url=self._site.url))
        if "\0" in request.scope["path"]:
            raise Unreadable(_("{path} cannot be read.").format(path=quoted(request.scope["path"])))


async def _read_body(request: Request) -> bytes:
    """Return the body. Its size is checked as it arrives, as a chunked body states no length."""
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


def _with_headers(send: Send, language_to_keep: str | None) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *_HEADERS]
            if language_to_keep:
                attributes = f"Max-Age={_A_YEAR}; Path=/; SameSite=Lax"
                cookie = f"{_LANGUAGE_COOKIE}={language_to_keep}; {attributes}"
                MutableHeaders(scope=message).append("set-cookie", cookie)
        await send(message)

    return sending
