"""Reads the address of a PostgreSQL database. No refusal repeats it, as it may hold a password.

>>> address = read_address("postgresql://desk:pa@ss@server/club?sslmode=require")
>>> address.url.password, address.name
('pa@ss', 'postgresql://desk:***@server/club')
>>> read_address("host=server dbname=club user=desk password='pa ss'").name
'postgresql://desk:***@server/club'
"""

import re
from typing import NamedTuple

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from scorekeeper import limits
from scorekeeper.errors import StorageFailure
from scorekeeper.i18n import _

_DRIVER = "postgresql+psycopg"
_URL = re.compile(
    r"(?:postgres|postgresql|postgresql\+psycopg)://(?P<place>.*?)(?P<query>\?\w+=.*)?",
    re.IGNORECASE | re.DOTALL,
)
# A password may hold an @, so the host follows the last @ that has a database's name after it.
_CREDENTIALS = re.compile(r".*(?=@[^@/]*/)|.*(?=@)|", re.DOTALL)
_SETTINGS = re.compile(r"\s*\w+\s*=")
_PARTS_OF_A_URL = {"user": "username", "password": "password", "dbname": "database"}


class Address(NamedTuple):
    url: URL
    reply_timeout: float
    """The seconds for which the server may stay silent before the connection is given up."""

    @property
    def name(self) -> str:
        """The address without its password and its settings."""
        return self.url.set(drivername="postgresql", query={}).render_as_string()


def read_address(text: str) -> Address:
    """Read a ``postgresql://`` URL, or libpq's ``host=… dbname=…`` settings."""
    try:
        url = _from_settings(text) if _SETTINGS.match(text) else _from_url(text.strip())
        timeout = float(str(url.query.get("reply_timeout", limits.SECONDS_FOR_A_SERVERS_REPLY)))
    except (ArgumentError, ValueError):
        raise unreadable_address() from None
    if not timeout > 0:
        raise unreadable_address()
    return Address(url.difference_update_query(["reply_timeout"]), timeout)


def unreadable_address() -> StorageFailure:
    """Return the refusal for an address that makes no sense."""
    return StorageFailure(
        _(
            "The database's address cannot be read. Give a file's path, or an address such as "
            "postgresql://user@host:5432/name."
        ),
        field="db",
    )


def _from_url(text: str) -> URL:
    parts = _URL.fullmatch(text)
    if not parts:
        raise unreadable_address()
    place = _CREDENTIALS.sub(lambda found: found[0].replace("@", "%40"), parts["place"], count=1)
    return make_url(f"{_DRIVER}://{place}{parts['query'] or ''}")


def _from_settings(text: str) -> URL:
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        settings = {key: str(value) for key, value in conninfo_to_dict(text).items()}
    except ProgrammingError:
        raise unreadable_address() from None
    parts = {part: settings.pop(key, None) for key, part in _PARTS_OF_A_URL.items()}
    # Several hosts stay among the settings, where they are matched with their ports.
    host = None if "," in settings.get("host", "") else settings.pop("host", None)
    port = int(settings.pop("port")) if host and "port" in settings else None
    return URL.create(_DRIVER, host=host, port=port, query=settings, **parts)
