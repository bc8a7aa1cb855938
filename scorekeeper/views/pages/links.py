"""The link that lets a phone write to a match."""

import segno


def entry_link(base: str, match: int, token: str) -> str:
    """A browser never sends what follows the ``#``, so no request line or Referer has the token."""
    return f"{base}/matches/{match}/enter#{token}"


def qr_code(link: str) -> str:
    """As a ``data:`` address for an image."""
    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)
