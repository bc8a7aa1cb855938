"""The use cases, one transaction each. The names exported here are the Python API."""

from scorekeeper.club.club import Club
from scorekeeper.club.records.matches import Match
from scorekeeper.club.round_check import score_round

__all__ = ["Club", "Match", "score_round"]
