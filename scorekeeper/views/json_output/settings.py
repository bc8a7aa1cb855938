"""The club's settings as JSON."""

from scorekeeper.club.records.settings import ClubSettings, KeptRules
from scorekeeper.views.json_output.base import Json
from scorekeeper.views.json_output.rule_sets import ExplainedRuleSetJson, explained_rule_set_json


class SettingsJson(Json):
    rules: str
    """The rules of a new match that names none."""
    name: str | None
    """The title on the club's pages and printouts."""
    lang: str | None
    logo: bool
    """Whether the club has a logo."""


def settings_json(settings: ClubSettings) -> SettingsJson:
    return {
        "rules": settings.rules,
        "name": settings.name,
        "lang": settings.lang,
        "logo": settings.has_logo,
    }


def kept_rules_json(kept: KeptRules) -> ExplainedRuleSetJson:
    return explained_rule_set_json(kept.rules)
