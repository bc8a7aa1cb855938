"""The routes for the club's settings and its rule sets."""

from typing import Any

from fastapi import Request
from fastapi.responses import JSONResponse
from pydantic import Field

from scorekeeper.club.records.settings import ClubSettings, KeptRules
from scorekeeper.i18n import preferred_language
from scorekeeper.views.json_output.rule_sets import (
    ExplainedRuleSetJson,
    RuleSetListJson,
    explained_rule_set_json,
    rule_set_list_json,
)
from scorekeeper.views.json_output.settings import SettingsJson, kept_rules_json, settings_json
from scorekeeper.web.api.fields import Body, RulesName
from scorekeeper.web.api.routing import Router
from scorekeeper.web.dependencies import CurrentClub

router = Router("Settings and rules")


class NewSettings(Body):
    """What is left out stays as it is. An empty text puts a setting back to its default."""

    rules: RulesName | None = None
    name: str | None = Field(None, examples=["Corner Café"])
    lang: str | None = Field(None, examples=["en", "el"])


class HouseRules(Body):
    name: str = Field(examples=["Family"])
    keys: list[str] | dict[str, Any] = Field(
        [], examples=[["target=101", "points.10D=3"], {"target": 101, "points": {"10D": 3}}]
    )
    extends: RulesName | None = None


@router.get("/settings", response_model=SettingsJson)
def settings(club: CurrentClub) -> JSONResponse:
    return JSONResponse(settings_json(club.settings.get()))


@router.write("POST", "/settings", settings_json)
def set_settings(request: Request, club: CurrentClub, body: NewSettings) -> ClubSettings:
    changed = club.settings.set(rules=body.rules, name=body.name, lang=body.lang)
    if body.lang is not None:
        request.app.state.language = changed.lang or preferred_language()
    return changed


@router.get("/rules", response_model=RuleSetListJson)
def rule_sets(club: CurrentClub) -> JSONResponse:
    return JSONResponse(rule_set_list_json(club.rules.list()))


@router.get("/rules/{name:path}", response_model=ExplainedRuleSetJson)
def rule_set(club: CurrentClub, name: str) -> JSONResponse:
    return JSONResponse(explained_rule_set_json(club.rules.get(name)))


@router.write("POST", "/rules", kept_rules_json)
def keep_house_rules(club: CurrentClub, body: HouseRules) -> KeptRules:
    """Keep house rules under a name, or change those that have it."""
    keys = [body.keys] if isinstance(body.keys, dict) else body.keys
    return club.rules.house(body.name, *keys, extends=body.extends)
