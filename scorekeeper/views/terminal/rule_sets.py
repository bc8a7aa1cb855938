"""Rule sets, listed and explained."""

import json
from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.text import Text

from scorekeeper.games.rule_sets import RuleSet, display_name
from scorekeeper.i18n import _, one_of, pgettext
from scorekeeper.views.terminal.grid import Grid, Heading


def listing(rule_sets: Iterable[RuleSet]) -> RenderableType:
    grid = Grid(
        [
            Heading(_("Rules"), is_text=True),
            Heading(_("Game"), is_text=True),
            Heading(_("Target")),
            Heading(
                _("Counts in the standings of"), pgettext("of standings", "Table"), is_text=True
            ),
        ]
    )
    for rules in rule_sets:
        grid.add(rules.name, rules.title, rules.game.terms.target, display_name(rules.family))
    return grid


def explanation(rules: RuleSet) -> RenderableType:
    sections = (
        Text.assemble("\n", (title, "bold"), "\n", text) for title, text in rules.game.explain()
    )
    return Group(Text(rules.title, "bold underline"), *sections, Text(), _keys(rules))


def _keys(rules: RuleSet) -> RenderableType:
    """List the keys that house rules can change, with their present values."""
    headings = (_("Key"), _("Value"), _("Meaning"))
    grid = Grid([Heading(each, is_text=True) for each in headings])
    values = json.loads(rules.definition)
    for each in rules.game.rule_keys:
        value = values.get(each.key, each.default)
        if isinstance(value, dict):
            for name, inner in value.items():
                grid.add(f"{each.key}.{name}", _as_typed(inner), _(each.label))
        else:
            choices = one_of(choice for choice, _label in each.choices)
            grid.add(each.key, _as_typed(value), f"{_(each.label)} ({choices})".removesuffix(" ()"))
    return grid


def _as_typed(value: object) -> str:
    return "" if value is None else json.dumps(value, ensure_ascii=False).strip('"')
