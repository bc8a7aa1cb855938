"""The service's address, links and tokens as JSON."""

from scorekeeper.club.records.tokens import Grant, Role
from scorekeeper.views.json_output.base import Json


class ServiceJson(Json):
    url: str
    token: str
    """The organiser's token."""


class DeskJson(Json):
    url: str
    link: str
    """Signs a browser in at the desk."""
    started: bool
    """False if the service was already running."""


class LinkJson(Json):
    url: str
    """Opens the page that the link is for, with the token."""
    token: str
    qr: str
    """The link's QR code, as the data: address of an SVG image."""


class RevokedJson(Json):
    revoked: int


class TokenJson(Json):
    id: int
    role: Role
    name: str | None
    browser: str | None
    """The browser that signed in with it. A link has none."""
    match: int | None
    table: int | None
    issued_at: str | None


class TokenListJson(Json):
    tokens: list[TokenJson]


class PhonesJson(Json):
    on: bool
    url: str
    qr: str


def revoked_json(count: int) -> RevokedJson:
    return {"revoked": count}


def token_json(grant: Grant) -> TokenJson:
    return {
        "id": grant.id,
        "role": grant.role,
        "name": grant.name,
        "browser": grant.browser,
        "match": grant.match,
        "table": grant.table,
        "issued_at": grant.issued_at.isoformat(timespec="seconds") if grant.issued_at else None,
    }
