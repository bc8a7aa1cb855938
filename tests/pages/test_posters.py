"""What the poster, the diplomas and the other printouts say, read back from their PDFs."""

import re
from datetime import date

import pytest

from scorekeeper.i18n import using_language
from scorekeeper.views import long_dates, printouts
from tests.pages.documents import PAIRS, PLAYERS, Pdf, needs_pdf, play, start
from tests.pictures import png

pytestmark = needs_pdf

EIGHT = ["Anna", "Ben", "Cleo", "Dora", "Eleni", "Fotis", "Gina", "Haris"]
DAY = date(2026, 5, 3)


@pytest.fixture
def printed(xeri, tmp_path):
    def pdf(line):
        xeri(f"print {line} --out {tmp_path}/a.pdf")
        return Pdf((tmp_path / "a.pdf").read_bytes())

    return pdf


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text)


def test_the_poster_has_the_club_the_podium_and_the_last_rounds(club, printed):
    club.settings.set(name="The Square Café", logo=png(30, 20))
    play(club, EIGHT, format="single", third_place=True)
    pdf = printed("poster Cup")
    [page] = pdf.pages
    assert in_order(page, "The Square Café", "Cup", long_dates.in_words(club.matches.get(1).date))
    assert in_order(
        page, "Ben 2", "Anna 1", "Cleo 3", "Final Anna 160–102 Ben", "Third place", "Semi-final"
    )
    assert "Eleni" not in page
    assert pdf.pictures() == [(30, 20)]


@pytest.mark.parametrize(
    ("shape", "paper"), [("single", "letter"), ("double", "a4"), ("round-robin", "letter")]
)
def test_a_poster_with_long_names_stays_on_its_page(club, shape, paper):
    club.settings.set(name="Σύλλογος Φίλων της Ξερής Άνω Καλλιθέας", logo=png())
    name = "Πανελλήνιο Χριστουγεννιάτικο Κύπελλο Ξερής 2026"
    teams = [f"Οι Άσοι της Πλατείας {number}: {pair}" for number, pair in enumerate(PAIRS[:4])]
    play(club, teams, name, format=shape)
    with using_language("el"):
        pdf = Pdf(printouts.poster(club, name).as_bytes("pdf", paper))
    [page] = pdf.pages
    for text in (name, "Οι Άσοι της Πλατείας 0", *PAIRS[0].split("+"), "4 συμμετοχές"):
        assert text in page
    assert min(run.y for run in pdf.runs()) > 30


def test_a_poster_names_the_leaders_until_there_are_winners(club, xeri, printed, tmp_path):
    start(club, EIGHT[:4], format="swiss")
    assert "no result" in xeri.refuses(f"print poster Cup --out {tmp_path}/a.pdf", "conflict")
    club.scoring.result("Anna: 160", f"{club.matches.get(1).sides[1].name}: 90", match=1)
    assert in_order(printed("poster Cup").text, "The leaders so far", "Anna 1", "Round 1")
    assert "no winners yet" in xeri.refuses(
        f"print diplomas Cup --out {tmp_path}/a.pdf", "conflict"
    )


def test_each_partner_and_each_who_shares_a_place_gets_a_diploma(club, printed):
    play(club, ["Aces: Anna+Ben", "Cleo+Dora", "Eleni+Fotis", "Gina+Haris"], format="single")
    pdf = printed("diplomas Cup")
    assert pdf.millimetres == (297, 210)
    places = ["First"] * 2 + ["Second"] * 2 + ["Third"] * 4
    for page, player, place in zip(pdf.pages, EIGHT, places, strict=True):
        assert in_order(page, f"Diploma {player}", f"{place} place Cup")
    assert "Aces · Partner: Ben" in pdf.pages[0]
    assert len(printed("diplomas Cup --places 1 --paper letter").pages) == 2


def test_a_consolation_is_printed_but_kept_off_the_podium(club, printed):
    play(club, EIGHT, format="single", consolation=True)
    assert in_order(printed("diplomas Cup").pages[-1], "Eleni", "First in the consolation")
    assert "Eleni" not in printed("poster Cup").text
    assert "Consolation final" in printed("tournament Cup").text


def test_a_tournaments_printout_begins_with_its_winners(club, printed):
    play(club, [f"Aces: {PAIRS[0]}", *PAIRS[1:4]], format="single", third_place=True)
    text = printed("tournament Cup").text.replace("+ ", "+")
    assert re.match(rf"Cup [^Α-ω]* 1 Aces {re.escape(PAIRS[0])} 2 {re.escape(PAIRS[1])} 3 ", text)


def test_the_wall_lists_everyone_by_name_with_their_table(club, printed):
    start(
        club,
        ["Ώρα+Άννα", "Βάσω+ήρα", "Ζωή+Δήμος", "Γλάροι: Θέμης+Ίων", "Κική+Λία"],
        format="swiss",
        tables=1,
    )
    text = printed("pairings Cup").text.replace("+ ", "+")
    rows = [
        "Άννα +Ώρα 1 Ζωή+Δήμος",
        "Βάσω +ήρα queue Γλάροι",
        "Γλάροι Θέμης+Ίων queue",
        "Δήμος +Ζωή 1",
    ]
    assert in_order(text, "Round 1", *rows, "ήρα", "Κική +Λία – sitting out", "Ώρα +Άννα 1")


def test_each_table_gets_a_card_three_to_a_page(club, printed):
    start(club, PLAYERS[:8], format="swiss")
    pdf = printed("tables Cup --url http://127.0.0.1:8151 --paper letter")
    assert [re.findall(r"Table (\d)", page) for page in pdf.pages] == [["1", "2", "3"], ["4"]]


def test_a_players_page_has_their_figures_and_results(club, printed):
    play(club, EIGHT[:4], format="single")
    [page] = printed("player Ben").pages
    assert in_order(page, "Ben", "2 Played 1 Won 1 Lost", "Anna 0 0 1", "Anna 160–102 Ben")
    assert "The rating after each match" in page


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_busy_players_page_is_one_page(club, paper):
    club.settings.set(name="Σύλλογος Φίλων της Ξερής", logo=png())
    play(club, PLAYERS[:11], "Χριστουγεννιάτικη βραδιά", format="round-robin")
    assert len(Pdf(printouts.player(club, PLAYERS[0]).as_bytes("pdf", paper)).pages) == 1


def test_a_seasons_poster_does_not_choose_between_those_who_share_a_place(club, printed):
    club.seasons.new("Winter", points=[9, 8, 7, 6, 5, 4, 3])
    club.seasons.night("Winter", "May", *EIGHT, "Ira")
    [page] = printed("poster Winter").pages
    assert "7 Gina 3 Points after" in page


def test_a_slip_spells_out_its_short_headings(club, printed):
    start(club, EIGHT[:2], format="single")
    assert "Πόν. = " in printed("slips Cup --url http://localhost --lang el").text


def test_the_third_name_on_a_poster_is_no_larger_than_the_second(club):
    play(club, ["Anna", "Παπαδημητρακόπουλος", "Zoe", "Dan"], format="single", third_place=True)
    page = printouts.poster(club, "Cup").as_html()
    sizes = {name: float(size) for size, name in re.findall(r'([\d.]+)mm">(\w+)</p>', page)}
    assert sizes["Zoe"] <= sizes["Παπαδημητρακόπουλος"] < sizes["Anna"]


@pytest.mark.parametrize(
    ("language", "last", "words"),
    [
        ("en", None, "3 May 2026"),
        ("el", date(2026, 5, 4), "3 – 4 Μαΐου 2026"),
        ("en", date(2026, 12, 3), "3 May – 3 December 2026"),
        ("en", date(2027, 5, 3), "3 May 2026 – 3 May 2027"),
    ],
)
def test_dates_in_words(language, last, words):
    with using_language(language):
        assert long_dates.in_words(DAY, last) == words
