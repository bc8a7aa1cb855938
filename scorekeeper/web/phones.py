"""The switch that lets other devices on the network reach the service."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from urllib.parse import urlsplit

from scorekeeper.errors import Conflict
from scorekeeper.i18n import _
from scorekeeper.web import addresses
from scorekeeper.web.addresses import LOOPBACK, Site


class PhoneSwitch:
    """Holds the service's address, which changes when phones are let in or shut out."""

    listen_on: Callable[[Sequence[str]], Awaitable[int]]
    """The server sets this. It listens on these addresses and loopback, and returns its port."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._as_started = site
        self._switching = asyncio.Lock()

    @property
    def is_behind_proxy(self) -> bool:
        """Whether visitors come through a public address, which the switch has no say over."""
        return not self._as_started.lan and urlsplit(self._as_started.url).hostname != LOOPBACK

    @property
    def is_on(self) -> bool:
        return self.site.lan or self.is_behind_proxy

    @property
    def url_for_phones(self) -> str:
        """The address for links and QR codes, which may be printed before phones are let in."""
        if self.is_on or self._as_started.lan:
            return (self.site if self.is_on else self._as_started).url
        return self.site.url.replace(LOOPBACK, addresses.lan_address() or LOOPBACK)

    def admits(self, local_address: str) -> bool:
        """Return whether to answer a request that arrived at this address of the machine."""
        return self.site.lan or local_address == LOOPBACK

    async def switch(self, on: bool) -> None:
        """Let phones in or shut them out. Raises ``Conflict`` if the machine is on no network."""
        if self.is_behind_proxy:
            raise Conflict(
                _("The service is always reached at {url}.").format(url=self._as_started.url)
            )
        hosts = addresses.lan_addresses() if on else []
        if on and not hosts:
            raise Conflict(_("This machine is on no network, so phones cannot reach it."))
        async with self._switching:
            port = await self.listen_on(hosts)
            if on and self._as_started.lan:
                self.site = self._as_started
            else:
                self.site = Site(f"http://{hosts[0] if on else LOOPBACK}:{port}", lan=on)
