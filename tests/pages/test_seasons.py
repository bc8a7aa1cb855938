"""A season's page, printout, chat text and published page."""

import re

import pytest

from scorekeeper.views.pages import live, sharing
from scorekeeper.views.pages.static_site import site_files
from tests.pages.documents import PLAYERS, Pdf, needs_pdf, play
from tests.web.test_board import words_of


@pytest.fixture
def winter(club):
    club.seasons.new("Winter", attend=1, best=1)
    club.seasons.night("Winter", "September", "Nikos", "Maria")
    play(club, ["Maria", "Eleni"], "October", format="single", season="Winter")


@pytest.mark.usefixtures("winter")
def test_the_page_has_each_nights_points_and_place_and_marks_the_dropped(club):
    page = live.season(club, "winter").html
    assert "1 Maria 11 (7) 2 11 1 2 Nikos 11 11 1 3 Eleni 7 7 2" in words_of(page)
    assert re.findall(r'href="(/tournaments/[^"]*)"', page) == ["/tournaments/October"]


@pytest.mark.usefixtures("winter")
def test_the_season_goes_into_a_chat_and_the_published_site(club, xeri):
    assert xeri("text season Winter")["text"] == (
        "Winter\nPoints after 2 nights\n\n1) Maria: 11\n2) Nikos: 11\n3) Eleni: 7"
    )
    assert "1 Maria 11 2 Nikos 11 3 Eleni 7" in words_of(site_files(club)["index.html"])
    [page] = (text for name, text in site_files(club).items() if name.startswith("seasons/"))
    assert "September" in page


@needs_pdf
def test_a_long_season_is_printed_with_every_night(club, xeri, tmp_path):
    club.seasons.new("Χειμώνας", points=[100, 61, 40, 25])
    for night in range(1, 16):
        first, *sharing = PLAYERS[night : night + 3]
        club.seasons.night(
            "Χειμώνας", f"Βραδιά {night}", first, *(f"2. {each}" for each in sharing)
        )
    xeri(f"print season Χειμώνας --out {tmp_path / 'season.pdf'}")
    printed = Pdf((tmp_path / "season.pdf").read_bytes())
    assert "Points 1 2 3 4 5 6 7 8 9 10 11 12 " in printed.pages[0]
    assert "Points 13 14 15 " in printed.text
    assert "Βραδιά 15" in printed.text
    assert len(re.findall(r"\b50½ ?2\b", printed.text)) == 30


@needs_pdf
@pytest.mark.usefixtures("winter")
def test_a_season_has_a_poster_and_diplomas(club, xeri, tmp_path):
    club.seasons.night("Winter", "November", "Maria", "Nikos", "Eleni", "Zoe")
    xeri(f"print poster winter --out {tmp_path}/a.pdf")
    [page] = Pdf((tmp_path / "a.pdf").read_bytes()).pages
    assert re.search("Winter.*Nikos 11 2 Maria 11 1 Eleni 7 3 4 Zoe 3 Points after 3 nights", page)
    xeri(f"print diplomas Winter --places 2 --out {tmp_path}/a.pdf")
    first, second = Pdf((tmp_path / "a.pdf").read_bytes()).pages
    assert "Maria First place Winter" in first
    assert "Nikos Second place Winter" in second
    offers = sharing.share(club, "", "Winter", None, "wins", False, live.Period(None, None))
    assert "/api/print/diplomas/Winter" in offers.html


def test_a_season_without_results_has_no_diplomas(club, xeri, tmp_path):
    club.seasons.new("Winter")
    assert "No night" in xeri.refuses(f"print diplomas Winter --out {tmp_path}/a.html", "conflict")
