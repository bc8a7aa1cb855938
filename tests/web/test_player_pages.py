"""A player's chart, rivalries and the club's records, in the API, on pages and published."""

from datetime import date

import pytest

from scorekeeper.views.pages.static_site import site_files


@pytest.fixture(autouse=True)
def _results(club):
    for day in (date(2025, 12, 31), date(2026, 3, 31)):
        club.scoring.new_result("Maria+Eleni: 160", "<b>Nikos+Kostas: 90", on=day)


@pytest.mark.parametrize(
    ("address", "line"),
    [
        (
            "versus?first=Maria%2BEleni&second=Kostas&since=2026",
            "versus Maria+Eleni Kostas --since 2026",
        ),
        ("records", "records"),
        ("players/Maria?until=2026-03&since=2026-03", "player show Maria --since 2026"),
        ("matches?until=2025", "matches --until 2025"),
        ("standings?since=2026-03", "standings --since 2026-03"),
    ],
)
def test_a_route_answers_as_its_command_does(web, xeri, address, line):
    assert web.get(f"/api/{address}").json() == xeri(line)


def test_a_bad_period_is_refused(web):
    for period in ("since=2026-13", "since=2026&until=2025"):
        assert web.get(f"/api/matches?{period}").json()["error"]["code"] == "unreadable"


def test_a_players_page_has_a_chart_that_follows_results(web, club):
    assert "<polyline" not in web.get("/players/Maria?since=2026&until=").text
    assert "2–0–0" in (page := web.get("/players/Maria").text)
    assert "<polyline" in page
    club.scoring.new_result("Maria: 90", "Kostas: 160")
    assert "2–0–1" in web.get("/players/Maria").text


def test_names_stay_text_and_a_mistyped_one_is_explained(web):
    for address in ("/players/Maria", "/versus?first=Maria&second=<b>Nikos"):
        page = web.get(address).text
        assert "&lt;b&gt;Nikos" in page
        assert "<b>Nikos" not in page
    assert "no player called" in web.get("/versus?first=Maria&second=Kosta").text


def test_the_published_site_has_the_records_and_each_rivalry_once(club):
    files = site_files(club)
    assert "Longest run of wins" in files["records.html"]
    assert sum(path.startswith("versus") for path in files) == 4
