"""Schemathesis sends every route what its description allows, and what it does not.

`XERI_API_EXAMPLES` sets how many requests of each of those two kinds a route gets.
"""

import os
import re
import tempfile
from contextlib import suppress

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance

from scorekeeper.web import api
from tests.club.test_layers import TERMINAL_WORDS
from tests.web.serving import bearer

EXAMPLES = int(os.environ.get("XERI_API_EXAMPLES", "2"))
THAT_EXIST = {"tournaments": "Cup", "players": "Maria", "player": "Maria", "rules": "xeri"}


def test_no_request_gets_a_500_or_an_answer_that_is_not_described(url, club, monkeypatch):
    monkeypatch.setattr("scorekeeper.web.addresses.lan_addresses", list)  # Stay off the network.
    monkeypatch.setattr("scorekeeper.web.rate_limits.WINDOW_SECONDS", 0)
    club.tournaments.new("Cup", "Maria", "Nikos", "Eleni", "Kostas", "Anna", format="swiss")
    club.tournaments.next("Cup")
    club.scoring.round(26, 9, match=1)
    sign_up = club.tokens.for_sign_ups("Cup")
    schema = schemathesis.openapi.from_dict(api.description())
    operations = [each.ok() for each in schema.get_all_operations()]
    # What deletes or revokes comes last, so that the other routes find something to work on.
    operations.sort(key=lambda each: each.method == "delete" or "revoke" in each.path)
    for operation in operations:
        issue = (
            (lambda: sign_up) if operation.path == "/api/sign-ups" else club.tokens.for_organiser
        )
        send_examples(operation, GenerationMode.POSITIVE, url, issue)
        with suppress(Unsatisfiable):  # Some routes take any text, so nothing is wrong for them.
            send_examples(operation, GenerationMode.NEGATIVE, url, issue)


def send_examples(operation, mode, url, issue_token):
    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
    @given(operation.as_strategy(generation_mode=mode), st.booleans())
    def send(case, at_random):
        for name in () if at_random else case.path_parameters or ():
            subject = operation.path.split("/{")[0].rpartition("/")[2]
            case.path_parameters[name] = THAT_EXIST.get(subject, "Cup") if name == "name" else 1
        response = case.call(url, headers=bearer(issue_token()))
        assert response.status_code < 500, case.as_curl_command()
        if "json" in response.headers.get("content-type", [""])[0]:
            case.validate_response(response, checks=[response_schema_conformance])
        if response.status_code >= 400 and "/api/" in response.request.url:
            unquoted = re.sub(r'\\".*\\"', "", response.text)
            assert not TERMINAL_WORDS.search(unquoted)
            assert tempfile.gettempdir() not in unquoted

    send()
