"""The desk's pages as HTML, for every format and at every stage of an event."""

import re
from html import unescape
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from engine.tournament.formats import FORMATS
from scorekeeper.club.records.tokens import Role
from scorekeeper.views.pages.desk.home import Phones, home
from scorekeeper.web import api
from tests.web.serving import bearer

NAME = "<b>Cup"
PATH = "/desk/tournaments/%3Cb%3ECup"
TABS = [f"{PATH}?tab={tab}" for tab in ("tables", "entrants", "standings", "settings")]
ENTRANTS = ["<b>Aces: <b>Al", "«Salt & Pepper»", "Cy", "Di", "Ed"]


def sign_in(web, token):
    web.post("/api/session", headers=bearer(token)).raise_for_status()


def roles_for(form):
    """Return who may use the route that a form names. It fails if there is no such route."""
    method, path = unescape(form).split()
    return next(
        route.openapi_extra.get("x-roles", list(Role)) if route.openapi_extra else list(Role)
        for route in api.ROUTES
        if method in route.methods and route.path_regex.match(unquote(path))
    )


def check(web, role, *paths):
    for path in paths:
        response = web.get(path)
        assert response.status_code == 200, path
        assert "<b>Al" not in response.text
        assert "<b>Cup" not in response.text
        for form in re.findall(r'data-(?:api|preview)="([^"]+)"', response.text):
            assert role in roles_for(form), (path, form)


def finish(club, match):
    club.scoring.result(*range(len(match.sides)), match=match.id, stopped=True)


@pytest.mark.parametrize("role", [Role.ORGANISER, Role.ASSISTANT])
@pytest.mark.parametrize("shape", FORMATS)
def test_each_form_names_a_route_that_its_reader_may_use(web, club, shape, role):
    sign_in(web, club.tokens.invite(role))
    entrants = ENTRANTS if shape != "melee" else ["<b>Al", *ENTRANTS[1:]]
    rounds = {"rounds": 1} if shape in ("swiss", "melee", "tables") else {}
    club.tournaments.new(NAME, *entrants, format=shape, **rounds)
    check(web, role, *TABS)
    first = club.tournaments.next(NAME).fixtures[0].match
    check(web, role, "/desk", "/desk/matches", f"/desk/matches/{first.id}", *TABS[:2])
    while fixtures := club.tournaments.next(NAME).fixtures:
        for fixture in fixtures:
            finish(club, fixture.match)
    check(web, role, "/desk", f"/desk/matches/{first.id}", *TABS)


def test_an_assistant_and_a_stranger_see_nothing_of_the_organisers(web, club):
    club.tournaments.new(NAME, "Al", "Bo", format="single")
    club.registrations.sign_up(1, "Waiting")
    assert "not signed in" in web.get(TABS[1]).text
    sign_in(web, club.tokens.invite(Role.ASSISTANT))
    assert "Waiting" not in web.get(TABS[1]).text
    assert web.get("/desk/new-tournament").status_code == 403
    sign_in(web, club.tokens.for_organiser())
    assert "Waiting" in web.get(TABS[1]).text


def test_another_tournament_starts_from_the_settings_and_places_of_one(web, club):
    sign_in(web, club.tokens.for_organiser())
    club.tournaments.new("Cup", "Al", "Aces: «Salt & Pepper»", format="single", minutes=25)
    club.scoring.result(90, 160, match=club.tournaments.next("Cup").fixtures[0].match.id)
    page = unescape(web.get("/desk/new-tournament?like=Cup&first=1&last=1").text)
    assert ">Aces: «Salt & Pepper»</textarea>" in page
    assert re.search(r'name="minutes" value="25"', page)
    assert re.search(r'value="single" checked', page)


def test_a_melee_has_no_length_for_entrants_in_pairs(web, club):
    def preview(entrants):
        draft = {"format": "melee", "entrant_list": entrants}
        organiser = bearer(club.tokens.for_organiser())
        return web.post("/api/desk/tournament-preview", json=draft, headers=organiser).text

    assert '<em id="size-melee"></em>' not in preview("Al\nBo\nCy\nDi")
    pairs = preview("Al+Bo\nCy+Di\nEd+Flo\nGus+Hal")
    assert '<em id="size-melee"></em>' in pairs
    assert "people enter alone" in pairs


def test_the_desk_says_so_when_its_script_cannot_run(desk):
    expect(desk.locator("#no-script")).to_have_count(0)
    desk.route("**/slip.js", lambda route: route.abort())
    desk.reload()
    expect(desk.get_by_text("nothing can be entered here")).to_be_visible()


@pytest.mark.parametrize("is_organiser", [True, False])
def test_the_first_page_offers_the_club_link_to_the_organiser_alone(club, is_organiser):
    page = home(club, is_organiser, Phones(is_on=True, can_switch=True, url="http://127.0.0.1"))
    assert ("POST /api/club-links" in page.html) == is_organiser


def test_a_final_of_the_best_warns_of_a_tie_for_its_last_place(web, club):
    sign_in(web, club.tokens.for_organiser())
    club.seasons.new("Winter")
    club.seasons.night("Winter", "May", "Al", "2. Bo", "2. Cy", "4. Di")
    final = "/desk/new-tournament?best_of_season=Winter&last="
    assert "Nothing separates Bo and Cy in Winter" in web.get(final + "2").text
    assert "Nothing separates" not in web.get(final + "3").text
