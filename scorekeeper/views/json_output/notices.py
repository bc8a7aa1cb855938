"""The sentences that come with a change, as JSON. A command prints them apart from its answer."""

from typing import NotRequired

from scorekeeper.club.records.notices import Notices
from scorekeeper.views.json_output.base import Json
from scorekeeper.views.json_output.refusals import HintJson, hint_json


class NoticeJson(Json):
    kind: str
    """`news` of what was done, `warnings`, or what is `upcoming`."""
    text: str
    hints: list[HintJson]


class WithNoticesJson(Json):
    warnings: NotRequired[list[str]]
    """What is possible, but deserves a second look."""
    notices: NotRequired[list[NoticeJson]]
    """Given only to a request with the header `Prefer: notices`."""


def with_notices_json(notices: Notices, *, in_full: bool) -> WithNoticesJson:
    answer = WithNoticesJson()
    if notices.warnings:
        answer["warnings"] = [warning.text for warning in notices.warnings]
    if in_full:
        answer["notices"] = [
            {"kind": kind, "text": notice.text, "hints": [*map(hint_json, notice.hints)]}
            for kind, of_kind in notices._asdict().items()
            for notice in of_kind
        ]
    return answer
