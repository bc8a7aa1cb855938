import json

from pydantic import TypeAdapter

from scorekeeper.errors import Conflict
from scorekeeper.hints import Hint, HintAction
from scorekeeper.views.json_output.refusals import RefusalJson, refusal_json


def test_a_refusal_gives_its_field_and_hints_as_data():
    hint = Hint("To bring it back", HintAction.RESTORE_MATCH, match=3)
    refusal = Conflict("Match 3 is deleted.", hint, field="match").at_line(7)
    answer = json.loads(json.dumps(refusal_json(refusal)))
    assert answer["error"] == {
        "code": "conflict",
        "message": "Line 7: Match 3 is deleted.",
        "field": "match",
        "hints": [
            {"action": "match restore", "arguments": {"match": 3}, "purpose": "To bring it back"}
        ],
        "line": 7,
    }
    assert TypeAdapter(RefusalJson).validate_python(answer) == answer


def test_a_plain_refusal_has_neither():
    assert refusal_json(Conflict("No.")) == {"error": {"code": "conflict", "message": "No."}}


def test_a_command_spells_its_hints_out_in_the_message():
    refusal = Conflict("No.", Hint("To bring it back", HintAction.RESTORE_MATCH, match=3))
    error = refusal_json(refusal, for_terminal=True)["error"]
    assert error["message"] == "No. To bring it back: xeri match restore 3"
