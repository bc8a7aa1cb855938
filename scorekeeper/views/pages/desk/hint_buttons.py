"""Says what button the desk offers for each hint. A hint that is not listed gets none."""

from typing import NotRequired, TypedDict

from scorekeeper.hints import HintAction
from scorekeeper.i18n import _

_MATCH = "/desk/matches/{match}"
_TOURNAMENT = "/desk/tournaments/{tournament}"


class HintButton(TypedDict):
    """Leads to a ``page``, or sends a ``body`` to the ``api``. Braces name the hint's arguments."""

    label: str
    page: NotRequired[str]
    api: NotRequired[str]
    body: NotRequired[dict[str, str]]


def hint_buttons(is_organiser: bool) -> dict[str, HintButton]:
    """Return the buttons by action. An action may have another for its first argument."""
    return _for_everyone() | (_for_the_organiser() if is_organiser else {})


def _for_everyone() -> dict[str, HintButton]:
    return {
        HintAction.RETRY: {"label": _("Go ahead")},
        "retry force": {"label": _("Void them and go on")},
        "retry stopped": {"label": _("Record this score")},
        "retry unchecked": {"label": _("Record it unchecked")},
        HintAction.SHOW_MATCH: {"label": _("Open the match"), "page": _MATCH},
        HintAction.RESULT: {"label": _("Open the match"), "page": _MATCH},
        HintAction.LIST_MATCHES: {"label": _("Matches"), "page": "/desk/matches"},
    }


def _for_the_organiser() -> dict[str, HintButton]:
    to_match = HintButton(label=_("Open the match"), page=_MATCH)
    return {
        HintAction.NEW_MATCH: {"label": _("New match"), "page": "/desk/new-match"},
        HintAction.FIX: to_match,
        HintAction.UNDO: to_match,
        HintAction.SET_MATCH: to_match,
        HintAction.DELETE_MATCH: to_match,
        HintAction.LEAVE_MATCH: {
            "label": _("Leave the table"),
            "api": "POST /api/matches/{match}/leave",
            "body": {"name": "{name}"},
        },
        HintAction.RESTORE_MATCH: {
            "label": _("Restore"),
            "api": "POST /api/matches/{match}/restore",
        },
        HintAction.ADD_ENTRANT: {
            "label": _("Enter them"),
            "api": "POST /api/tournaments/{tournament}/add",
            "body": {"entrants[]": "{entrant}"},
        },
        "tournament add now": {
            "label": _("Pair them now"),
            "api": "POST /api/tournaments/{tournament}/add",
            "body": {"entrants[]": "{entrant}", "now": "{now}"},
        },
        HintAction.NEXT_DRAW: {
            "label": _("Open the tournament"),
            "page": f"{_TOURNAMENT}?tab=tables",
        },
        HintAction.SET_TOURNAMENT: {"label": _("Settings"), "page": f"{_TOURNAMENT}?tab=settings"},
        HintAction.SETTLE: {"label": _("Settle a tie"), "page": f"{_TOURNAMENT}?tab=standings"},
        HintAction.WITHDRAW: {
            "label": _("Leave their results out"),
            "api": "POST /api/tournaments/{tournament}/withdraw",
            "body": {"entrant": "{entrant}", "strike": "{strike}"},
        },
        HintAction.UNPAIR: {"label": _("Open the draw"), "page": f"{_TOURNAMENT}?tab=entrants"},
        "undo change": {
            "label": _("Undo"),
            "api": "POST /api/undo",
            "body": {"change": "{change}"},
        },
        HintAction.NEW_SEASON: {"label": _("Seasons"), "page": "/desk/club/seasons"},
        HintAction.LOG: {"label": _("Log"), "page": "/desk/club/log"},
        HintAction.SETTINGS: {
            "label": _("Make this the club's game"),
            "api": "POST /api/settings",
            "body": {"rules": "{rules}"},
        },
        HintAction.RENAME_PLAYER: {"label": _("Rename"), "page": "/desk/club/players/{old}"},
        HintAction.MERGE_PLAYERS: {
            "label": _("Merge"),
            "api": "POST /api/players/{mistyped}/merge",
            "body": {"into": "{into}"},
        },
        HintAction.IMPORT: {"label": _("Import"), "page": "/desk/club/import"},
        HintAction.RESTORE_BACKUP: {"label": _("Export and backup"), "page": "/desk/club/files"},
        HintAction.VERIFY: {"label": _("Check the records"), "page": "/desk/club/files"},
        HintAction.RESTORE_TOURNAMENT: {
            "label": _("Restore"),
            "api": "POST /api/tournaments/{tournament}/restore",
        },
    }
