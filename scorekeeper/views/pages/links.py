"""Builds the links that let a phone write to a match, and their QR codes."""

import segno


def entry_link(base: str, match: int, token: str) -> str:
    """Return the link to a match's form. A browser never sends the token after the ``#``."""
    return f"{base}/matches/{match}/enter#{token}"


def qr_code(link: str) -> str:
    """Return the link's QR code as a ``data:`` address for an image."""
    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)
