"""Checks the token on a write, and limits how often a wrong one can be tried."""

import math
import time
from collections.abc import Callable

from scorekeeper.club.records.tokens import Role
from scorekeeper.club.tokens import Grant, Tokens, serial_of
from scorekeeper.i18n import _
from scorekeeper.web.batching import Batcher
from scorekeeper.web.errors import Forbidden, TooManyAttempts, Unauthorized

MOST_FAILURES = 10
WINDOW_SECONDS = 60

_MOST_REMEMBERED = 10_000

_Guesser = tuple[str, int | None]


class Authenticator:
    """Checks tokens, and counts the failures for each pair of an address and a token's id.

    A whole room can share one address, so one person's guesses must not lock out the others.
    """

    def __init__(self, tokens: Tokens, clock: Callable[[], float] = time.monotonic) -> None:
        self._checks: Batcher[str, Grant | None] = Batcher(tokens.check_all)
        self._clock = clock
        self._failures: dict[_Guesser, list[float]] = {}

    async def authorize(self, address: str, token: str | None, match: int) -> Grant:
        """Return what the token allows, if it may write to this match.

        Raises ``Unauthorized``, ``Forbidden`` or ``TooManyAttempts`` if it may not.
        """
        if not token:
            raise Unauthorized(
                _("Writing needs a token. Scan the match's slip, or ask the organiser for a link.")
            )
        guesser = address, serial_of(token)
        grant = await self._checks.submit(token)
        # This comes after the wait, so that guesses sent all at once are counted one by one.
        self._refuse_if_locked(guesser)
        if grant is None:
            self._count_failure(guesser)
            raise Unauthorized(
                _("This token is wrong, or was revoked. Ask the organiser for a new link.")
            )
        if grant.role is not Role.ORGANISER and grant.match != match:
            raise Forbidden(
                _("This token is for match {own}, not for match {id}.").format(
                    own=grant.match, id=match
                )
            )
        return grant

    def _refuse_if_locked(self, guesser: _Guesser) -> None:
        failures = self._failures.get(guesser, [])
        if len(failures) < MOST_FAILURES:
            return
        if (seconds := math.ceil(failures[0] + WINDOW_SECONDS - self._clock())) > 0:
            raise TooManyAttempts(
                _("Too many wrong tokens. Wait a minute, and try again."), seconds=seconds
            )

    def _count_failure(self, guesser: _Guesser) -> None:
        failures = [*self._failures.pop(guesser, []), self._clock()]
        self._failures[guesser] = failures[-MOST_FAILURES:]
        if len(self._failures) > _MOST_REMEMBERED:
            del self._failures[next(iter(self._failures))]
