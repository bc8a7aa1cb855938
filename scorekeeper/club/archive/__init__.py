"""The whole club as plain records, out and back in. docs/safekeeping.md describes them."""

from scorekeeper.club.archive.desk import Archive

__all__ = ["Archive"]
