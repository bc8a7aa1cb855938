"""Rule sets as JSON."""

import json
from collections.abc import Iterable

from scorekeeper.games.rule_sets import RuleSet
from scorekeeper.views.json_output.base import ExtensibleJson, Json, extended


class RuleSetJson(ExtensibleJson):
    """Every key of its rule file stands beside these."""

    name: str
    title: str
    """The name to show to people, in the language of the answer."""
    family: str
    """The club table that its matches count in."""
    target: int | None


class ParagraphJson(Json):
    heading: str
    text: str


class ExplainedRuleSetJson(RuleSetJson):
    explanation: list[ParagraphJson]


class RuleSetListJson(Json):
    rules: list[RuleSetJson]


def rule_set_json(rules: RuleSet) -> RuleSetJson:
    fixed = RuleSetJson(
        name=rules.name, title=rules.title, family=rules.family, target=rules.game.terms.target
    )
    return extended(fixed, json.loads(rules.definition))


def explained_rule_set_json(rules: RuleSet) -> ExplainedRuleSetJson:
    return {
        **rule_set_json(rules),
        "explanation": [
            {"heading": heading, "text": text} for heading, text in rules.game.explain()
        ],
    }


def rule_set_list_json(rule_sets: Iterable[RuleSet]) -> RuleSetListJson:
    return {"rules": [rule_set_json(rules) for rules in rule_sets]}
