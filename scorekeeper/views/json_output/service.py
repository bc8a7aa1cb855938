"""The service's address, links and tokens as JSON."""

from scorekeeper.views.json_output.base import Json


class ServiceJson(Json):
    url: str
    token: str
    """The organiser's token."""


class LinkJson(Json):
    url: str
    """Opens the match's entry page, with the token."""
    token: str
    qr: str
    """The link's QR code, as the data: address of an SVG image."""


class RevokedJson(Json):
    revoked: int
