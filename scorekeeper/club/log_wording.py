"""Words a line of the log for a page. The log itself keeps it in the words of a command."""

import re
from dataclasses import replace

from scorekeeper.club.records.log import Action, Change
from scorekeeper.club.tournaments.settings import SETTINGS
from scorekeeper.i18n import N_, _
from scorekeeper.option_labels import LABELS

ACTION_LABELS: dict[str, str] = {
    Action.NEW_MATCH: N_("New match"),
    Action.ROUND: N_("Round"),
    Action.RESULT: N_("Result"),
    Action.ADJUST: N_("Adjustment"),
    Action.FIX: N_("Correction"),
    Action.UNDO: N_("Taken back"),
    Action.SET_MATCH: N_("Match changed"),
    Action.JOIN: N_("Joined the match"),
    Action.LEAVE: N_("Left the match"),
    Action.DELETE_MATCH: N_("Match deleted"),
    Action.RESTORE_MATCH: N_("Match restored"),
    Action.RENAME_PLAYER: N_("Player renamed"),
    Action.MERGE_PLAYERS: N_("Players merged"),
    Action.DELETE_PLAYER: N_("Player deleted"),
    Action.HOUSE_RULES: N_("House rules"),
    Action.SETTINGS: N_("Settings"),
    Action.NEW_SEASON: N_("New season"),
    Action.SET_SEASON: N_("Season changed"),
    Action.ADD_NIGHTS: N_("Added to a season"),
    Action.PLACINGS: N_("Placings entered"),
    Action.REMOVE_NIGHT: N_("Taken out of a season"),
    Action.IMPORT: N_("Import"),
    Action.REPAIR: N_("Figures repaired"),
    Action.NEW_TOURNAMENT: N_("New tournament"),
    Action.DRAW: N_("Draw made"),
    Action.ADD_ENTRANTS: N_("Entrants added"),
    Action.WITHDRAW: N_("Withdrawal"),
    Action.SUBSTITUTE: N_("Substitution"),
    Action.PAIR: N_("Paired by hand"),
    Action.BYE: N_("Bye given"),
    Action.UNPAIR: N_("Draw taken back"),
    Action.SET_TOURNAMENT: N_("Tournament changed"),
    Action.SWAP: N_("Places swapped"),
    Action.SETTLE: N_("Tie settled"),
    Action.STOP: N_("Time is up"),
    Action.DELETE_TOURNAMENT: N_("Tournament deleted"),
    Action.RESTORE_TOURNAMENT: N_("Tournament restored"),
}

_FLAG = re.compile(r"(?:^| )--([a-z][a-z-]*)(?= |$)")
_ACTION = re.compile(rf"({'|'.join(sorted(ACTION_LABELS, key=len, reverse=True))})(?: (.*))?")


def heading(change: Change) -> str:
    """Say what kind of change it was, as in ``Player renamed``."""
    return _(ACTION_LABELS.get(change.action, change.action))


def details(change: Change) -> str:
    """Say what was given, with each flag as its label: ``Maria · Nikos · Target 101``."""
    if change.action == Action.UNDO and (undone := _ACTION.fullmatch(change.typed)):
        return in_words(replace(change, action=undone[1], typed=undone[2] or ""))
    labelled = _FLAG.sub(lambda flag: f" | {_label(flag[1].replace('-', '_'))}", change.typed)
    return " · ".join(filter(None, labelled.split(" | ")))


def in_words(change: Change) -> str:
    return " · ".join(filter(None, (heading(change), details(change))))


def _label(option: str) -> str:
    label = SETTINGS[option].label if option in SETTINGS else LABELS.get(option)
    return _(label) if label else option.replace("_", " ").capitalize()
