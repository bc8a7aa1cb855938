"""Keeping pages current: each is drawn once after a change, however many are watching it."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus

from scorekeeper.club.live import Live, LogPosition, RecentChanges
from scorekeeper.errors import StorageFailure
from scorekeeper.web.render_worker import RenderedPage, View

Draw = Callable[[View], Awaitable[RenderedPage]]
Concern = Callable[[RecentChanges], bool]
"""Whether some news may have changed a page."""

_POLL_SECONDS = 0.25
_REDRAW_SECONDS = 0.7
_PULSE_SECONDS = 15
_KEPT_SECONDS = 5
_PULSE = b"event:pulse\ndata:\n\n"


class _Channel:
    def __init__(self, view: View, concern: Concern, draw: Draw) -> None:
        self.concern = concern
        self.readers = 0
        self.last_read = time.monotonic()
        self.changed = asyncio.Event()
        """Set when a change is announced, and then replaced."""
        self._view = view
        self._draw = draw
        self._changes = 0
        self._drawn: tuple[int, RenderedPage] | None = None
        self._drawing = asyncio.Lock()
        self._announced = 0
        self._announced_at = 0.0

    def outdate(self) -> None:
        self._changes += 1

    def announce(self) -> None:
        """Wake the viewers of a changed page, but not for every one of a flood of changes."""
        now = time.monotonic()
        if self._announced < self._changes and now - self._announced_at >= _REDRAW_SECONDS:
            self._announced, self._announced_at = self._changes, now
            self.changed.set()
            self.changed = asyncio.Event()

    async def edition(self) -> RenderedPage:
        """One that is no older than the changes known on being asked."""
        wanted = self._changes
        async with self._drawing:
            if self._drawn is None or self._drawn[0] < wanted:
                self._drawn = self._changes, await self._draw(self._view)
            return self._drawn[1]

    @property
    def has_failed(self) -> bool:
        return self._drawn is not None and self._drawn[1].status == HTTPStatus.SERVICE_UNAVAILABLE


class LiveUpdates:
    def __init__(self, room: Live, draw: Draw) -> None:
        self._room = room
        self._draw = draw
        self._channels: dict[View, _Channel] = {}
        self._mark: LogPosition | None = None
        self._checking = asyncio.Lock()
        self._is_open = True

    async def follow_the_log(self) -> None:
        """The log is the one place where a change by any process shows."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self._forget_unread()
            if self._channels:
                await self._catch_up()
            for channel in self._channels.values():
                channel.announce()

    async def edition(self, view: View, concern: Concern) -> RenderedPage:
        await self._catch_up()
        with self._reading(view, concern) as channel:
            return await channel.edition()

    async def events(self, view: View, concern: Concern) -> AsyncIterator[bytes]:
        """The page now and at each change, with a pulse between, so that silence means trouble."""
        await self._catch_up()
        sent, sent_at = None, 0.0
        with self._reading(view, concern) as channel:
            while self._is_open:
                changed, edition = channel.changed, await channel.edition()
                is_new = edition.version != sent
                if is_new or time.monotonic() - sent_at > _PULSE_SECONDS / 2:
                    yield edition.event if is_new else _PULSE
                    sent, sent_at = edition.version, time.monotonic()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_PULSE_SECONDS):
                        await changed.wait()

    def close(self) -> None:
        """End every stream, which would otherwise hold the server open."""
        self._is_open = False
        for channel in self._channels.values():
            channel.changed.set()

    async def _catch_up(self) -> None:
        async with self._checking:
            try:
                news = await asyncio.to_thread(self._room.news, self._mark)
            except StorageFailure:
                return  # The pages stay as they were until the database is back.
            self._mark = news.mark
            for channel in self._channels.values():
                if channel.has_failed or channel.concern(news):
                    channel.outdate()

    @contextmanager
    def _reading(self, view: View, concern: Concern) -> Iterator[_Channel]:
        if view not in self._channels:
            self._channels[view] = _Channel(view, concern, self._draw)
        channel = self._channels[view]
        channel.readers += 1
        try:
            yield channel
        finally:
            channel.readers -= 1
            channel.last_read = time.monotonic()

    def _forget_unread(self) -> None:
        long_ago = time.monotonic() - _KEPT_SECONDS
        self._channels = {
            view: channel
            for view, channel in self._channels.items()
            if channel.readers or channel.last_read > long_ago
        }
