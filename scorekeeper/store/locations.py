"""Chooses the backend for a database's location."""

from scorekeeper.database_files import Location, sqlite_path
from scorekeeper.errors import StorageFailure
from scorekeeper.i18n import _
from scorekeeper.store.backends import Backend
from scorekeeper.store.sqlite import SQLite


def backend_for(location: Location) -> Backend:
    """Return the backend for a file's path or a PostgreSQL address.

    Raises ``StorageFailure`` for an address that cannot be read.
    """
    if path := sqlite_path(location):
        return SQLite(path)
    from scorekeeper.store.postgres_address import read_address

    try:
        address = read_address(str(location))
        from scorekeeper.store.postgres import Postgres
    except ImportError:
        raise StorageFailure(
            _("PostgreSQL needs the extra postgres. Install xeri again with .[postgres]")
        ) from None
    return Postgres(address)
