"""Makes what a club prints or posts, as HTML, PDF or PNG.

    from scorekeeper.views import printouts

    printouts.poster(club, "Cup").as_bytes("png")
    printouts.diplomas(club, "Cup").as_bytes("pdf", paper="letter")

Each function reads the club and returns a ``Printout``. All three formats come from one template.
"""

from scorekeeper.views.printouts.for_tables import slips, table_cards
from scorekeeper.views.printouts.printout import Printout
from scorekeeper.views.printouts.reports import (
    match,
    pairings,
    player,
    season,
    standings,
    tournament,
)
from scorekeeper.views.printouts.winners import diplomas, poster

__all__ = [
    "Printout",
    "diplomas",
    "match",
    "pairings",
    "player",
    "poster",
    "season",
    "slips",
    "standings",
    "table_cards",
    "tournament",
]
