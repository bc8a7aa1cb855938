"""The routes answer as the commands do, and give away nothing of the server."""

import re
import tempfile

import httpx
import pytest

from scorekeeper.club import Club
from tests.web.serving import bearer, in_a_thread, refused

RESULTS = "Date,Player 1,Score 1,Player 2,Score 2\n2026-03-14,Maria,160,Nikos,90\n"
NOTICES = {"Prefer": "notices"}


@pytest.fixture
def api(web, club):
    """Posts as the organiser, and returns an answer that must be a success."""
    web.headers.update(bearer(club.tokens.for_organiser()))

    def post(path, /, **body):
        response = web.post(f"/api{path}", json=body)
        assert response.status_code == 200, response.text
        return {key: value for key, value in response.json().items() if key != "warnings"}

    return post


def test_a_tournament_is_run_by_its_tables(api, web, xeri):
    api("/tournaments", name="A/B", format="single", entrant_list="1. Maria\n2. Eleni\n3. Kostas")
    api("/tournaments/A/B/add", entrants=["Nikos"])
    api("/tournaments/A/B/set", name="Cup", first_table=5)
    api("/tournaments/Cup/next")
    api("/tournaments/Cup/swap", first="Nikos", second="Kostas")
    api("/tables/5/rounds", entries={"Maria": 26, "Kostas": 9})
    api("/tables/5/fix", entries=[25, 10])
    assert web.get("/api/tables/5").json() == xeri("show --table 5")
    assert api("/tables/6/result", entries=[90, 160])["winner"] == "Nikos"
    api("/tournaments/Cup/stop")
    assert api("/tournaments/Cup/withdraw", entrant="Nikos")["winner"] == "Maria"
    assert web.get("/api/tournaments/Cup").json() == xeri("tournament show Cup")
    plate = api("/tournaments", name="Plate", like="Cup", places="1-2", **{"from": "Cup"})
    assert (plate["format"], plate["entrants"][0]) == ("single", "Maria")


def test_house_rules_become_the_clubs_game_everywhere(api, web, xeri):
    assert api("/rules", name="Family", keys={"target": 101}) == xeri("rules Family")
    assert api("/settings", rules="family", lang="el") == xeri("settings")
    assert api("/matches", sides=["Maria", "Nikos"])["target"] == 101
    api("/tournaments", name="Cup", format="single", entrants=["A", "B"], rules="Family")
    assert web.get("/api/tournaments/Cup").json()["rules"] == "Family"
    imported = web.post(
        "/api/import?file=a.csv&rules=Family", content=RESULTS.replace("160", "110")
    )
    assert imported.json()["added"] == 1
    assert '<html lang="el">' in web.get("/").text


def test_an_undo_says_what_else_would_go_and_then_takes_it_all(api, web, club):
    api("/matches", sides=["Maria", "Nikos"], target=101)
    api("/matches/1/rounds", entries=["Maria: 26", "Nikos: 9"], unchecked=True)
    asked = web.post("/api/undo", json={"change": 1})
    assert '2 ("Round · Maria: 26 · Nikos: 9 · Unchecked")' in refused(asked, 409, "conflict")
    assert asked.json()["error"]["hints"][0]["arguments"] == {"force": True}
    assert [each["id"] for each in api("/undo", change=1, force=True)["undone"]] == [1, 2]
    assert club.matches.list() == []
    assert [each["id"] for each in web.get("/api/log?last=1&before=3").json()["changes"]] == [2]


def test_a_dry_run_with_a_key_records_nothing(api, web, club):
    web.headers["Idempotency-Key"] = "a"
    api("/tournaments", name="Cup", format="single", entrants=["A", "B"], dry_run=True)
    assert web.post("/api/import?dry_run=true", content=RESULTS).json()["added"] == 1
    assert (club.matches.log(), club.players.list()) == ([], [])


def test_rules_are_never_a_file(api, web, tmp_path):
    (house := tmp_path / "house.toml").write_text('extends = "xeri"\ntarget = 77\n')
    rules, sides = {"rules": str(house)}, ["Maria", "Nikos"]
    for response in (
        web.post("/api/matches", json={"sides": sides} | rules),
        web.post("/api/results", json={"entries": ["Maria: 80", "Nikos: 20"]} | rules),
        web.post("/api/tournaments", json={"name": "Cup", "format": "single"} | rules),
        web.post("/api/score", json={"entries": [26, 9]} | rules),
        web.post("/api/settings", json=rules),
        web.post("/api/rules", json={"name": "Ours", "extends": str(house)}),
        web.post("/api/import", params=rules, content=RESULTS),
        web.get("/api/standings", params=rules),
        web.get("/api/print/standings", params=rules),
        web.get(f"/api/rules/{house}"),
    ):
        refused(response, 404, "not-found")
    named_in_a_cell = RESULTS.replace("2\n", "2,Rules\n").replace(
        "160,Nikos,90", f"80,Bo,9,{house}"
    )
    assert web.post("/api/import", content=named_in_a_cell).is_client_error
    assert web.post("/api/rules", json={"name": "A", "keys": [f"extends={house}"]}).is_client_error


@pytest.mark.parametrize("route", ["import", "restore", "entrant-lists"])
@pytest.mark.parametrize("name", ["../../a.xlsx", "a.json", "long" * 30 + ".backup"])
def test_a_bad_upload_is_refused_without_the_servers_folders(api, web, route, name):
    response = web.post(f"/api/{route}", params={"file": name}, content=b"PK\x03\x04\0\xff" * 9)
    assert response.is_client_error
    assert tempfile.gettempdir() not in response.text
    assert not re.search(r"xeri [a-z]+ -| --[a-z]", response.json()["error"]["message"])


def test_a_restore_keeps_the_organiser_in_and_names_no_folder(api, web, club):
    api("/matches", sides=["Maria", "Nikos"])
    backup = web.get("/api/backup").content
    api("/matches", sides=["Eleni", "Kostas"])
    restored = web.post("/api/restore?file=old.backup", content=backup, headers=NOTICES)
    assert (restored.json()["matches"], len(club.matches.list())) == (1, 1)
    assert not re.search(r"[/\\]", restored.text)
    assert api("/verify")["ok"]


def test_an_export_goes_into_another_club_as_the_command_takes_it(api, web, tmp_path):
    api("/results", entries=["Maria: 160", "Nikos: 90"])
    export = web.get("/api/export").content
    with Club(tmp_path / "other.db") as other, in_a_thread(other) as url:
        headers = bearer(other.tokens.for_organiser())
        done = httpx.post(f"{url}/api/import", content=export, headers=headers, trust_env=False)
    assert [done.json()[key] for key in ("added", "players", "tournaments")] == [1, 2, 0]
