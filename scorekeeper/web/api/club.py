"""The routes for the club as a whole: its standings, its log and its rules."""

from datetime import date
from typing import Annotated

from fastapi import Query
from fastapi.responses import JSONResponse
from pydantic import StrictBool

from scorekeeper.club import CheckedRound, Match, score_round
from scorekeeper.club.records.backups import Verification
from scorekeeper.club.records.standings import Order
from scorekeeper.club.records.tokens import Role
from scorekeeper.games.rule_sets import DEFAULT_RULES, rules_by_name
from scorekeeper.notation.rule_files import preset_names
from scorekeeper.views.json_output.backups import verification_json
from scorekeeper.views.json_output.log import LogJson, log_json
from scorekeeper.views.json_output.matches import checked_round_json, match_json
from scorekeeper.views.json_output.rule_sets import (
    ExplainedRuleSetJson,
    RuleSetListJson,
    explained_rule_set_json,
    rule_set_list_json,
)
from scorekeeper.views.json_output.standings import StandingsJson, standings_json
from scorekeeper.web.api.fields import LARGEST_ID, Body, Count, RulesName
from scorekeeper.web.api.routing import Router
from scorekeeper.web.dependencies import CurrentClub

router = Router("The club")


class Undo(Body):
    match: Count | None = None


class RoundToCheck(Body):
    entries: list[str]
    rules: RulesName = DEFAULT_RULES
    dealer: str | None = None
    proof: StrictBool = False


class Check(Body):
    repair: StrictBool = False


@router.get("/standings", response_model=StandingsJson)
def standings(
    club: CurrentClub,
    rules: str = DEFAULT_RULES,
    since: date | None = None,
    until: date | None = None,
    by: Order = "wins",
    pairs: bool = False,
) -> JSONResponse:
    rules = club.live.known_rules(rules)
    table = club.standings.table(rules=rules, since=since, until=until, by=by, pairs=pairs)
    return JSONResponse(standings_json(table))


@router.guarded("GET", "/log", response_model=LogJson)
def log(
    club: CurrentClub, match: Annotated[int | None, Query(ge=1, le=LARGEST_ID)] = None
) -> JSONResponse:
    return JSONResponse(log_json(club.matches.log(match)))


@router.write("POST", "/undo", match_json)
def undo(club: CurrentClub, body: Undo | None = None) -> Match:
    return club.scoring.undo((body or Undo()).match)


@router.get("/rules", response_model=RuleSetListJson)
def rule_sets() -> JSONResponse:
    return JSONResponse(rule_set_list_json(map(rules_by_name, preset_names())))


@router.get("/rules/{name:path}", response_model=ExplainedRuleSetJson)
def rule_set(name: str) -> JSONResponse:
    return JSONResponse(explained_rule_set_json(rules_by_name(name)))


@router.write("POST", "/score", checked_round_json, allow=[Role.ASSISTANT], atomic=False)
def score(body: RoundToCheck) -> CheckedRound:
    """Check and score a round, without recording it."""
    rules = rules_by_name(body.rules)
    return score_round(*body.entries, rules=rules, dealer=body.dealer, proof=body.proof)


@router.write("POST", "/verify", verification_json, atomic=False)
def verify(club: CurrentClub, body: Check | None = None) -> Verification:
    return club.verify(repair=(body or Check()).repair)
