"""Finds out who sent a request, and whether they may do what it asks."""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import suppress

from starlette.requests import Request

from scorekeeper.club.records.tokens import STAFF, Grant, Role
from scorekeeper.club.tokens import Tokens, serial_of
from scorekeeper.i18n import _
from scorekeeper.web import cookies
from scorekeeper.web.batching import Batcher
from scorekeeper.web.errors import Forbidden, TooManyAttempts, Unauthorized
from scorekeeper.web.rate_limits import RateLimit

MOST_FAILURES = 10


class Authenticator:
    """Checks tokens, and counts the failures for each pair of an address and a token's id.

    A whole room can share one address, so one person's guesses must not lock out the others.
    """

    def __init__(self, tokens: Tokens, clock: Callable[[], float] = time.monotonic) -> None:
        self._tokens = tokens
        self._checks: Batcher[str, Grant | None] = Batcher(tokens.check_all)
        self._failures = RateLimit(MOST_FAILURES, clock)

    async def identify(self, address: str, token: str | None) -> Grant:
        """Return what a token allows. Raises ``Unauthorized`` or ``TooManyAttempts``."""
        if not token:
            raise Unauthorized(
                _("This needs permission. Scan the table's QR code, or open a link from the desk.")
            )
        guesser = address, serial_of(token)
        grant = await self._checks.submit(token)
        # This comes after the wait, so that guesses sent all at once are counted one by one.
        self._failures.check(guesser, _("Too many wrong tokens. Wait a minute, and try again."))
        if grant is None:
            self._failures.count(guesser)
            raise Unauthorized(
                _("This link or sign-in no longer works. The desk can make a new link.")
            )
        return grant

    async def signed_in(self, request: Request) -> Grant | None:
        """Return the organiser or assistant whose browser asks for a page, if it is signed in."""
        token = cookies.browser_token(request)
        with suppress(Unauthorized, TooManyAttempts):
            grant = await self.identify(cookies.address_of(request), token)
            return grant if grant.role in STAFF else None
        return None

    async def authorize(self, grant: Grant, roles: Collection[Role], match: int | None) -> None:
        """Raise ``Forbidden`` unless the grant has one of the roles, and covers the match."""
        if grant.role not in roles:
            raise Forbidden(_what_it_allows(grant.role))
        if grant.role is Role.MATCH and grant.match != match:
            wording = _("This token is for match {own}, not for match {id}.")
            raise Forbidden(wording.format(own=grant.match, id=match))
        if grant.role is Role.TABLE and not (
            match and await asyncio.to_thread(self._tokens.is_at_table, grant, match)
        ):
            wording = _("This code is for table {table}, and match {id} is not at that table.")
            raise Forbidden(wording.format(table=grant.table, id=match))


def _what_it_allows(role: Role) -> str:
    match role:
        case Role.ASSISTANT:
            return _("An assistant can only enter results. The organiser can do this.")
        case Role.MATCH | Role.TABLE:
            return _("A table can only enter its rounds and its final score.")
        case Role.CLUB:
            return _("The club link can only start matches and rematches.")
        case Role.SIGN_UP:
            return _("A sign-up link can only ask for a place.")
        case Role.ORGANISER:
            return _("This needs a sign-up link.")
