"""Lets ``xeri open`` find a club's service that is already running on this computer.

The service holds a lock, and writes its address in a file beside it. The system releases the lock
however the process ends, so an address that is left behind is never trusted.
"""

import time
from contextlib import suppress

from filelock import FileLock, Timeout

from scorekeeper.cli.state_files import state_file
from scorekeeper.errors import Conflict
from scorekeeper.i18n import _

_SECONDS_TO_START = 60


class RunningService:
    def __init__(self, database: str | None) -> None:
        self._address = state_file(database, "address")
        self._lock = FileLock(state_file(database, "lock"), blocking=False)

    def claim(self) -> bool:
        """Become the club's service. Return ``False`` if another process already is."""
        try:
            self._address.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            self._address.unlink(missing_ok=True)
        except Timeout:
            return False
        except OSError:  # Without a state folder the service still runs, but cannot be found.
            pass
        return True

    def publish(self, url: str) -> None:
        """Say where the service answers, if this process has claimed it."""
        if self._lock.is_locked:
            with suppress(OSError):
                self._address.write_text(f"{url}\n", "utf-8")

    def find_or_claim(self) -> str | None:
        """Return the running service's address, or claim its place if there is none."""
        deadline = time.monotonic() + _SECONDS_TO_START
        while not self.claim():
            with suppress(OSError):  # After a double click, the other one may still be starting.
                if (line := self._address.read_text("utf-8")).endswith("\n"):
                    return line.strip()
            if time.monotonic() > deadline:
                raise Conflict(_("Another xeri has this club open, but it does not answer."))
            time.sleep(0.1)
        return None

    def close(self) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                self._address.unlink()
            self._lock.release(force=True)
