import re
from datetime import date

import pytest
from playwright.sync_api import expect

from scorekeeper.club.live import RESULTS_PER_PAGE
from scorekeeper.views.pages import live, players
from tests.web.browsers import PHONE, accessibility_faults, overflows, window
from tests.web.serving import ROUND
from tests.web.test_board import finish, start, words_of

PAIR = "Αικατερίνη Χατζηγεωργίου {0}+Παναγιώτης Παπακωνσταντίνου {0}"


def listed(html):
    return [int(match) for match in re.findall(r'class="whole" href="/matches/(\d+)"', html)]


def test_a_players_page_says_where_they_are(club):
    def page(name):
        return words_of(players.player(club, name).html)

    first, _second = start(club, 6, format="single", tables=1).fixtures
    assert "Playing P5 at table 1." in page("p4")
    assert "Number 1 in the queue for a table, to play P6." in page("P3")
    assert "Waiting for the winner of table 1." in page("P1")
    finish(club, first.match)
    assert "Out of the tournament." in page("P5")
    assert "Latest results P4 160 P5 90" in page("P5")
    club.tournaments.withdraw("Cup", "P2")
    assert "Withdrew." in page("P2")


def test_a_player_is_reached_from_a_name_and_by_search(phone, url, club):
    club.matches.new("Μαρία Παππά+A/B?", "Marios+..")
    for name in ("Μαρία Παππά", "A/B?", ".."):
        phone.goto(url)
        phone.get_by_role("link", name=name).tap()
        expect(phone.get_by_role("heading", level=1)).to_have_text(name)
    phone.get_by_role("link", name="Players").tap()
    phone.get_by_label("Name").fill("mari")
    phone.get_by_role("button", name="Search").tap()
    expect(phone.locator(".names a")).to_have_text(["Marios", "Μαρία Παππά"])
    phone.get_by_label("Name").fill("pappa")
    phone.get_by_role("button", name="Search").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Μαρία Παππά")


def test_results_are_in_the_order_in_which_they_ended(club):
    first, second = (each.match for each in start(club, 4, format="swiss").fixtures)
    finish(club, second)
    club.scoring.walkover(first.sides[0].name, match=first.id)
    old = club.scoring.new_result("Al: 154", "Bo: 120", on=date(2020, 1, 1))
    html = live.matches(club).html
    assert listed(html) == [first.id, second.id, old.id]
    assert "P1 absent P3 wins by walkover" in words_of(html)


def test_results_can_be_filtered_and_paged(web, club):
    finish(club, start(club, 2, format="single").fixtures[0].match)
    for _each in range(RESULTS_PER_PAGE + 1):
        club.scoring.new_result("Maria Pappa: 154", "Marios: 120")
    assert listed(web.get("/matches?tournament=Cup").text) == [1]
    newest = web.get("/matches?player=pappa").text
    assert listed(newest) == list(range(RESULTS_PER_PAGE + 2, 2, -1))
    older = re.search(r'rel="next" href="([^"]+)"', newest)[1].replace("&amp;", "&")
    assert listed(web.get(older).text) == [2]
    assert "Which player" in web.get("/matches?player=mari").text
    assert "no player called" in web.get("/matches?player=Zoe").text
    for wrong in ("page=0", f"page={10**30}", "player=%00"):
        assert web.get(f"/matches?{wrong}").status_code == 400


def test_a_group_shows_tables_and_next_opponents_and_no_ids(club):
    start(club, 8, format="groups", groups=2, tables=3)
    page = words_of(live.tournament(club, "Cup").html).partition("Knockout")[0]
    assert "Next opponent" in page
    assert re.search(r"P1 0 P\d table 1", page)
    assert "queue" in page
    assert not re.search(r"#\d", page)


def test_the_tables_format_mentions_its_final(club):
    start(club, 8, format="tables", final=4)
    assert "the best 4 play a final" in live.tournament(club, "Cup").html


def test_the_language_switch_keeps_the_pages_choices(web):
    page = web.get("/standings?by=rating&lang=en&pairs=1").text
    assert 'href="?by=rating&amp;pairs=1&amp;lang=el"' in page


def test_a_phone_shows_table_numbers_and_tie_breaks(phone, url, club):
    finish(club, start(club, 4, format="swiss").fixtures[0].match)
    phone.goto(f"{url}/tournaments/Cup")
    expect(phone.get_by_text("table 2")).to_be_visible()
    expect(phone.get_by_role("columnheader", name="Diff")).to_be_visible()


def test_a_losers_bracket_fits_a_wide_screen(tv, url, club):
    club.tournaments.new("Cup", *map(PAIR.format, range(16)), format="double")
    club.tournaments.next("Cup")
    tv.goto(f"{url}/tournaments/Cup")
    cut_off = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
    assert tv.locator(".scroll:has(.bracket)").evaluate_all(cut_off) == 0


@pytest.mark.parametrize("path", ["/", "/tournaments/Cup", "/matches/1/enter"])
def test_a_phones_first_page_is_under_100_kb_in_a_large_event(phone, url, club, path):
    club.tournaments.new("Cup", *map(PAIR.format, range(128)), format="double")
    club.tournaments.next("Cup")
    phone.goto(url + path)
    sizes = """() => ["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
        .map(entry => entry.transferSize)"""
    assert 5_000 < sum(phone.evaluate(sizes)) < 100_000


@pytest.mark.parametrize(("language", "colours"), [("en", "light"), ("el", "dark")])
def test_every_page_fits_a_phone_and_passes_axe(browser, url, club, language, colours):
    for shape in ("double", "groups", "swiss"):
        club.tournaments.new(shape, *map(PAIR.format, range(7)), format=shape, tables=2)
        finish(club, club.tournaments.next(shape).fixtures[0].match)
    club.matches.new("Maria", "Nikos")
    match = club.scoring.round(ROUND).id
    with window(browser, color_scheme=colours, **PHONE) as page:
        for path in (
            *("/", "/matches", f"/matches/{match}", "/standings", "/nothing", "/players"),
            *("/players/Αικατερίνη Χατζηγεωργίου 1", "/tournaments", "/tournaments/double"),
            *("/tournaments/groups", "/tournaments/swiss"),
        ):
            page.goto(f"{url}{path}?lang={language}")
            assert (path, accessibility_faults(page), overflows(page)) == (path, [], False)


def test_a_players_page_says_whether_they_are_through(club):
    first, _second = start(club, 4, format="swiss", rounds=1, cut=2).fixtures
    ended = finish(club, first.match)
    loser = words_of(players.player(club, ended.sides[1].name).html)
    assert "Place 1 of 4. Through to the next stage." in words_of(players.player(club, "P1").html)
    assert "Place 2 of 4. Can still reach the next stage." in loser


def test_teams_and_the_names_of_rounds_are_on_every_page(club):
    club.tournaments.new("Cup", "Aces: A+B", "Kings: C+D", "Jacks: E+F", format="single")
    club.tournaments.next("Cup")
    assert "Aces waiting for the winner of table 1" in words_of(live.board(club).html)
    assert "Kings: C + D Playing Jacks at table 1." in words_of(players.player(club, "D").html)
    for page in (live.board(club), live.entry(club, 1), live.tournament(club, "Cup")):
        assert "semi-final" in page.html.lower()
        assert re.search(r'href="/players/C">(<[^>]+>)?Kings', page.html)


def test_a_very_large_league_shows_its_standings_and_open_matches(club, monkeypatch):
    finish(club, start(club, 6, format="round-robin").fixtures[0].match)
    assert "Cross table" in live.tournament(club, "Cup").html
    monkeypatch.setattr("scorekeeper.club.live.MOST_IN_CROSS_TABLES", 14)
    page = words_of(live.tournament(club, "Cup").html)
    assert "Cross table" not in page
    assert re.search(r"Standings .* 1 P1 1 .* Round 1 table 2", page)


def test_the_form_uses_first_names_unless_two_share_one(club):
    club.matches.new("Maria Pappa+Nikos Rigas", "Eleni Dimou+Nikos Lekkas")
    assert 'data-label="Maria+Nikos Rigas"' in live.entry(club, 1).html


@pytest.mark.parametrize("shape", ["swiss", "single", "round-robin"])
def test_a_tournaments_page_has_a_clock_for_each_table(club, shape):
    start(club, 8, format=shape, minutes=30, tables=3)
    assert live.tournament(club, "Cup").html.count('class="clock"') == 3
