"""The use cases, one transaction each. The names exported here are the Python API."""

from scorekeeper.club.api import Club
from scorekeeper.club.checking import score_round
from scorekeeper.club.results import Match

__all__ = ["Club", "Match", "score_round"]
