"""Reads back the PDFs and pictures that xeri writes, and makes the clubs that they show."""

import math
from io import BytesIO
from typing import NamedTuple

import pytest
from pypdf import PdfReader

from scorekeeper.views.print_formats import can_write

needs_pdf = pytest.mark.skipif(not can_write("pdf"), reason="plutoprint has no wheel here")

_FIRST = [
    "Αικατερίνη",
    "Παναγιώτης",
    "Κωνσταντίνος",
    "Ευαγγελία",
    "Χαράλαμπος",
    "Μαρία",
    "Νίκος",
    "Δέσποινα",
]
SURNAMES = [
    "Χατζηγεωργίου",
    "Παπακωνσταντίνου",
    "Τριανταφυλλοπούλου",
    "Αναγνωστόπουλος",
    "Μαυρομιχάλη",
    "Ζήση",
    "Καραγιάννης",
    "Ψαρρά",
]
PLAYERS = [f"{first} {surname}" for first in _FIRST for surname in SURNAMES]
PAIRS = [f"{one}+{other}" for one, other in zip(PLAYERS[:32], PLAYERS[32:], strict=True)]


class Run(NamedTuple):
    """A piece of text as it is drawn, in points from the page's bottom left corner."""

    text: str
    size: float
    x: float
    y: float


class Pdf:
    def __init__(self, content):
        self._pages = PdfReader(BytesIO(content), strict=True).pages
        self.pages = [" ".join(page.extract_text().split()) for page in self._pages]
        self.text = " ".join(self.pages)

    @property
    def millimetres(self):
        box = self._pages[0].mediabox
        return round(box.width * 25.4 / 72), round(box.height * 25.4 / 72)

    def fonts(self):
        used = (font for page in self._pages for font in page["/Resources"]["/Font"].values())
        return {font.get_object()["/BaseFont"].partition("+")[2] for font in used}

    def pictures(self):
        kept = self._pages[0]["/Resources"].get("/XObject", {}).values()
        return [(each["/Width"], each["/Height"]) for each in kept if each["/Subtype"] == "/Image"]

    def runs(self):
        found = []

        def note(text, outer, inner, _font, size):
            if text.strip():
                scale = math.hypot(*outer[:2]) * math.hypot(*inner[:2])
                x, y = (
                    inner[4] * outer[at] + inner[5] * outer[2 + at] + outer[4 + at] for at in (0, 1)
                )
                found.append(Run(text.strip(), size * scale, x, y))

        for page in self._pages:
            page.extract_text(visitor_text=note)
        return found


def start(club, entrants, name="Cup", **options):
    club.tournaments.new(name, *entrants, **options)
    return club.tournaments.next(name)


def play(club, entrants, name="Cup", **options):
    """Play a tournament out. The better seed always wins, by 160 to 100 plus the loser's seed."""
    playing = start(club, entrants, name, **options)
    seeds = list(playing.entrants)
    while playing.fixtures:
        for fixture in playing.fixtures:
            first, second = sorted((side.name for side in fixture.match.sides), key=seeds.index)
            totals = f"{first}: 160", f"{second}: {101 + seeds.index(second)}"
            club.scoring.result(*totals, match=fixture.match.id)
        playing = club.tournaments.next(name)
    return club.tournaments.show(name)
