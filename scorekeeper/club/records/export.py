"""What exporting and importing a whole club answer with."""

from dataclasses import dataclass, field
from enum import StrEnum

from scorekeeper.club.records.notices import Notices


class Effect(StrEnum):
    WHOLE = "whole"  # into an empty club, with its own ids
    MERGED = "merged"  # beside other records, with new ids
    UPDATED = "updated"  # a later export of this very club
    NOTHING = "nothing"  # all of it is here already


@dataclass(frozen=True)
class Exported:
    players: int
    matches: int
    tournaments: int


@dataclass(frozen=True)
class Imported:
    """The counts are of what was added, or in a dry run, would be."""

    effect: Effect
    players: int = 0
    matches: int = 0
    tournaments: int = 0
    known_matches: int = 0
    """Those of the export's matches that were here already."""
    notices: Notices = field(default=Notices(), compare=False)
