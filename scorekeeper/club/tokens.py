"""Issues, checks and revokes the tokens that allow writing through the service.

A token is its row's id, a dot and a secret. Only the secret's digest is stored, and nothing about
tokens goes into the log.
"""

import hashlib
import hmac
import re
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, update
from sqlmodel import Session, col, select

from scorekeeper.club.records.tokens import Grant, Role
from scorekeeper.club.sheets import match_lookup
from scorekeeper.club.sheets.loading import load_sheet
from scorekeeper.club.tournaments.loading import load_tournament
from scorekeeper.club.transaction import UseCases
from scorekeeper.errors import NotFound
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_name
from scorekeeper.store.tables import ChangeRow, MatchRow, TournamentRow, table_of
from scorekeeper.store.web_rows import TokenRow

_SECRET_BYTES = 16
_TOKEN = re.compile(r"([0-9]{1,9})\.[\w-]+", re.ASCII)
_IN_FORCE = table_of(TokenRow).select().where(~col(TokenRow.revoked))
_BY_SERIAL = _IN_FORCE.where(col(TokenRow.id).in_(bindparam("serials", expanding=True)))


class Tokens(UseCases):
    """Each method that issues a token leaves the earlier ones in force.

    Given a ``seed``, which must be as hard to guess as a token, a method derives its tokens from
    that. The same seed gives the same tokens, so that a request sent twice issues them only once.
    """

    def for_organiser(self) -> str:
        """Issue a token that allows everything."""
        return self._issue(Role.ORGANISER)

    def invite(self, role: Role, name: str | None = None, *, seed: str | None = None) -> str:
        """Issue a token that signs one browser in, and then stops working."""
        return self._issue(role, seed, name=read_name(name) if name else None, single_use=True)

    def sign_in(self, link: Grant, browser: str, *, seed: str | None = None) -> str:
        """Issue a browser a token of its own, with the rights of the link that it opened."""
        with self._database.together():
            if link.single_use:
                self.revoke_id(link.id)
            return self._issue(link.role, seed, name=link.name, browser=browser)

    def for_matches(self, matches: Iterable[int], *, seed: str | None = None) -> Sequence[str]:
        """Issue a token for each of these open matches."""
        with self._database.writing() as session:
            return [
                _issue(session, Role.MATCH, seed, match_id=sheet.id)
                for sheet in (match_lookup.sheet_to_play(session, match) for match in matches)
            ]

    def for_tables(
        self, tournament: str, numbers: Iterable[int], *, seed: str | None = None
    ) -> Sequence[str]:
        """Issue a token for each of these tables, which lasts for the whole tournament."""
        with self._database.writing() as session:
            event = load_tournament(session, tournament).row.id
            return [
                _issue(session, Role.TABLE, seed, tournament_id=event, table_number=number)
                for number in numbers
            ]

    def for_club(self, *, seed: str | None = None) -> str:
        """Issue a token that starts matches and rematches."""
        return self._issue(Role.CLUB, seed)

    def for_sign_ups(self, tournament: str, *, seed: str | None = None) -> str:
        """Issue a token with which people ask for a place in a tournament."""
        with self._database.writing() as session:
            event = load_tournament(session, tournament).row.id
            return _issue(session, Role.SIGN_UP, seed, tournament_id=event)

    def check(self, token: str) -> Grant | None:
        """Return what a token allows, or ``None`` if it is wrong or was revoked."""
        return self.check_all([token])[0]

    def check_all(self, tokens: Sequence[str]) -> Sequence[Grant | None]:
        """Check several tokens with one trip to the database."""
        serials = [serial_of(token) for token in tokens]
        with self._database.reading() as session:
            found = session.connection().execute(_BY_SERIAL, {"serials": [*filter(None, serials)]})
            rows = {row.id: row for row in found}
        return [
            _grant(row)
            if (row := rows.get(serial)) and secrets.compare_digest(row.digest, _digest(token))
            else None
            for serial, token in zip(serials, tokens, strict=True)
        ]

    def is_at_table(self, grant: Grant, match: int) -> bool:
        """Return whether a match is, or was, played at the table that a token is for."""
        query = select(MatchRow.id).where(
            MatchRow.tournament_id == grant.tournament_id, MatchRow.table_number == grant.table
        )
        with self._database.reading() as session:
            return match in session.exec(query).all()

    def was_started_by(self, grant: Grant, match: int) -> bool:
        """Return whether a match was opened with this token, or with another of the same link."""
        first = select(ChangeRow.author).where(ChangeRow.match_id == match)
        with self._database.reading() as session:
            return session.exec(first.order_by(col(ChangeRow.id)).limit(1)).first() == grant.author

    def list(self) -> Sequence[Grant]:
        """List the tokens that are in force, oldest first."""
        with self._database.reading() as session:
            rows = session.connection().execute(_IN_FORCE.order_by(col(TokenRow.id)))
            return [_grant(row) for row in rows]

    def tournament_names(self) -> dict[int, str]:
        """Return the names of the tournaments that have tokens, by id, deleted or not."""
        has_tokens = col(TournamentRow.id).in_(select(TokenRow.tournament_id))
        query = select(TournamentRow.id, TournamentRow.name).where(has_tokens)
        with self._database.reading() as session:
            return dict(session.exec(query).all())

    def revoke(self, token: str) -> int:
        """Revoke a token. Like the methods below, it returns how many were revoked."""
        return self._revoke(col(TokenRow.digest) == _digest(token))

    def revoke_id(self, serial: int) -> int:
        if revoked := self._revoke(col(TokenRow.id) == serial):
            return revoked
        raise NotFound(_("That link or browser has already lost its access."))

    def revoke_match(self, match: int) -> int:
        with self._database.reading() as session:
            load_sheet(session, match)
        return self._revoke(col(TokenRow.match_id) == match)

    def revoke_role(self, role: Role, tournament: str | None = None) -> int:
        """Revoke every token of one kind, or only those that belong to a tournament."""
        which = [col(TokenRow.role) == role]
        if tournament is not None:
            with self._database.reading() as session:
                event = load_tournament(session, tournament).row.id
            which.append(col(TokenRow.tournament_id) == event)
        return self._revoke(*which)

    def revoke_all(self) -> int:
        return self._revoke()

    def _issue(self, role: Role, seed: str | None = None, **columns: object) -> str:
        with self._database.writing() as session:
            return _issue(session, role, seed, **columns)

    def _revoke(self, *which: ColumnElement[bool]) -> int:
        in_force = update(TokenRow).where(~col(TokenRow.revoked), *which)
        with self._database.writing() as session:
            return session.connection().execute(in_force.values(revoked=True)).rowcount


def serial_of(token: str) -> int | None:
    """Return the id that a token claims to have. That much is no secret."""
    found = _TOKEN.fullmatch(token)
    return int(found[1]) if found else None


def _issue(session: Session, role: Role, seed: str | None = None, **columns: object) -> str:
    if seed is None:
        secret = secrets.token_urlsafe(_SECRET_BYTES)
    else:
        derived = hmac.digest(seed.encode(), ascii((role, columns)).encode(), "sha256")
        secret = urlsafe_b64encode(derived[:_SECRET_BYTES]).decode().rstrip("=")
        earlier = select(TokenRow.id).where(TokenRow.digest == _digest(secret))
        if serial := session.exec(earlier).first():
            return f"{serial}.{secret}"
    row = {"digest": _digest(secret), "role": role, "issued_at": datetime.now(UTC), **columns}
    new = table_of(TokenRow).insert().values(row).returning(col(TokenRow.id))
    return f"{session.connection().execute(new).scalar_one()}.{secret}"


def _grant(row: Row[Any]) -> Grant:
    scope = row.match_id, row.tournament_id, row.table_number
    return Grant(
        row.id, Role(row.role), *scope, row.name, row.browser, row.single_use, row.issued_at
    )


def _digest(token: str) -> str:
    secret = token.rpartition(".")[2]
    return hashlib.sha256(secret.encode()).hexdigest()
