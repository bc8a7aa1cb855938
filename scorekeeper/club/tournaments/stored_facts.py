"""Converts between the engine's facts about a tournament and its row."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, cast

from engine.tournament.facts import (
    Draw,
    Facts,
    LateEntry,
    Options,
    RequestedBye,
    SettledTie,
    Swap,
    Withdrawal,
)
from engine.tournament.outcomes import Outcome
from engine.tournament.schedule import Section
from scorekeeper.store.tables import TournamentRow


def stored_draws(facts: Facts) -> dict[str, Any]:
    """Return the draws as JSON. The keys are part of the stored format and of the export.

    Those that release 1.0.0 did not have are left out while they are empty.
    """
    return {
        "entrants": facts.entrants,
        "draws": [
            {
                "matches": draw.matches,
                "resting": draw.resting,
                "byes": _stored_byes(draw.requested_byes),
                **_if_any(absentees=draw.absentees),
            }
            for draw in facts.draws
        ],
        "withdrawals": [
            {"entrant": entrant, "draws": draws, "returned": returned, **_if_any(struck=struck)}
            for entrant, draws, returned, struck in facts.withdrawals
        ],
        "hand_pairings": facts.hand_pairings,
        "byes": _stored_byes(facts.requested_byes),
        **_if_any(
            late_entries=[each._asdict() for each in facts.late_entries],
            swaps=[each._asdict() for each in facts.swaps],
            settled_ties=[each._asdict() for each in facts.settled_ties],
        ),
    }


def _if_any(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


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
                tuple(draw.get("absentees", ())),
            )
            for draw in stored["draws"]
        ),
        tuple(Withdrawal(**withdrawal) for withdrawal in stored["withdrawals"]),
        tuple((first, second) for first, second in stored["hand_pairings"]),
        _byes(stored["byes"]),
        outcomes,
        tuple(LateEntry(**each) for each in stored.get("late_entries", ())),
        tuple(
            Swap(Section(each["section"]), each["round"], each["first"], each["second"])
            for each in stored.get("swaps", ())
        ),
        tuple(
            SettledTie(each["stage"], tuple(each["order"]))
            for each in stored.get("settled_ties", ())
        ),
    )
