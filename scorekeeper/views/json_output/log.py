"""The log of changes as JSON."""

from collections.abc import Iterable

from scorekeeper.club.records.log import Change, Undone
from scorekeeper.views.json_output.base import Json


class ChangeJson(Json):
    id: int
    at: str
    """The time of the change, in ISO 8601 with its offset."""
    action: str
    typed: str
    match: int | None
    undone: bool
    author: str | None
    """Who made it through the service. It is null for a command or a program."""


class LogJson(Json):
    changes: list[ChangeJson]


class UndoneJson(Json):
    change: int
    """The id of the undo itself. Undoing it brings everything back."""
    undone: list[ChangeJson]


def undone_json(result: Undone) -> UndoneJson:
    return {"change": result.change, "undone": [change_json(each) for each in result.undone]}


def change_json(change: Change) -> ChangeJson:
    return {
        "id": change.id,
        "at": change.at.isoformat(timespec="seconds"),
        "action": change.action,
        "typed": change.typed,
        "match": change.match,
        "undone": change.undone,
        "author": change.author,
    }


def log_json(changes: Iterable[Change]) -> LogJson:
    return {"changes": [change_json(change) for change in changes]}
