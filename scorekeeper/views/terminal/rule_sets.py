"""Rule sets, listed and explained."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.text import Text

from scorekeeper.games.rule_sets import RuleSet, display_name
from scorekeeper.i18n import _, pgettext
from scorekeeper.views.terminal.grid import Grid, Heading


def listing(rule_sets: Iterable[RuleSet]) -> RenderableType:
    grid = Grid(
        [
            Heading(_("Rules"), is_text=True),
            Heading(_("Game"), is_text=True),
            Heading(_("Target")),
            Heading(_("Counts in the table of"), pgettext("of standings", "Table"), is_text=True),
        ]
    )
    for rules in rule_sets:
        grid.add(rules.name, rules.title, rules.game.terms.target, display_name(rules.family))
    return grid


def explanation(rules: RuleSet) -> RenderableType:
    sections = (
        Text.assemble("\n", (title, "bold"), "\n", text) for title, text in rules.game.explain()
    )
    return Group(Text(rules.title, "bold underline"), *sections)
