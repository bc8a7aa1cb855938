import re
from itertools import combinations

import pytest

from scorekeeper.views.pages import bracket_drawing, totals_chart
from scorekeeper.views.pages.links import qr_code
from tests.pages.chromium import chromium

BO = "<b>Bo</b>"
URL = "--url http://127.0.0.1:8151"
LONG = "Αικατερίνη Χατζηγεωργίου {0}+Παναγιώτης Παπακωνσταντίνου {0}"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "page.html"


@pytest.fixture
def printed(xeri, out):
    def page(line):
        assert xeri(f"print {line} --out {out}") == {"file": str(out)}
        return out.read_text("utf-8")

    return page


def start(club, entrants, **options):
    club.tournaments.new("Cup", *entrants, **options)
    return club.tournaments.next("Cup")


@pytest.mark.parametrize("shape", ["single", "double", "round-robin", "swiss", "melee", "tables"])
def test_a_page_needs_nothing_else_and_keeps_names_as_text(club, printed, shape):
    match = start(club, [BO, "Al", "Cy", "Di"], format=shape).fixtures[0].match
    slips = printed(f"slips Cup {URL}")
    totals = (f"{side.name}: {9 + seat}" for seat, side in enumerate(match.sides))
    club.scoring.result(*totals, match=match.id, stopped=True)
    lines = ("tournament Cup", f"match {match.id}", f"standings --rules {match.rules}")
    for page in (slips, *map(printed, lines)):
        assert "&lt;b&gt;Bo&lt;/b&gt;" in page
        assert BO not in page
        assert not re.search(r'<link|<script|url\(|src="(?!data:)', page)


def test_the_standings_take_the_commands_options(xeri, printed):
    xeri("result --new 'Al+Bo: 154' 'Cy+Di: 120' --date 2020-01-01")
    xeri("result --new 'Ed+Fi: 154' 'Gus+Hal: 120' --date 2021-01-01")
    page = printed("standings --pairs --by rating --until 2020-06-01")
    assert re.findall(r'class="partner">(\w+)', page) == ["Al", "Bo", "Cy", "Di"]
    assert "Rating" in page
    assert "Up to 2020-06-01" in page


def test_each_slip_has_a_code_for_its_own_match(club, printed):
    fixtures = start(club, "ABCDEF", format="swiss", tables=2).fixtures
    page = printed("slips Cup --url https://cards.example/")
    links = re.findall(r'href="(https://cards.example/matches/(\d+)/enter#([^"]+))"', page)
    assert [int(match) for _link, match, _token in links] == [each.match.id for each in fixtures]
    for link, match, token in links:
        assert club.tokens.check(token).match == int(match)
        assert qr_code(link).replace("'", "&#39;") in page


def test_slips_lead_to_this_machine_unless_told_otherwise(club, printed, monkeypatch):
    monkeypatch.setattr("scorekeeper.web.addresses.lan_address", lambda: "192.168.1.20")
    start(club, "AB", format="single")
    assert 'href="http://192.168.1.20:8151/matches/1/enter#' in printed("slips Cup")


def test_slips_are_refused_without_a_draw_or_a_server(xeri, out):
    xeri("tournament new Cup A B --format single")
    assert "tournament next Cup" in xeri.refuses(f"print slips Cup {URL} --out {out}", "not-found")
    for url in ("cards.example", "javascript://x", "http://cards.example/xeri"):
        assert url in xeri.refuses(f"print slips Cup --url {url} --out {out}", "unreadable")
    assert not out.exists()


def test_someone_elses_file_is_kept_and_no_token_is_issued(club, xeri, out, printed):
    start(club, "AB", format="single")
    out.write_text("mine")
    xeri.refuses(f"print slips Cup {URL} --out {out}", "conflict")
    assert (out.read_text(), club.tokens.revoke_all()) == ("mine", 0)
    assert "Cup" in printed("tournament Cup --force")


def test_the_chart_follows_each_sides_total_to_the_target(club):
    club.matches.new("Maria", "Nikos", target=52)
    club.scoring.round("Maria: 26", "Nikos: 9")
    chart = totals_chart.lay_out(club.scoring.round("Maria: 26", "Nikos: 9"), 700)
    maria, nikos = ([y for _x, y in line.points] for line in chart.lines)
    assert maria[0] == nikos[0] == chart.levels[0].at
    assert maria[1:] == [(maria[0] + chart.target.at) / 2, chart.target.at]
    assert maria[-1] < maria[1] < nikos[-1] < nikos[1]


@pytest.mark.parametrize("entrants", [2, 3, 11, 64])
@pytest.mark.parametrize("shape", ["single", "double"])
def test_a_bracket_has_every_match_and_no_box_on_another(club, shape, entrants):
    start(club, map(LONG.format, range(entrants)), format=shape)
    cup = club.tournaments.show("Cup")
    trees = [tree for _title, trees in bracket_drawing.lay_out(cup, True) for tree in trees]
    drawn = {link.note.text.partition(",")[0] for tree in trees for link in tree.links}
    assert drawn >= {f"#{fixture.match.id}" for fixture in cup.fixtures}
    for tree in trees:
        for one, other in combinations(tree.boxes, 2):
            assert one.x != other.x or abs(one.y - other.y) > tree.box_height


def test_in_a_browser_long_names_fit_and_slips_go_two_to_a_page(club, printed, out):
    start(club, [*map(LONG.format, range(15)), f"{'Ω' * 80}+{'W' * 80}"], format="single")
    overflowing = """() => [...document.querySelectorAll(".box")].filter(box =>
        box.getBBox().width > box.firstElementChild.getBBox().width + 0.5).length"""
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(printed("tournament Cup"))
        assert page.evaluate(overflowing) == 0
        page.set_content(printed(f"slips Cup {URL}"))
        assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 4


def test_the_chances_on_paper_and_in_the_terminal_add_up(xeri, printed):
    xeri("new Anna Ben")
    xeri("round 99 96 --unchecked")
    xeri("new Anna Ben Cy Dee --rules lastcard-points")
    xeri("round --match 2 'Anna: out' 'Ben: 5' 'Cy: 5' 'Dee: 5'")
    for match in (1, 2):
        for text in (xeri.text(f"show {match}"), printed(f"match {match}")):
            leader, *level = map(int, re.findall(r"(\d+)% to win", text))
            assert (leader + sum(level), len(set(level))) == (100, 1)
