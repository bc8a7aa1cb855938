from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from pydantic import TypeAdapter

from scorekeeper.club import Match
from scorekeeper.club.web_writes import SentRound
from scorekeeper.errors import Conflict, Refusal
from scorekeeper.views.json_output.matches import MatchJson, MatchListJson
from scorekeeper.views.json_output.standings import StandingsJson
from scorekeeper.views.json_output.tournaments import (
    TournamentJson,
    TournamentListJson,
    TournamentStandingsJson,
)
from tests.web.serving import ROUND, bearer, refused

ROUNDS = "/api/matches/1/rounds"


@pytest.fixture
def enter(web, token):
    def post(*entries, key=None, **more):
        return web.post(ROUNDS, json={"entries": entries, **more}, headers=bearer(token, key))

    return post


def test_the_api_answers_as_the_commands_do_and_as_its_description_says(web, xeri):
    xeri("tournament new 'Cup 1/2' Maria Nikos Eleni Kostas --format groups --groups 2 --advance 1")
    first = xeri("tournament next 'Cup 1/2'")["matches"][0]["sides"][0]["name"]
    xeri(f"round '{first}: 28 cards, 13 points'")
    xeri(f"adjust '{first}: -10'")
    xeri("result --stopped --match 1")
    cup = "tournaments/Cup%201%2F2"
    for path, command, schema in [
        ("standings", "standings", StandingsJson),
        ("standings?by=rating&since=2020-01-01", "standings --by rating", StandingsJson),
        ("matches?open=true", "matches --open", MatchListJson),
        ("matches/1", "show 1", MatchJson),
        ("tournaments", "tournament list", TournamentListJson),
        (cup, "tournament show 'Cup 1/2'", TournamentJson),
        (f"{cup}/standings", "tournament standings 'Cup 1/2'", TournamentStandingsJson),
    ]:
        answer = web.get(f"/api/{path}").json()
        assert answer == xeri(command)
        assert TypeAdapter(schema).validate_python(answer) == answer


def test_the_description_types_every_answer_and_guards_every_write(web):
    paths = web.get("/openapi.json").json()["paths"]
    assert "/api/matches/{match}/rounds" in paths
    for operations in paths.values():
        for method, operation in operations.items():
            assert "security" in operation or method == "get"
            assert set(operation["responses"]) == {"200", "4XX", "503"}
            for response in operation["responses"].values():
                if content := response["content"].get("application/json"):
                    schemas = content["schema"].get("anyOf", [content["schema"]])
                    assert all("$ref" in each for each in schemas)


def test_a_round_is_recorded_and_logged_as_if_typed(enter, xeri):
    answer = enter(ROUND, number=1).json()
    assert [side["total"] for side in answer["sides"]] == [26, 9]
    assert answer == xeri("show 1")
    assert xeri("log")["changes"][-1]["typed"] == ROUND
    assert xeri("undo")["rounds"] == []


def test_an_unlikely_round_comes_back_with_its_warning(enter):
    assert "unlikely" in enter("Maria: 52 cards, 22 points").json()["warnings"][0]


@pytest.mark.parametrize(
    ("entry", "status", "code"),
    [
        ("Maria: 4 cards, 2 points, 1 xeri", 422, "impossible"),
        ("Maria: 13 points", 422, "ambiguous"),
        ("Maria: 28 crads", 400, "unreadable"),
        ("Zoe: 28 cards, 13 points", 404, "not-found"),
        pytest.param("Maria: " + "1" * 2_000, 413, "limit", id="long"),
    ],
)
def test_a_refusal_is_the_commands_own(enter, xeri, club, entry, status, code):
    message = refused(enter(entry), status, code)
    with pytest.raises(Refusal) as raised:
        club.scoring.round(entry, match=1)
    assert message == raised.value.text
    assert xeri.refuses(f"round '{entry}' --match 1", code) == raised.value.message
    assert xeri("show 1")["rounds"] == []


def test_a_repeated_number_is_a_conflict(enter):
    enter(ROUND, number=1)
    assert "round 2" in refused(enter(ROUND, number=1), 409, "conflict")


def test_retries_with_one_key_all_succeed_and_count_once(enter, club):
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _each: enter(ROUND, number=1, key="a"), range(6)))
    assert {answer.status_code for answer in answers} == {200}
    assert len(club.matches.get(1).rounds) == 1


def test_rounds_that_wait_together_are_each_judged_alone(club, token):
    club.tournaments.new("Cup", "A", "B", "C", "D", format="single", target=20)
    club.tournaments.next("Cup")
    good = [
        SentRound(1, [ROUND], 1, key="a"),
        SentRound(1, [ROUND], 1, key="a"),
        SentRound(1, [ROUND], 2, key="b"),
        *(SentRound(match, [ROUND.replace("Maria", name)]) for match, name in enumerate("ABA", 2)),
    ]
    assert [len(match.rounds) for match in club.web_writes.rounds(good)] == [1, 1, 2, 1, 1, 1]
    assert club.tournaments.show("Cup").winner == "A"
    mixed = [SentRound(1, [ROUND], 3), SentRound(1, [ROUND], 3), SentRound(1, [ROUND], 4)]
    assert list(map(type, club.web_writes.rounds(mixed))) == [Match, Conflict, Match]
    assert club.matches.get(1).sides[0].total == 4 * 26


def test_a_retry_of_the_round_that_ended_the_match_succeeds(enter, club):
    club.matches.set(1, target=20)
    assert [enter(ROUND, key="a").json()["winner"] for _try in range(2)] == ["Maria", "Maria"]


def test_a_refused_write_does_not_use_up_its_key(enter):
    assert enter("Maria: 13 points", key="a").status_code == 422
    assert len(enter(ROUND, key="a").json()["rounds"]) == 1


def test_a_retried_take_back_spares_the_round_entered_since(enter, web, token):
    enter(ROUND)
    assert web.delete(f"{ROUNDS}/1", headers=bearer(token, "a")).json()["rounds"] == []
    enter(ROUND)
    assert len(web.delete(f"{ROUNDS}/1", headers=bearer(token, "a")).json()["rounds"]) == 1


def test_only_the_last_round_can_be_taken_back(enter, web, token, club):
    refused(web.delete(f"{ROUNDS}/0", headers=bearer(token)), 409, "conflict")
    enter(ROUND)
    enter(ROUND)
    refused(web.delete(f"{ROUNDS}/1", headers=bearer(token)), 409, "conflict")
    assert len(club.matches.get(1).rounds) == 2


@pytest.mark.parametrize("command", ["adjust 'Maria: -10'", "result --stopped"])
def test_a_table_cannot_take_back_what_the_organiser_wrote(enter, web, token, xeri, command):
    enter(ROUND)
    before = xeri(command)
    refused(web.delete(f"{ROUNDS}/1", headers=bearer(token)), 409, "conflict")
    assert xeri("show 1") == before


def test_a_table_can_reopen_its_match_only_for_a_while(enter, web, token, club, monkeypatch):
    club.matches.set(1, target=20)
    enter(ROUND)
    assert web.delete(f"{ROUNDS}/1", headers=bearer(token)).json()["status"] == "ready"
    enter(ROUND)
    monkeypatch.setattr("scorekeeper.club.web_writes.TAKE_BACK_WINDOW", timedelta(0))
    assert "organiser" in refused(web.delete(f"{ROUNDS}/1", headers=bearer(token)), 409, "conflict")
    organiser = bearer(club.tokens.for_organiser())
    assert web.delete(f"{ROUNDS}/1", headers=organiser).json()["status"] == "ready"


def test_only_the_organiser_makes_links_and_each_is_for_one_match(web, token, club):
    other = club.matches.new("Eleni", "Kostas").id
    refused(web.post("/api/matches/1/links", headers=bearer(token)), 403, "forbidden")
    organiser = bearer(club.tokens.for_organiser())
    link = web.post(f"/api/matches/{other}/links", headers=organiser).json()
    assert link["url"] == f"{web.base_url}/matches/{other}/enter#{link['token']}"
    assert club.tokens.check(link["token"]).match == other


def test_what_does_not_exist_is_not_found(web, club):
    for path in ("matches/7", f"matches/{10**30}", "tournaments/Cup", "nothing"):
        refused(web.get(f"/api/{path}"), 404, "not-found")
    refused(web.put("/api/standings"), 405, "not-found")
    headers = bearer(club.tokens.for_organiser(), "a")
    huge = web.post(f"/api/matches/{10**30}/rounds", json={"entries": [ROUND]}, headers=headers)
    refused(huge, 400, "unreadable")


def test_a_visitor_cannot_make_the_server_read_a_rule_file(web, tmp_path):
    (rules := tmp_path / "house.toml").write_text('extends = "xeri"')
    refused(web.get("/api/standings", params={"rules": str(rules)}), 404, "not-found")
    assert web.get("/standings", params={"rules": str(rules)}).status_code == 404
    assert web.get("/api/standings?rules=lastcard").json() == {"rows": []}


def test_a_key_used_again_for_another_round_does_not_swallow_it(enter, club):
    enter(ROUND, key="1", number=1)
    enter("Maria: 7", "Nikos: 38", key="1", number=2)
    assert len(club.matches.get(1).rounds) == 2


def test_a_table_cannot_reopen_a_result_that_the_organiser_corrected(enter, web, token, xeri):
    xeri("match set 1 --target 21")
    enter(ROUND)
    xeri('fix "Maria: 9" "Nikos: 26"')
    assert web.delete(f"{ROUNDS}/1", headers=bearer(token)).status_code == 409
    assert xeri("show")["winner"] == "Nikos"


def test_a_table_whose_result_a_later_match_rests_on_is_sent_to_the_organiser(web, club, xeri):
    xeri("tournament new Cup A B C --format single --target 21")
    xeri("tournament next Cup")
    [token] = club.tokens.for_matches([1])
    xeri('round "B: 26" "C: 9"')
    xeri('round "A: 11" "B: 14"')
    message = web.delete(f"{ROUNDS}/1", headers=bearer(token)).json()["error"]["message"]
    assert message == "A later match already rests on this result. Ask the organiser to correct it."


def test_a_tournaments_name_may_end_like_a_route(web, xeri):
    xeri("tournament new 2026/standings A B --format single")
    assert web.get("/api/tournaments/2026%2Fstandings").json()["name"] == "2026/standings"


def test_a_body_without_a_content_type_is_read_as_json(web, token):
    body = f'{{"entries": ["{ROUND}"]}}'
    assert web.post(ROUNDS, content=body, headers=bearer(token)).json()["sides"][0]["total"] == 26
