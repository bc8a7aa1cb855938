"""Keeping the records safe: verifying them, backing them up and going back."""

from scorekeeper.club.upkeep.desk import Upkeep

__all__ = ["Upkeep"]
