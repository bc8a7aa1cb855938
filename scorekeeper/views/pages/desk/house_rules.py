"""The desk's pages for rule sets. The form is made from the keys that each game describes."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from engine.cards import RANK_BY_CODE
from scorekeeper.club import Club
from scorekeeper.games.interface import RuleKey
from scorekeeper.i18n import _
from scorekeeper.notation.rule_files import is_preset
from scorekeeper.views.pages.desk.club import club_body
from scorekeeper.views.pages.live import Body


class Control(NamedTuple):
    name: str
    """The key that it sets, such as ``target`` or ``points.10D``."""
    label: str
    kind: str
    value: object
    options: Sequence[tuple[object, str]] = ()
    cards: Sequence["Control"] = ()
    """A table has a control for each rank, and for each card that has a value of its own."""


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


def _control(key: RuleKey, values: Mapping[str, Any]) -> Control:
    options: dict[object, str] = {option: _(label) for option, label in key.choices}
    value = values.get(key.key, key.default)
    if key.kind != "table":
        return Control(key.key, _(key.label), key.kind, value, [*options.items()])
    # A rank that the table leaves out has its first choice, or else is worth nothing.
    by_card = dict.fromkeys(RANK_BY_CODE, next(iter(options), 0)) | values.get(key.key, {})
    options |= {
        each: each for each in by_card.values() if isinstance(each, str) and each not in options
    }
    kind, menu = "choice" if options else "number", [*options.items()]
    cards = [Control(f"{key.key}.{card}", card, kind, each, menu) for card, each in by_card.items()]
    return Control(key.key, _(key.label), key.kind, None, cards=cards)
