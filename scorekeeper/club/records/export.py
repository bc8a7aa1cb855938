"""What exporting and importing a whole club return."""

from dataclasses import dataclass, field
from enum import StrEnum

from scorekeeper.club.records.notices import Notices


class Effect(StrEnum):
    """What importing an export does to a club."""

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
    """How many records were added, or in a dry run would be."""

    effect: Effect
    players: int = 0
    matches: int = 0
    tournaments: int = 0
    known_matches: int = 0
    """How many of the export's matches were here already."""
    notices: Notices = field(default=Notices(), compare=False)
    change: int | None = field(default=None, compare=False)
    """The import's line in the log, which only a merge has."""
