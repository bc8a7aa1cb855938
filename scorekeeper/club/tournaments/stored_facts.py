"""Converts between the engine's facts about a tournament and its row."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, cast

from engine.tournament.facts import Draw, Facts, Options, RequestedBye, Withdrawal
from engine.tournament.outcomes import Outcome
from scorekeeper.store.tables import (
    TournamentRow,
)


def stored_draws(facts: Facts) -> dict[str, Any]:
    """Return the draws as JSON. The keys are part of the stored format and of the export."""
    return {
        "entrants": facts.entrants,
        "draws": [
            {
                "matches": draw.matches,
                "resting": draw.resting,
                "byes": _stored_byes(draw.requested_byes),
            }
            for draw in facts.draws
        ],
        "withdrawals": [withdrawal._asdict() for withdrawal in facts.withdrawals],
        "hand_pairings": facts.hand_pairings,
        "byes": _stored_byes(facts.requested_byes),
    }


def _stored_byes(byes: Sequence[RequestedBye]) -> list[tuple[int, str]]:
    return [(entrant, str(points)) for entrant, points in byes]


def _byes(stored: Sequence[tuple[int, str]]) -> tuple[RequestedBye, ...]:
    return tuple(RequestedBye(entrant, Fraction(points)) for entrant, points in stored)


def facts_of(row: TournamentRow, outcomes: Mapping[str, Outcome]) -> Facts:
    stored = row.draws
    return Facts(
        row.format,
        cast(Options, row.options),
        tuple(stored["entrants"]),
        tuple(
            Draw(
                tuple(tuple(map(tuple, match)) for match in draw["matches"]),
                tuple(draw["resting"]),
                _byes(draw["byes"]),
            )
            for draw in stored["draws"]
        ),
        tuple(Withdrawal(**withdrawal) for withdrawal in stored["withdrawals"]),
        tuple((first, second) for first, second in stored["hand_pairings"]),
        _byes(stored["byes"]),
        outcomes,
    )
