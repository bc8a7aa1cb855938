"""Keeps open pages up to date. After a change, each page is rendered once for all its viewers."""

import asyncio
import math
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus

from scorekeeper.club.live import Live
from scorekeeper.club.records.live import LogPosition, RecentChanges
from scorekeeper.errors import StorageFailure
from scorekeeper.web.render_worker import PageRequest, RenderedPage

Renderer = Callable[[PageRequest], Awaitable[RenderedPage]]
ChangeFilter = Callable[[RecentChanges], bool]
"""Says whether some changes may have altered a page."""

_POLL_SECONDS = 0.25
_SECONDS_BETWEEN_UPDATES = 0.7
_HEARTBEAT_SECONDS = 15
_SECONDS_CACHED_WITHOUT_VIEWERS = 5
_HEARTBEAT = b"event:pulse\ndata:\n\n"


class _CachedPage:
    """Holds the latest rendering of one page, and wakes its viewers when it is out of date."""

    def __init__(self, request: PageRequest, affected_by: ChangeFilter, render: Renderer) -> None:
        self.affected_by = affected_by
        self.viewers = 0
        self.last_viewed = time.monotonic()
        self.changed = asyncio.Event()
        """This is set to wake the viewers, and is then replaced with a new event."""
        self._request = request
        self._render = render
        self._changes = 0
        self._rendered: tuple[int, RenderedPage] | None = None
        self._rendering = asyncio.Lock()
        self._notified = 0
        self._notified_at = 0.0

    def invalidate(self) -> None:
        self._changes += 1

    def notify_viewers(self) -> None:
        """Wake the viewers if the page has changed, unless they were woken a moment ago."""
        now = time.monotonic()
        if self._notified < self._changes and now - self._notified_at >= _SECONDS_BETWEEN_UPDATES:
            self._notified, self._notified_at = self._changes, now
            self.changed.set()
            self.changed = asyncio.Event()

    async def current(self) -> RenderedPage:
        """Return a rendering that has every change that was known when this was called."""
        wanted = self._changes
        async with self._rendering:
            if self._rendered is None or self._rendered[0] < wanted:
                self._rendered = self._changes, await self._render(self._request)
            return self._rendered[1]

    @property
    def has_failed(self) -> bool:
        """Whether the database could not be read when the page was last rendered."""
        unavailable = HTTPStatus.SERVICE_UNAVAILABLE
        return self._rendered is not None and self._rendered[1].status == unavailable


class LiveUpdates:
    """Caches the pages that people are looking at, and streams them again when they change."""

    def __init__(self, live: Live, render: Renderer) -> None:
        self._live = live
        self._render = render
        self._pages: dict[PageRequest, _CachedPage] = {}
        self._log_position: LogPosition | None = None
        self._reading_log = asyncio.Lock()
        self._is_open = True

    async def watch_log(self) -> None:
        """Poll the club's log until cancelled. A change made by any process shows there."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self._drop_unviewed_pages()
            if self._pages:
                await self._invalidate_changed_pages()
            for page in self._pages.values():
                page.notify_viewers()

    async def current_page(self, request: PageRequest, affected_by: ChangeFilter) -> RenderedPage:
        """Return the page as it is now, from the cache if nothing has changed it."""
        await self._invalidate_changed_pages()
        with self._viewing(request, affected_by) as page:
            return await page.current()

    async def stream(
        self, request: PageRequest, affected_by: ChangeFilter, seen: str | None = None
    ) -> AsyncGenerator[bytes, None]:
        """Yield the page as a server-sent event, whenever it is not the version last ``seen``.

        A heartbeat is sent in between, so a browser that hears nothing knows that it is cut off.
        """
        await self._invalidate_changed_pages()
        sent_at = -math.inf
        with self._viewing(request, affected_by) as page:
            while self._is_open:
                changed, rendered = page.changed, await page.current()
                is_new = rendered.version != seen
                if is_new or time.monotonic() - sent_at > _HEARTBEAT_SECONDS / 2:
                    yield rendered.event if is_new else _HEARTBEAT
                    seen, sent_at = rendered.version, time.monotonic()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_HEARTBEAT_SECONDS):
                        await changed.wait()

    def invalidate_all(self) -> None:
        """Render every page again, after a change that the log does not show."""
        for page in self._pages.values():
            page.invalidate()

    def close(self) -> None:
        """End every stream. An open stream would keep the server from stopping."""
        self._is_open = False
        for page in self._pages.values():
            page.changed.set()

    async def _invalidate_changed_pages(self) -> None:
        async with self._reading_log:
            try:
                changes = await asyncio.to_thread(self._live.changes_since, self._log_position)
            except StorageFailure:
                return  # The pages stay as they were until the database is back.
            self._log_position = changes.position
            for page in self._pages.values():
                if page.has_failed or page.affected_by(changes):
                    page.invalidate()

    @contextmanager
    def _viewing(self, request: PageRequest, affected_by: ChangeFilter) -> Iterator[_CachedPage]:
        if request not in self._pages:
            self._pages[request] = _CachedPage(request, affected_by, self._render)
        page = self._pages[request]
        page.viewers += 1
        try:
            yield page
        finally:
            page.viewers -= 1
            page.last_viewed = time.monotonic()

    def _drop_unviewed_pages(self) -> None:
        long_ago = time.monotonic() - _SECONDS_CACHED_WITHOUT_VIEWERS
        self._pages = {
            request: page
            for request, page in self._pages.items()
            if page.viewers or page.last_viewed > long_ago
        }
