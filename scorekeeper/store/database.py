"""Transactions on a club's database, with every failure turned into a refusal."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlmodel import Session

from scorekeeper.store import schema
from scorekeeper.store.backends import Backend, backend_for

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Database:
    """Writers take turns, across threads and processes; readers see one moment and never wait."""

    def __init__(self, location: str | Path | None) -> None:
        self.backend: Backend = backend_for(location)
        self._engine = self.backend.create_engine(json_serializer=_to_json)
        self._is_current = False
        # Threads queue here, in order, rather than in the database's sleep-and-retry loop.
        self._writer = threading.RLock()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with self._connected() as connection, Session(connection) as session:
            self.backend.begin_reading(connection)
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Commits if the block ends well, and otherwise leaves no trace."""
        with self._writer, self._connected() as connection:
            self.backend.begin_writing(connection)
            with Session(connection, expire_on_commit=False) as session:
                yield session
                session.flush()
            connection.commit()

    def close(self) -> None:
        self._engine.dispose()
        self._is_current = False

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            if not self._is_current:
                self.backend.make_room()
            with self._engine.connect() as connection:
                if not self._is_current:
                    schema.bring_up_to_date(connection, self.backend)
                    self._is_current = True
                yield connection
        except DBAPIError as error:
            raise self.backend.explain(error.orig or error) from error
        except PoolTimeout as error:
            raise self.backend.locked() from error
