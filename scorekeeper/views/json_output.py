"""Results as JSON. Scripts rely on these keys: add beside them, and never take one away."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from scorekeeper.club.records.log import Change
from scorekeeper.club.records.matches import CheckedRound, Kind, Match, Score, SheetLine
from scorekeeper.errors import Refusal
from scorekeeper.games.rule_sets import RuleSet

if TYPE_CHECKING:
    from scorekeeper.club.records.players import Player, Profile
    from scorekeeper.club.records.standings import ClubTable
    from scorekeeper.club.records.tournaments import Fixture, Rank, Tournament

Payload = dict[str, Any]


def refusal(error: Refusal) -> Payload:
    return {"error": {"code": error.code, "message": error.message, **error.details}}


def match_summary(match: Match) -> Payload:
    payload = {
        "id": match.id,
        "rules": match.rules,
        "target": match.terms.target,
        "max_rounds": match.terms.max_rounds,
        "date": match.date.isoformat(),
        "status": match.status,
        "winner": match.winner,
        "ending": match.ending,
        "dealer": match.dealer,
        "starter": match.starter,
        "sides": [
            {"name": side.name, "total": side.total} | ({} if side.playing else {"left": True})
            for side in match.sides
        ],
    }
    return payload | (match.placing._asdict() if match.placing else {})


def match(match: Match) -> Payload:
    adjustments = [
        {"name": score.name, "points": score.total, "note": line.note}
        for line in match.lines
        if line.kind is Kind.ADJUSTMENT
        for score in line.scores
    ]
    rounds = [_round(line) for line in match.rounds]
    return match_summary(match) | {"rounds": rounds, "adjustments": adjustments}


def matches(matches: Iterable[Match]) -> Payload:
    return {"matches": [match_summary(each) for each in matches]}


def checked_round(checked: CheckedRound) -> Payload:
    proof = {"proof": checked.proof.facts} if checked.proof else {}
    return {"sides": [_score(score) for score in checked.scores]} | proof


def standings(table: "ClubTable") -> Payload:
    rows = [asdict(row) for row in table.rows]
    if table.by != "rating":
        for row in rows:
            del row["rating"]
    return {"rows": rows}


def log(changes: Iterable[Change]) -> Payload:
    return {
        "changes": [
            asdict(change) | {"at": change.at.isoformat(timespec="seconds")} for change in changes
        ]
    }


def player(player: "Player") -> Payload:
    return {"name": player.name, "played": player.played}


def players(players: Iterable["Player"]) -> Payload:
    return {"players": [player(each) for each in players]}


def profile(profile: "Profile") -> Payload:
    return asdict(profile) | {
        "opponents": [record._asdict() for record in profile.opponents],
        "partners": [record._asdict() for record in profile.partners],
    }


def rule_set(rules: RuleSet) -> Payload:
    explanation = [{"heading": heading, "text": text} for heading, text in rules.game.explain()]
    return _rule_set(rules) | {"explanation": explanation}


def rule_sets(rule_sets: Iterable[RuleSet]) -> Payload:
    return {"rules": [_rule_set(rules) for rules in rule_sets]}


def tournament(tournament: "Tournament") -> Payload:
    return _tournament(tournament) | {"matches": [_fixture(each) for each in tournament.fixtures]}


def tournaments(tournaments: Iterable["Tournament"]) -> Payload:
    return {"tournaments": [_tournament(each) for each in tournaments]}


def tournament_standings(tournament: "Tournament") -> Payload:
    groups = [
        {"group": group, "rows": [_rank(row) for row in rows]}
        for group, rows in tournament.groups.items()
    ]
    payload = _tournament(tournament) | {"rows": [_rank(row) for row in tournament.ranks]}
    return payload | ({"groups": groups} if groups else {})


def _tournament(tournament: "Tournament") -> Payload:
    return {
        "name": tournament.name,
        "format": tournament.format,
        "rules": tournament.rules,
        "finished": tournament.finished,
        "winner": tournament.winner,
        "entrants": tournament.entrants,
    }


def _fixture(fixture: "Fixture") -> Payload:
    payload = match(fixture.match) | {"group": fixture.group, "game": fixture.game}
    unseated = [{"name": seat.name, "total": 0} for seat in fixture.seats]
    return payload | {"sides": payload["sides"] or unseated}


def _rank(row: "Rank") -> Payload:
    tiebreaks = {name: _number(value) for name, value in row.tiebreaks.items()}
    return vars(row) | {"score": _number(row.score), "tiebreaks": tiebreaks}


def _number(value: Fraction | None) -> float | None:
    if value is None:
        return None
    return value.numerator if value.denominator == 1 else float(value)


def _rule_set(rules: RuleSet) -> Payload:
    keys = json.loads(rules.definition)
    return {"name": rules.name, **keys, "family": rules.family, "target": rules.game.terms.target}


def _round(line: SheetLine) -> Payload:
    return {
        "number": line.number,
        "dealer": line.dealer,
        "unchecked": line.unchecked,
        "sides": [_score(score) for score in line.scores],
    }


def _score(score: Score) -> Payload:
    return {"name": score.name, **score.facts, "total": score.total}
