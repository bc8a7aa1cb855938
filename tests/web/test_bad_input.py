import asyncio
import json

import pytest

from scorekeeper import limits
from scorekeeper.web.addresses import Site
from scorekeeper.web.auth import MOST_FAILURES, Authenticator
from scorekeeper.web.errors import TooManyAttempts, Unauthorized
from scorekeeper.web.rate_limits import WINDOW_SECONDS
from tests.web.serving import ROUND, bearer, refused

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def post(web, token, club):
    """Posts to match 1, and holds that nothing changes."""

    def send(headers=None, content=None):
        before = club.matches.log()
        response = web.post(
            "/api/matches/1/rounds",
            content=json.dumps({"entries": [ROUND]}) if content is None else content,
            headers=JSON | (bearer(token) if headers is None else headers),
        )
        assert club.matches.log() == before
        return response

    return send


def test_no_token_is_unauthorized(post, web):
    response = post({})
    assert "needs permission" in refused(response, 401, "unauthorized")
    assert response.headers["WWW-Authenticate"] == "Bearer"
    refused(web.delete("/api/matches/1/rounds/1"), 401, "unauthorized")
    refused(web.post("/api/matches/1/links"), 401, "unauthorized")


def test_a_wrong_token_is_unauthorized_and_not_quoted(post, token):
    for wrong in ("guess", token + "x", f"2{token}", f"{10**30}.abc"):
        assert wrong not in refused(post(bearer(wrong)), 401, "unauthorized")


def test_another_matchs_token_is_forbidden(post, club):
    [other] = club.tokens.for_matches([club.matches.new("Eleni", "Kostas").id])
    assert "match 2" in refused(post(bearer(other)), 403, "forbidden")


def test_a_revoked_token_is_unauthorized(post, xeri, club):
    organiser = club.tokens.for_organiser()
    assert xeri("revoke --match 1") == {"revoked": 1}
    refused(post(), 401, "unauthorized")
    assert club.tokens.check(organiser)
    assert xeri("revoke --all") == {"revoked": 1}
    refused(post(bearer(organiser)), 401, "unauthorized")


def test_a_finished_match_takes_no_round(post, xeri):
    xeri("result 'Maria: 154' 'Nikos: 120'")
    assert "is over" in refused(post(), 409, "conflict")


def test_a_body_past_the_limit_is_refused_whether_or_not_it_declares_its_length(post):
    body = json.dumps({"entries": [ROUND]}).encode().ljust(limits.REQUEST_BYTES + 1)
    assert "64 KB" in refused(post(content=body), 413, "limit")
    refused(post(content=iter([body[:40_000], body[40_000:]])), 413, "limit")


def test_a_broken_body_is_unreadable(post):
    for body, named in [
        (b'{"entries": [', "JSON"),
        (b"", "JSON"),
        (b"[]", "JSON"),
        (b"\xff\xfe\xfd", "JSON"),
        (b"[" * 50_000, "JSON"),
        (b"{}", "entries"),
        (b'{"entries": []}', "no entry"),
        (b'{"entries": "Maria: 26"}', "entries"),
        (b'{"entries": ["Maria: \\ud800"]}', "\ufffd"),
        (b'{"entries": ["Maria: \\u0000"]}', "\ufffd"),
        (b'{"entries": ["Maria: 26"], "number": true}', "number"),
        (b'{"entries": ["Maria: 26"], "numbr": 3}', "numbr"),
    ]:
        assert named in refused(post(content=body), 400, "unreadable"), body[:50]


def test_a_broken_address_is_unreadable(web):
    for path in ("matches/one", "standings?by=luck", "tournaments/%00", "matches?player=%00"):
        refused(web.get(f"/api/{path}"), 400, "unreadable")


def test_a_guesser_is_stopped_and_the_room_on_the_same_address_is_not(post, web, token):
    statuses = [post(bearer(f"guess{each}")).status_code for each in range(MOST_FAILURES)]
    assert set(statuses) == {401}
    refused(response := post(bearer("another")), 429, "limit")
    assert 0 < int(response.headers["Retry-After"]) <= WINDOW_SECONDS
    written = web.post("/api/matches/1/rounds", json={"entries": [ROUND]}, headers=bearer(token))
    assert written.status_code == 200


def test_guesses_at_one_token_shut_out_only_that_address_and_only_for_a_minute(club, token):
    now = [0.0]
    auth = Authenticator(club.tokens, clock=lambda: now[0])

    def authorize(address, offered):
        return asyncio.run(auth.identify(address, offered))

    for _guess in range(MOST_FAILURES):
        with pytest.raises(Unauthorized):
            authorize("guesser", token + "x")
    with pytest.raises(TooManyAttempts):
        authorize("guesser", token)
    assert authorize("table", token).match == 1
    now[0] += WINDOW_SECONDS
    assert authorize("guesser", token).match == 1


def test_a_strange_host_is_refused(post, token, web):
    strange = {"Host": "cards.example"}
    assert "cards.example" in refused(post(bearer(token) | strange), 400, "unreadable")
    assert web.get("/", headers=strange).status_code == 400


@pytest.mark.parametrize(
    ("site", "host", "answered"),
    [
        (Site("http://127.0.0.1:8151"), "localhost:8151", True),
        (Site("http://127.0.0.1:8151"), "[::1]:8151", True),
        (Site("http://127.0.0.1:8151"), "192.168.1.20:8151", False),
        (Site("http://127.0.0.1:8151"), "localhost.cards.example", False),
        (Site("http://127.0.0.1:8151"), "", False),
        (Site("http://192.168.1.20:8151", lan=True), "10.0.0.7:8151", True),
        (Site("http://192.168.1.20:8151", lan=True), "cards.example:8151", False),
        (Site("https://cards.example"), "Cards.Example", True),
    ],
)
def test_the_names_that_a_site_answers_to(site, host, answered):
    assert site.answers_to(host) is answered


def test_every_response_carries_the_policy(web):
    for path in ("/", "/nothing", "/api/standings", "/api/matches/9", "/static/live_updates.js"):
        headers = web.get(path).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "no-referrer"
