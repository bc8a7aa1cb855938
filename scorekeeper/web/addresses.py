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
# Linux and macOS give an adapter a short name, and Windows gives it a description and a label.
_VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge|cni|docker|feth|ipsec|lx[cd]br|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|anyconnect|fortinet|hamachi|hyper-v|nordlynx|pangp|parallels|tailscale|tunnel|virtual|vmware"
    r"|vnic|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE | re.MULTILINE,
)
_WIRELESS_ADAPTER = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE | re.MULTILINE)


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
    return next(iter(lan_addresses()), None)


def lan_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, the likeliest first. This sends nothing anywhere."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if not isinstance(each.ip, str):
                continue
            address = IPv4Address(each.ip)
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                names = f"{adapter.nice_name}\n{each.nice_name}"
                ranked.append((_doubts_about(address, each.network_prefix, names), each.ip))
    return [address for _doubts, address in sorted(ranked)]


def _doubts_about(address: IPv4Address, prefix: int, names: str) -> tuple[bool, ...]:
    """Return the signs that phones cannot reach an address, the strongest first."""
    return (
        bool(_VIRTUAL_ADAPTER.search(names)),
        prefix >= 30,  # A tunnel's network has no room for other machines.
        not address.is_private,
        address.packed[-1] == 1,  # The host of a virtual network takes its first address.
        not _WIRELESS_ADAPTER.search(names),
        not str(address).startswith("192.168."),
    )
