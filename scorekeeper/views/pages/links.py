"""Builds the addresses of pages, and their QR codes."""

from urllib.parse import quote

import segno


def tournament_path(name: str) -> str:
    return f"/tournaments/{path_segment(name)}"


def season_path(name: str) -> str:
    return f"/seasons/{path_segment(name)}"


def player_path(name: str) -> str:
    return f"/players/{path_segment(name)}"


def rules_path(name: str) -> str:
    return f"/rules/{path_segment(name)}"


def path_segment(name: str) -> str:
    """Encode a name as one part of an address.

    Browsers read ``.`` and ``..`` as folders, even when they are encoded. Those names get a space
    after them, which is ignored when a name is looked up.
    """
    return quote(f"{name} " if name in (".", "..") else name, safe="")


def entry_link(base: str, match: int, token: str) -> str:
    """Return the link to a match's form. A browser never sends the token after the ``#``."""
    return f"{base}/matches/{match}/enter#{token}"


def table_link(base: str, tournament: int, table: int, token: str) -> str:
    """Return the link to whichever match is at a table. ``tournament`` is the tournament's id."""
    return f"{base}/tables/{tournament}/{table}#{token}"


def qr_code(link: str) -> str:
    """Return the link's QR code as a ``data:`` address for an image."""
    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)
