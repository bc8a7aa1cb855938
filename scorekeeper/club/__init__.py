"""A club's records and all that can be done with them. The names exported here are public.

>>> [side.total for side in score_round("Maria: 28 cards, 13 points, 1 xeri").scores]
[26, 9]

``Club`` opens a database and offers the use cases. Each use case is one transaction, and returns
frozen records. Imports run one way only: from the use cases to ``tournaments``, to ``sheets``, to
``transaction`` and to ``records``. No message in this package spells a command or a flag.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from engine.match import Ending, Terms, Verdict
from scorekeeper.club.club import Club
from scorekeeper.club.records.log import Change, Undone
from scorekeeper.club.records.matches import (
    CheckedRound,
    Kind,
    Match,
    Placing,
    Score,
    SheetLine,
    Side,
    Status,
)
from scorekeeper.club.records.notices import Notices
from scorekeeper.club.round_check import score_round
from scorekeeper.games.interface import Proof

if TYPE_CHECKING:
    from engine.tournament.schedule import Section
    from scorekeeper.club.records.players import Player, Profile, RatingPoint, Record, Rival, Versus
    from scorekeeper.club.records.seasons import Night, NightScore, Season, SeasonRank
    from scorekeeper.club.records.settings import ClubSettings, KeptRules
    from scorekeeper.club.records.standings import (
        ClubRecords,
        ClubTable,
        Feat,
        Standing,
        TitleHolder,
    )
    from scorekeeper.club.records.tournaments import Fixture, Forecast, Rank, Rest, Seat, Tournament

__all__ = [
    "Change",
    "CheckedRound",
    "Club",
    "ClubRecords",
    "ClubSettings",
    "ClubTable",
    "Ending",
    "Feat",
    "Fixture",
    "Forecast",
    "KeptRules",
    "Kind",
    "Match",
    "Night",
    "NightScore",
    "Notices",
    "Placing",
    "Player",
    "Profile",
    "Proof",
    "Rank",
    "RatingPoint",
    "Record",
    "Rest",
    "Rival",
    "Score",
    "Season",
    "SeasonRank",
    "Seat",
    "Section",
    "SheetLine",
    "Side",
    "Standing",
    "Status",
    "Terms",
    "TitleHolder",
    "Tournament",
    "Undone",
    "Verdict",
    "Versus",
    "score_round",
]


def __getattr__(name: str) -> object:
    """Import the other records when they are first asked for, since a round needs none of them."""
    for subject in (
        ("players", "seasons", "settings", "standings", "tournaments") if name in __all__ else ()
    ):
        if record := getattr(import_module(f"{__name__}.records.{subject}"), name, None):
            return record
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
