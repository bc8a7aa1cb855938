"""Issues and checks the tokens that allow writing through the service."""

import hashlib
import re
import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, update
from sqlmodel import Session, col, select

from scorekeeper.club.sheets import match_lookup
from scorekeeper.club.sheets.loading import load_sheet
from scorekeeper.club.transaction import UseCases
from scorekeeper.store.tables import TokenRow

_SECRET_BYTES = 16
_TOKEN = re.compile(r"([0-9]{1,9})\.[\w-]+", re.ASCII)
_STANDING = select(TokenRow.id, TokenRow.digest, TokenRow.match_id).where(
    col(TokenRow.id).in_(bindparam("serials", expanding=True)), ~col(TokenRow.revoked)
)


class Grant(NamedTuple):
    match: int | None
    """The one match that the token can write to; none for the organiser's."""


class Tokens(UseCases):
    """A token is its row's id, a dot and a secret. Only a digest is kept, and nothing is logged."""

    def for_organiser(self) -> str:
        with self._database.writing() as session:
            return _issue(session, None)

    def for_matches(self, matches: Iterable[int]) -> Sequence[str]:
        """Issue a new token for each of these open matches. Those issued before still work."""
        with self._database.writing() as session:
            return [
                _issue(session, match_lookup.sheet_to_play(session, each).id) for each in matches
            ]

    def check(self, token: str) -> Grant | None:
        return self.check_all([token])[0]

    def check_all(self, tokens: Sequence[str]) -> Sequence[Grant | None]:
        serials = [serial_of(token) for token in tokens]
        with self._database.reading() as session:
            found = session.connection().execute(_STANDING, {"serials": [*filter(None, serials)]})
            rows = {row.id: row for row in found}
        return [
            Grant(row.match_id)
            if (row := rows.get(serial)) and secrets.compare_digest(row.digest, _digest(token))
            else None
            for serial, token in zip(serials, tokens, strict=True)
        ]

    def revoke(self, token: str) -> int:
        return self._revoke(col(TokenRow.digest) == _digest(token))

    def revoke_match(self, match: int) -> int:
        with self._database.reading() as session:
            load_sheet(session, match)
        return self._revoke(col(TokenRow.match_id) == match)

    def revoke_all(self) -> int:
        return self._revoke()

    def _revoke(self, *which: ColumnElement[bool]) -> int:
        """Revoke the tokens that fit the conditions, and return how many there were."""
        standing = update(TokenRow).where(~col(TokenRow.revoked), *which)
        with self._database.writing() as session:
            return session.connection().execute(standing.values(revoked=True)).rowcount


def serial_of(token: str) -> int | None:
    """Return the id that a token claims to have, which is no secret."""
    found = _TOKEN.fullmatch(token)
    return int(found[1]) if found else None


def _issue(session: Session, match: int | None) -> str:
    secret = secrets.token_urlsafe(_SECRET_BYTES)
    row = TokenRow(digest=_digest(secret), match_id=match)
    session.add(row)
    session.flush()
    return f"{row.id}.{secret}"


def _digest(token: str) -> str:
    secret = token.rpartition(".")[2]
    return hashlib.sha256(secret.encode()).hexdigest()
