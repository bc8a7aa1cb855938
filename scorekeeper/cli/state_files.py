"""Names the small files in which this computer remembers something about a club."""

import hashlib
import os
from pathlib import Path

from platformdirs import user_state_path

from scorekeeper.database_files import sqlite_path


def state_folder() -> Path:
    return user_state_path("xeri", appauthor=False)


def state_file(database: str | None, suffix: str) -> Path:
    """Return a club's file. Its name is a hash, since a server's address may hold a password."""
    path = sqlite_path(database)
    place = os.path.normcase(os.path.realpath(path)) if path else str(database)
    return state_folder() / f"{hashlib.sha256(os.fsencode(place)).hexdigest()[:16]}.{suffix}"
