"""Finds rules by name among the presets and the club's house rules."""

from collections.abc import Iterable
from pathlib import Path

from sqlmodel import Session, col, select

from scorekeeper.errors import NotFound, quoted
from scorekeeper.games.interface import Game
from scorekeeper.games.rule_sets import (
    DEFAULT_RULES,
    RuleSet,
    restore_rules,
    rules_by_name,
    rules_from_file,
)
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.rule_files import is_preset, preset_names
from scorekeeper.notation.spelling import did_you_mean, fold, printable
from scorekeeper.store.tables import HouseRulesRow, RulesRow, SettingRow


def house_rules(session: Session) -> dict[str, RuleSet]:
    """Return the club's own rule sets by folded name, in alphabetical order."""
    query = select(HouseRulesRow.key, RulesRow).join(RulesRow).order_by(col(HouseRulesRow.key))
    return {key: restore_rules(row.name, row.definition) for key, row in session.exec(query)}


def stored_games(session: Session, rules_ids: Iterable[int]) -> dict[int, Game]:
    rows = session.exec(select(RulesRow).where(col(RulesRow.id).in_(rules_ids)))
    return {row.id: restore_rules(row.name, row.definition).game for row in rows}


def default_rules_name(session: Session) -> str:
    setting = session.get(SettingRow, "rules")
    return setting.value if setting else DEFAULT_RULES


def rules_named(session: Session, name: str | None = None) -> RuleSet:
    """Return a preset or house rules, or with no name the club's default. It opens no file."""
    name = default_rules_name(session) if name is None else name
    if is_preset(name):
        return rules_by_name(name)
    own = house_rules(session)
    if found := own.get(fold(printable(name))):
        return found
    known = [*preset_names(), *(each.name for each in own.values())]
    raise NotFound(
        _("There are no rules called {name}. The club has {known}.").format(
            name=quoted(name), known=all_of(known)
        ),
        did_you_mean(name, known),
        field="rules",
    )


def rules_named_or_in_file(session: Session, source: str | None = None) -> RuleSet:
    """Return rules as ``rules_named`` does, or else load them from the file at this path."""
    try:
        return rules_named(session, source)
    except NotFound as unknown:
        if source is None:
            raise
        try:
            return rules_from_file(Path(source))
        except NotFound as no_file:
            raise (unknown if house_rules(session) and "." not in source else no_file) from None
