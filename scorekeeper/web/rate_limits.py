"""Counts recent attempts, and refuses those that come too fast."""

import math
import time
from collections.abc import Callable, Hashable

from scorekeeper.web.errors import TooManyAttempts

WINDOW_SECONDS = 60

_MOST_REMEMBERED = 10_000


class RateLimit:
    """Allows each visitor ``most`` attempts within a minute."""

    def __init__(self, most: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most = most
        self._clock = clock
        self._attempts: dict[Hashable, list[float]] = {}

    def check(self, visitor: Hashable, message: str) -> None:
        """Raise ``TooManyAttempts`` with this message if the visitor has no attempt left."""
        attempts = self._attempts.get(visitor, [])
        if len(attempts) < self._most:
            return
        if (seconds := math.ceil(attempts[0] + WINDOW_SECONDS - self._clock())) > 0:
            raise TooManyAttempts(message, seconds=seconds)

    def count(self, visitor: Hashable) -> None:
        attempts = [*self._attempts.pop(visitor, []), self._clock()]
        self._attempts[visitor] = attempts[-self._most :]
        if len(self._attempts) > _MOST_REMEMBERED:
            del self._attempts[next(iter(self._attempts))]
