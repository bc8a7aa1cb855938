"""Works out the address of the service, and which host names it accepts."""

import re
import socket
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from scorekeeper.errors import Unreadable, quoted
from scorekeeper.i18n import _

DEFAULT_PORT = 8151
LOOPBACK = "127.0.0.1"

_HOST = re.compile(r"(?:(?P<name>[\w.-]+)|\[(?P<ipv6>[0-9a-f:.]+)\])(?::[0-9]{1,5})?", re.ASCII)
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")


class Site(NamedTuple):
    url: str
    """The address that links and QR codes point to."""
    lan: bool = False

    def answers_to(self, host_header: str) -> bool:
        """Return whether a request with this Host header is meant for this service.

        Another site can point a name of its own at this machine, so unknown names are refused.
        It cannot do that with an IP address.
        """
        if not (found := _HOST.fullmatch(host_header.lower())):
            return False
        host = found["name"] or found["ipv6"]
        try:
            if ip_address(host).is_loopback or self.lan:
                return True
        except ValueError:
            machine = socket.gethostname().lower()
            if host == "localhost" or (self.lan and host in (machine, f"{machine}.local")):
                return True
        return host == urlsplit(self.url).hostname


def read_url(typed: str) -> str:
    """Return a server's address without its closing slash, so that a path can be added."""
    scheme, _separator, host = typed.strip().removesuffix("/").lower().partition("://")
    if scheme not in ("http", "https") or not _HOST.fullmatch(host):
        raise Unreadable(
            _("{url} is not a server's address. Write it like {example}, with no path.").format(
                url=quoted(typed), example=f"http://192.168.1.20:{DEFAULT_PORT}"
            )
        )
    return f"{scheme}://{host}"


def lan_address() -> str | None:
    """Return the address of this machine that a phone in the room is most likely to reach."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [
        (virtual, not address.is_private, not str(address).startswith("192.168."), str(address))
        for virtual, address in found
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(usable)[-1] if usable else None
