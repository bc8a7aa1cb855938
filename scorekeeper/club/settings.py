"""The use cases for the club's settings and its house rules."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from sqlmodel import Session, case, col, select

from scorekeeper import limits
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.settings import ClubSettings, KeptRules
from scorekeeper.club.sheets.create import store_rules
from scorekeeper.club.sheets.rules_lookup import (
    default_rules_name,
    house_rules,
    rules_named,
    rules_named_or_in_file,
)
from scorekeeper.club.transaction import UseCases
from scorekeeper.errors import Conflict, OverLimit, Unreadable, quoted
from scorekeeper.games.rule_sets import (
    DEFAULT_RULES,
    RuleSet,
    display_name,
    restore_rules,
    rules_by_name,
)
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import LANGUAGES, _, all_of, one_of
from scorekeeper.notation.names import read_name
from scorekeeper.notation.pictures import read_logo
from scorekeeper.notation.rule_files import assigned_keys, is_preset, preset_names, with_assignments
from scorekeeper.notation.spelling import fold, printable
from scorekeeper.notices import Notice
from scorekeeper.store.tables import HouseRulesRow, SettingRow


class Settings(UseCases):
    """Shows and changes the club's default game, its title, its logo and its language."""

    def get(self) -> ClubSettings:
        """Return the settings."""
        with self._database.reading() as session:
            return _settings(session)

    def logo(self) -> str | None:
        """Return the logo as a ``data:`` address, if the club has one."""
        with self._database.reading() as session:
            return _logo(session)

    def set(
        self,
        *,
        rules: str | None = None,
        name: str | None = None,
        lang: str | None = None,
        logo: bytes | Literal[""] | None = None,
    ) -> ClubSettings:
        """Change the settings that are given. An empty text puts one back to its default.

        ``rules`` names a preset or house rules, and ``lang`` is ``"en"`` or ``"el"``. ``logo`` is
        the contents of a PNG or a JPEG file.
        """
        if lang and lang not in LANGUAGES:
            wording = _("There is no language {name}. Choose {known}.")
            raise Unreadable(
                wording.format(name=quoted(lang), known=one_of(LANGUAGES)), field="lang"
            )
        picture = read_logo(logo) if isinstance(logo, bytes) else logo
        typed = {"rules": rules, "name": name, "lang": lang, "logo": picture and True}
        with self._transaction(Action.SETTINGS, **typed) as transaction:
            session = transaction.session
            before = _settings(session), _logo(session)
            _store(session, "rules", rules and rules_named(session, rules).name)
            _store(session, "name", name and _read_title(name))
            _store(session, "lang", lang)
            _store(session, "logo", picture)
            if (after := _settings(session), _logo(session)) != before:
                transaction.log()
            return replace(after, notices=transaction.notices())


class Rules(UseCases):
    """Lists the rule sets, and keeps the club's own."""

    def list(self) -> Sequence[RuleSet]:
        """List the presets, and after them the club's house rules."""
        with self._database.reading() as session:
            return [*map(rules_by_name, preset_names()), *house_rules(session).values()]

    def get(self, name: str | None = None, *, files: bool = False) -> RuleSet:
        """Return rules by name, or the club's default. With ``files``, a name may be a path."""
        with self._database.reading() as session:
            return (rules_named_or_in_file if files else rules_named)(session, name)

    def house(
        self, name: str, *keys: str | Mapping[str, object], extends: str | None = None
    ) -> KeptRules:
        """Keep house rules under a name. Each key is a text such as ``"target=101"``, or a dict.

        The keys change the rules that ``extends`` names. Without it they change the house rules
        that already have this name, or else Xeri. Earlier matches keep the rules that they had.
        """
        name = read_name(name)
        if is_preset(name):
            taken = _("{name} is a preset. Give your house rules another name.")
            raise Conflict(taken.format(name=quoted(name)), field="name")
        with self._transaction(Action.HOUSE_RULES, name, *keys, extends=extends) as transaction:
            session = transaction.session
            earlier = house_rules(session).get(fold(name))
            base = rules_named(session, extends or (name if earlier else DEFAULT_RULES))
            changed = with_assignments(json.loads(base.definition), keys, name)
            rules = restore_rules(name, json.dumps(changed, ensure_ascii=False))
            _refuse_ignored_keys(rules, assigned_keys(keys, name))
            session.merge(HouseRulesRow(key=fold(name), rules_id=store_rules(session, rules)))
            transaction.log()
            if earlier:
                wording = _("Changed the house rules {name}. Earlier matches keep their rules.")
            else:
                wording = _("Saved the house rules {name}.")
            transaction.news.append(wording.format(name=quoted(name)))
            if fold(default_rules_name(session)) != fold(name):
                always = Hint(_("To play by them always"), HintAction.SETTINGS, rules=name)
                transaction.upcoming.append(Notice(always))
            return KeptRules(rules, transaction.notices())


def _refuse_ignored_keys(rules: RuleSet, keys: Sequence[str]) -> None:
    """Refuse a key that would change nothing. A rule file may hold one, as it could in 1.0.0."""
    if ignored := [key for key in keys if key in rules.game.ignored_keys]:
        raise Unreadable(
            _("{game} has no rule {key}. Its keys are {keys}.").format(
                game=display_name(rules.family),
                key=quoted(ignored[0]),
                keys=all_of(each.key for each in rules.game.rule_keys),
            ),
            field="keys",
        )


def _settings(session: Session) -> ClubSettings:
    # Every command reads the settings, and few need the logo's megabytes.
    value = case((col(SettingRow.key) == "logo", ""), else_=SettingRow.value)
    stored: dict[str, str] = dict(session.exec(select(SettingRow.key, value)).all())
    lang = stored.get("lang")
    return ClubSettings(
        stored.get("rules", DEFAULT_RULES),
        stored.get("name"),
        lang if lang in LANGUAGES else None,
        has_logo="logo" in stored,
    )


def _logo(session: Session) -> str | None:
    return session.exec(select(SettingRow.value).where(SettingRow.key == "logo")).first()


def _store(session: Session, key: str, value: str | None) -> None:
    if value:
        session.merge(SettingRow(key=key, value=value))
    elif value is not None and (row := session.get(SettingRow, key)):
        session.delete(row)


def _read_title(text: str) -> str:
    """Read the club's title. Unlike a player's name, it may hold signs such as ``&``."""
    if len(text) > limits.NAME_CHARACTERS:
        wording = _("The name {name} is longer than {limit} characters.")
        raise OverLimit(
            wording.format(name=quoted(text), limit=limits.NAME_CHARACTERS), field="name"
        )
    return printable(" ".join(text.split()))
