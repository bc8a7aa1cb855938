"""Checks each request's address, picks its language, and adds the security headers."""

from contextlib import suppress

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scorekeeper.errors import Refusal, Unreadable, quoted
from scorekeeper.i18n import LANGUAGES, _, using_language
from scorekeeper.web import errors
from scorekeeper.web.dependencies import service_of

_CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src {styles}; "
    "img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
# A printout holds its own styles.
_WITH_INLINE_STYLES = "/api/print/"
_HEADERS = [
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]
_LANGUAGE_COOKIE = "xeri-lang"
_A_YEAR = 365 * 24 * 60 * 60


class RequestChecks:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        picked = request.query_params.get("lang")
        choices = (picked, request.cookies.get(_LANGUAGE_COOKIE), request.app.state.language)
        language = next(each for each in choices if each and each in LANGUAGES)
        send = _with_headers(
            send, scope["path"], language_to_keep=language if picked == language else None
        )
        with using_language(language):
            try:
                self._check_address(request)
            except Refusal as refusal:
                await errors.refuse(request, refusal)(scope, receive, send)
                return
            with suppress(ClientDisconnect):
                await self._app(scope, receive, send)

    def _check_address(self, request: Request) -> None:
        phones, host = service_of(request).phones, request.headers.get("host", "")
        if not phones.admits(request.scope["server"][0]):
            raise errors.Forbidden(_("The desk has not let phones in."))
        if not phones.site.answers_to(host):
            wording = _("This server does not accept the name {host}. Open it at {url} instead.")
            raise Unreadable(wording.format(host=quoted(host), url=phones.site.url))
        if "\0" in request.scope["path"]:
            raise Unreadable(_("{path} cannot be read.").format(path=quoted(request.scope["path"])))


def _with_headers(send: Send, path: str, language_to_keep: str | None) -> Send:
    styles = "'self' 'unsafe-inline'" if path.startswith(_WITH_INLINE_STYLES) else "'self'"
    policy = b"content-security-policy", _CONTENT_POLICY.format(styles=styles).encode()

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], policy, *_HEADERS]
            if language_to_keep:
                attributes = f"Max-Age={_A_YEAR}; Path=/; SameSite=Lax"
                cookie = f"{_LANGUAGE_COOKIE}={language_to_keep}; {attributes}"
                MutableHeaders(scope=message).append("set-cookie", cookie)
        await send(message)

    return sending
