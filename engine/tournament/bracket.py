"""Builds a knockout pairing by pairing, passing winners and losers on as far as they are known."""

from collections.abc import Sequence
from typing import TypeAlias

from engine.tournament.facts import Facts
from engine.tournament.outcome_lookup import OutcomeLookup
from engine.tournament.outcomes import Entrant, Side
from engine.tournament.schedule import (
    BYE,
    Fixture,
    LoserOf,
    Schedule,
    Section,
    Slot,
    Status,
    TreeRound,
    Waiting,
    WinnerOf,
)
from engine.tournament.series import Series

_Pairing: TypeAlias = tuple[Side | Waiting, Side | Waiting]
_Decision: TypeAlias = tuple[Slot, Slot, tuple[int, int]]  # winner, loser, games won by each slot

# Looking a member up on its enum is slow enough to show in a bracket of thousands.
_WAITING, _DONE = Status.WAITING, Status.DONE


def seeded_slots(entrants: Sequence[Entrant]) -> list[Slot]:
    """The first round from top to bottom: 1, 8, 4, 5, 2, 7, 3, 6, with byes for missing seeds."""
    order = [0]
    while len(order) < len(entrants):
        last = 2 * len(order) - 1
        order = [seed for better in order for seed in (better, last - better)]
    return [(entrants[seed],) if seed < len(entrants) else BYE for seed in order]


def in_pairs(slots: Sequence[Slot]) -> list[tuple[Slot, Slot]]:
    return list(zip(slots[::2], slots[1::2], strict=True))


class Bracket:
    """Rounds must be added in playing order, which is also the queueing order."""

    def __init__(self, facts: Facts) -> None:
        self._lookup = OutcomeLookup(facts)
        self._best_of = facts.options["best_of"]
        self._fixtures: list[Fixture] = []
        self._tree: list[TreeRound] = []
        self._exits: dict[Entrant, int] = {}

    def schedule(self) -> Schedule:
        return Schedule(self._fixtures, self._tree, exits=self._exits)

    def play(
        self, section: Section, number: int, pairs: Sequence[tuple[Slot, Slot]], depth: int
    ) -> tuple[list[Slot], list[Slot]]:
        """Add round `number` and return its winners and its losers.

        Those who miss it together are out at `depth`; other losers are left to `eliminate`.
        """
        prefix = _key_prefix(section, number)
        winners, losers, scores = [], [], []
        for position, pair in enumerate(pairs, 1):
            winner, loser, wins = self._decide(
                f"{prefix}{position}", section, number, position, pair
            )
            winners.append(winner)
            losers.append(loser)
            scores.append(wins)
            if winner is BYE:
                self.eliminate(pair, depth)
        self._tree.append(TreeRound(prefix, section, number, pairs, scores, winners, losers))
        return winners, losers

    def knock_out(
        self, section: Section, number: int, pairs: Sequence[tuple[Slot, Slot]], depth: int
    ) -> list[Slot]:
        """Add a round whose losers are out, and return its winners."""
        winners, losers = self.play(section, number, pairs, depth)
        self.eliminate(losers, depth)
        return winners

    def eliminate(self, slots: Sequence[Slot], depth: int) -> None:
        self._exits.update({slot[0]: depth for slot in slots if isinstance(slot, tuple)})

    def reserve(self, section: Section, number: int, slots: _Pairing, status: Status) -> None:
        """Add a lone pairing that is not needed, or not yet known to be."""
        prefix = _key_prefix(section, number)
        key = f"{prefix}1"
        self._fixtures += [
            Fixture(_game_key(key, game), section, number, 1, slots, status, None, False, key, game)
            for game in range(1, self._best_of + 1)
        ]
        if status is Status.IF_NEEDED:
            winners, losers = [WinnerOf(key)], [LoserOf(key)]
            self._tree.append(
                TreeRound(prefix, section, number, [slots], [(0, 0)], winners, losers)
            )

    def _decide(
        self, key: str, section: Section, number: int, position: int, pair: tuple[Slot, Slot]
    ) -> _Decision:
        """Add a pairing's matches. A lone match that waits or has been won takes a short cut."""
        first, second = pair
        if first is BYE or second is BYE:
            return (second if first is BYE else first), BYE, (0, 0)
        slots = first, second
        if self._best_of > 1:
            return self._series(key, section, number, position, slots)
        decision: _Decision
        if not (isinstance(first, tuple) and isinstance(second, tuple)):
            status, outcome, decision = _WAITING, None, (WinnerOf(key), LoserOf(key), (0, 0))
        elif (outcome := self._lookup.recorded(key, (first, second))) and (won := outcome.winner):
            status = _DONE
            decision = (first, second, (1, 0)) if won == first else (second, first, (0, 1))
        else:
            return self._series(key, section, number, position, slots)
        fields = key, section, number, position, slots, status, outcome, False, key, 1, None
        self._fixtures.append(Fixture._make(fields))
        return decision

    def _series(
        self, key: str, section: Section, number: int, position: int, slots: _Pairing
    ) -> _Decision:
        series = Series(self._lookup, slots, self._best_of)
        for game in range(1, self._best_of + 1):
            game_key = _game_key(key, game)
            status, outcome = series.next_game(game_key)
            self._fixtures.append(
                Fixture(
                    game_key, section, number, position, slots, status, outcome, False, key, game
                )
            )
        winner, loser = series.decision or (WinnerOf(key), LoserOf(key))
        return winner, loser, series.wins


def _key_prefix(section: Section, number: int) -> str:
    return f"{section[0].upper()}{number}."


def _game_key(series: str, game: int) -> str:
    return series if game == 1 else f"{series}/{game}"
