"""Makes the slips and cards that go on the tables. Their QR codes hold new tokens."""

from typing import NamedTuple

from scorekeeper.club import Club
from scorekeeper.views import pairing_lists
from scorekeeper.views.pages.links import entry_link, qr_code, table_link
from scorekeeper.views.printouts.printout import Printout


class Code(NamedTuple):
    link: str

    @property
    def picture(self) -> str:
        return qr_code(self.link)


def slips(club: Club, name: str, url: str, *, seed: str | None = None) -> Printout:
    """Make a slip for each open match, with a code that leads to its form at ``url``.

    The same ``seed`` gives the same tokens again. Raises ``NotFound`` if no match is open.
    """
    playing = club.tournaments.now_playing(name)
    fixtures = pairing_lists.by_table(playing)
    tokens = club.tokens.for_matches([fixture.match.id for fixture in fixtures], seed=seed)
    coded = [
        (fixture, Code(entry_link(url, fixture.match.id, token)))
        for fixture, token in zip(fixtures, tokens, strict=True)
    ]
    return Printout.of(club, "slips", tournament=playing, slips=coded)


def table_cards(club: Club, name: str, url: str, *, seed: str | None = None) -> Printout:
    """Make a card for each table, with a code that leads to whichever match is at that table."""
    tables = club.live.tables_of(name)
    tokens = club.tokens.for_tables(name, tables.numbers, seed=seed)
    cards = [
        (number, Code(table_link(url, tables.tournament_id, number, token)))
        for number, token in zip(tables.numbers, tokens, strict=True)
    ]
    return Printout.of(club, "tables", tournament=tables.tournament, cards=cards)
