"""A refusal as JSON."""

from typing import NotRequired, cast

from scorekeeper.errors import Refusal
from scorekeeper.hints import Argument, Hint, HintAction
from scorekeeper.notices import Notice
from scorekeeper.views.json_output.base import ExtensibleJson, Json, extended


class HintJson(Json):
    action: HintAction
    """What to do next. `retry` means the same request again, with the arguments added."""
    arguments: dict[str, Argument]
    """A null stands for a value that the person has to supply."""
    purpose: str
    """When or why to do it, in words for a person."""


class ErrorJson(ExtensibleJson):
    """Some refusals add details, such as the `line` of a file."""

    code: str
    message: str
    field: NotRequired[str]
    """The name of the argument at fault."""
    hints: NotRequired[list[HintJson]]


class RefusalJson(Json):
    error: ErrorJson


def refusal_json(refusal: Refusal, *, for_terminal: bool = False) -> RefusalJson:
    """Describe a refusal. Only the terminal's message spells out its hints as commands."""
    message = refusal.message if for_terminal else refusal.text
    error = ErrorJson(code=refusal.code, message=message)
    if refusal.field:
        error["field"] = refusal.field
    if refusal.hints:
        error["hints"] = [hint_json(hint) for hint in refusal.hints]
    details = dict(refusal.details)
    if isinstance(rows := details.get("rows"), list):
        details["rows"] = [_bad_row_json(row, for_terminal) for row in rows]
    return {"error": extended(error, details)}


def _bad_row_json(row: dict[str, object], for_terminal: bool) -> dict[str, object]:
    """Give one bad row of a file its own message and hints, as the whole refusal has."""
    message = Notice(cast(str, row["message"]))
    hints = {"hints": [hint_json(hint) for hint in message.hints]} if message.hints else {}
    return {**row, "message": message if for_terminal else message.text, **hints}


def hint_json(hint: Hint) -> HintJson:
    return {"action": hint.action, "arguments": hint.arguments, "purpose": hint.purpose}
