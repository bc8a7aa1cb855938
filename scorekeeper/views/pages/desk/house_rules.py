"""The desk's pages for rule sets. The form is made from the keys that each game describes."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from engine.cards import RANK_BY_CODE
from scorekeeper.club import Club
from scorekeeper.games.interface import RuleKey
from scorekeeper.i18n import _
from scorekeeper.notation.rule_files import is_preset
from scorekeeper.views.pages.desk.club import club_body
from scorekeeper.views.pages.live import Body


class Control(NamedTuple):
    key: RuleKey
    value: object
    """For a table, the value of each rank and of each card that has its own."""


def rule_sets(club: Club) -> Body:
    everything = club.rules.list()
    return club_body(
        "rules",
        _("Rules"),
        own=[rules for rules in everything if not is_preset(rules.name)],
        presets=[rules for rules in everything if is_preset(rules.name)],
        default=club.settings.get().rules,
    )


def rule_set(club: Club, name: str) -> Body:
    """Render rules in words, with a form that changes them or makes house rules from them."""
    rules = club.rules.get(name.strip())
    values = json.loads(rules.definition)
    return club_body(
        "rule_set",
        rules.title,
        tab="rules",
        rules=rules,
        is_preset=is_preset(rules.name),
        is_default=rules.name == club.settings.get().rules,
        controls=[_control(key, values) for key in rules.game.rule_keys],
    )


def _control(key: RuleKey, values: Mapping[str, object]) -> Control:
    value = values.get(key.key, key.default)
    if key.kind == "table":
        value = dict.fromkeys(RANK_BY_CODE) | (value if isinstance(value, dict) else {})
    return Control(key, value)
