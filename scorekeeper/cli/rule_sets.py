"""Finds rules for the commands that also work where there is no club."""

from collections.abc import Sequence

from scorekeeper.cli.invocation import Invocation
from scorekeeper.database_files import sqlite_path
from scorekeeper.games.rule_sets import DEFAULT_RULES, RuleSet, load_rules
from scorekeeper.notation.rule_files import is_preset, preset_names


def rules_called(invocation: Invocation, source: str | None) -> RuleSet:
    """Return a preset, the club's house rules or a file's. A preset needs no database."""
    source = source or DEFAULT_RULES
    if is_preset(source) or source.endswith(".toml") or not _has_club(invocation):
        return load_rules(source)
    return invocation.club.rules.get(source, files=True)


def all_rules(invocation: Invocation) -> Sequence[RuleSet]:
    """Return the presets, followed by the club's house rules if there is a club."""
    if _has_club(invocation):
        return invocation.club.rules.list()
    return [load_rules(preset) for preset in preset_names()]


def _has_club(invocation: Invocation) -> bool:
    path = sqlite_path(invocation.database)
    return path is None or path.exists()
