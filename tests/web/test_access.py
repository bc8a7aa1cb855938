"""Every route against every kind of token, and the ways in which a browser gets and loses one."""

import re
import sys

import httpx
import pytest

from scorekeeper import limits
from scorekeeper.club.records.tokens import Role
from scorekeeper.web import api
from scorekeeper.web.dependencies import SIGN_UPS_A_MINUTE
from tests.web.serving import ROUND, bearer, in_a_thread, refused

OWN_PAGE = {"X-Requested-With": "xeri"}
ROUTES = {f"{method} {route.path_format}" for route in api.ROUTES for method in route.methods}
PUBLIC = {
    "GET /api/standings",
    "GET /api/matches",
    "GET /api/matches/{match}",
    "GET /api/tournaments",
    "GET /api/tournaments/{name}",
    "GET /api/tournaments/{name}/standings",
    "GET /api/players",
    "GET /api/versus",
    "GET /api/records",
    "GET /api/players/{name}",
    "GET /api/seasons",
    "GET /api/seasons/{name}/standings",
    "GET /api/print/season/{name}",
    "GET /api/text/season/{name}",
    "GET /api/tables/{table}",
    "GET /api/settings",
    "GET /api/rules",
    "GET /api/rules/{name}",
    "GET /api/print/standings",
    "GET /api/print/player/{name}",
    "GET /api/print/pairings/{name}",
    "GET /api/print/poster/{name}",
    "GET /api/print/diplomas/{name}",
    "GET /api/text/standings",
    "GET /api/text/standings/{name}",
    "GET /api/text/pairings/{name}",
    "GET /api/print/match/{match}",
    "GET /api/print/tournament/{name}",
}
SCORING = {
    "POST /api/matches/{match}/rounds",
    "DELETE /api/matches/{match}/rounds/{number}",
    "POST /api/matches/{match}/rounds/preview",
    "POST /api/matches/{match}/result",
    "DELETE /api/matches/{match}/result",
}
ALLOWED = {
    "organiser": ROUTES - {"POST /api/sign-ups"},
    "assistant": SCORING
    | {"POST /api/results", "POST /api/score", "POST /api/session", "DELETE /api/session"}
    | {"POST /api/tables/{table}/rounds", "POST /api/tables/{table}/result"},
    "match": SCORING,
    "table": SCORING,
    "another match": set(),
    "another table": set(),
    # It gets the link only of a match that it started, which a test below holds.
    "club": {
        "POST /api/matches",
        "POST /api/matches/{match}/rematch",
        "POST /api/matches/{match}/links",
    },
    "sign-up": {"POST /api/sign-ups"},
    "revoked": set(),
    "none": set(),
}


@pytest.fixture
def cup(club):
    """Match 1 is at table 1, and match 2 at table 2."""
    club.tournaments.new("Cup", "Maria", "Eleni", "Kostas", "Nikos", format="single")
    club.tournaments.next("Cup")


@pytest.fixture
def organiser(club):
    return bearer(club.tokens.for_organiser())


def headers_for(club, kind):
    tokens = club.tokens
    issue = {
        "organiser": tokens.for_organiser,
        "assistant": lambda: tokens.invite(Role.ASSISTANT),
        "match": lambda: tokens.for_matches([1])[0],
        "table": lambda: tokens.for_tables("Cup", [1])[0],
        "another match": lambda: tokens.for_matches([2])[0],
        "another table": lambda: tokens.for_tables("Cup", [2])[0],
        "club": tokens.for_club,
        "sign-up": lambda: tokens.for_sign_ups("Cup"),
        "revoked": tokens.for_organiser,
    }
    if kind == "none":
        return {}
    token = issue[kind]()
    if kind == "revoked":
        tokens.revoke(token)
    return bearer(token)


@pytest.mark.parametrize("kind", ALLOWED)
def test_each_token_reaches_its_own_routes_and_is_checked_before_anything_else(
    web, club, cup, kind
):
    """Each request has a bad key, so a write that gets past the token is refused as unreadable."""
    reached, before = set(), club.matches.log()
    for route in ROUTES:
        method, path = route.split()
        address = re.sub(r"\{\w+\}", "1", path.replace("{name}", "Cup"))
        headers = headers_for(club, kind) | {"Idempotency-Key": "not a key"}
        status = web.request(method, address, headers=headers, content=b"{").status_code
        if status in (401, 403):
            assert status == (401 if kind in ("none", "revoked") else 403), route
        else:
            assert status == 400 or method == "GET", route
            reached.add(route)
    assert reached == ALLOWED[kind] | PUBLIC
    assert club.matches.log() == before


def test_a_large_body_without_a_token_is_unauthorized(web):
    body = b" " * (limits.REQUEST_BYTES + 1)
    refused(web.post("/api/matches", content=body), 401, "unauthorized")


def test_a_table_gives_a_final_score_but_no_walkover(web, club, cup):
    table = headers_for(club, "table")
    for body in ({"absent": ["Nikos"]}, {"stopped": True}, {"winner": "Maria"}):
        refused(web.post("/api/matches/1/result", json=body, headers=table), 403, "forbidden")
    score = {"entries": ["Maria: 160", "Nikos: 90"]}
    assert web.post("/api/matches/1/result", json=score, headers=table).json()["winner"] == "Maria"
    assert club.matches.log()[-1].author == "table 1"


def test_the_club_link_gets_the_forms_of_its_own_matches_only(web, club, cup):
    link = headers_for(club, "club")
    match = web.post("/api/matches", json={"sides": ["Maria", "Bo"]}, headers=link).json()["id"]
    refused(web.post("/api/matches/1/links", headers=link), 403, "forbidden")
    form = bearer(web.post(f"/api/matches/{match}/links", headers=link).json()["token"])
    web.post(f"/api/matches/{match}/rounds", json={"entries": [ROUND]}, headers=form)
    assert [change.author for change in club.matches.log(match)] == ["club", f"match {match}"]


def test_a_browser_stays_signed_in_until_it_is_revoked(web, club, organiser):
    invitation = web.post(
        "/api/invitations", json={"role": "organiser", "name": "Eleni"}, headers=organiser
    ).json()["token"]
    agent = {"User-Agent": "Mozilla/5.0 (Android 14; Mobile) Gecko/131.0 Firefox/131.0"}
    signed_in = web.post("/api/session", headers=bearer(invitation) | agent)
    assert "httponly" in signed_in.headers.get_list("set-cookie")[0].lower()
    refused(web.post("/api/session", headers=bearer(invitation)), 401, "unauthorized")
    web.post("/api/matches", json={"sides": ["Maria", "Nikos"]}, headers=OWN_PAGE)
    assert web.get("/api/log").json()["changes"][0]["author"] == "Eleni (Firefox, Android)"
    web.delete(f"/api/tokens/{signed_in.json()['id']}", headers=organiser)
    refused(web.get("/api/log"), 401, "unauthorized")


def test_opening_the_link_again_does_not_sign_the_browser_in_twice(web, club):
    for _each in range(3):
        web.post("/api/session", headers=bearer(club.tokens.invite(Role.ORGANISER)))
    assert len(club.tokens.list()) == 1


def test_another_site_cannot_write_with_the_browsers_cookie(web, club, organiser):
    web.post("/api/session", headers=organiser)
    for route in ROUTES - {each for each in ROUTES if each.startswith("GET")}:
        method, path = route.split()
        forged = web.request(method, re.sub(r"\{\w+\}", "1", path), json={"sides": ["A", "B"]})
        refused(forged, 401, "unauthorized")
    asking = {"Origin": "https://cards.example", "Access-Control-Request-Method": "POST"}
    assert "access-control-allow-origin" not in web.options("/api/matches", headers=asking).headers


def test_any_write_sent_twice_counts_once_even_across_a_restart(club, organiser):
    answers = []
    for _start in range(2):
        with (
            in_a_thread(club) as url,
            httpx.Client(base_url=url, timeout=20, trust_env=False) as web,
        ):
            headers = organiser | {"Idempotency-Key": "a"}
            match = web.post("/api/matches", json={"sides": ["Maria", "Nikos"]}, headers=headers)
            link = web.post("/api/matches/1/links", headers=headers)
            answers.append((match.json(), link.json()["token"]))
    assert answers[0] == answers[1]
    assert (len(club.matches.list()), len(club.tokens.list())) == (1, 2)


def test_sign_ups_are_limited_and_end_when_the_organiser_closes_them(web, club, cup, organiser):
    link = bearer(web.post("/api/tournaments/Cup/sign-up-links", headers=organiser).json()["token"])
    statuses = [
        web.post("/api/sign-ups", json={"entrant": f"Guest {each}"}, headers=link).status_code
        for each in range(SIGN_UPS_A_MINUTE + 1)
    ]
    assert statuses == [200] * SIGN_UPS_A_MINUTE + [429]
    web.post("/api/revoke", json={"role": "sign-up", "tournament": "Cup"}, headers=organiser)
    refused(web.post("/api/sign-ups", json={"entrant": "Zoe"}, headers=link), 401, "unauthorized")
    registration = web.get("/api/registrations/Cup", headers=organiser).json()
    assert (registration["open"], len(registration["sign_ups"])) == (False, SIGN_UPS_A_MINUTE)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address.")
def test_the_switch_lets_phones_in_and_shuts_them_out(web, organiser, monkeypatch):
    monkeypatch.setattr("scorekeeper.web.addresses.lan_addresses", lambda: ["127.0.0.2"])
    address = f"http://127.0.0.2:{web.base_url.port}"

    def switch(on):
        return web.put("/api/phones", json={"on": on}, headers=organiser).json()

    with httpx.Client(base_url=address, timeout=20, trust_env=False) as phone:
        for _twice in range(2):
            with pytest.raises(httpx.TransportError):
                phone.get("/api/players")
            assert switch(True)["url"] == switch(True)["url"] == address
            assert phone.get("/api/players").json() == {"players": []}
            assert switch(False)["on"] is False


def test_an_organiser_who_tries_an_assistants_invitation_stays_one_and_does_not_use_it_up(
    web, club, organiser
):
    web.post("/api/session", headers=organiser)
    invitation = club.tokens.invite(Role.ASSISTANT)
    assert web.post("/api/session", headers=bearer(invitation)).json()["role"] == "organiser"
    assert club.tokens.check(invitation)
