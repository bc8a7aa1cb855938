"""Builds a knockout round by round, passing winners and losers on as far as they are known."""

from collections.abc import Sequence
from typing import TypeAlias

from engine.tournament.facts import Facts
from engine.tournament.outcome_lookup import OutcomeLookup
from engine.tournament.outcomes import Entrant, Outcome, Side
from engine.tournament.schedule import (
    BYE,
    Fixture,
    KnockoutRound,
    LoserOf,
    Schedule,
    Slot,
    Status,
    TreeRound,
    Waiting,
    WinnerOf,
)
from engine.tournament.series import Series, game_key

_Sides: TypeAlias = tuple[Side | Waiting, Side | Waiting]
_Decision: TypeAlias = tuple[Slot, Slot, tuple[int, int]]  # winner, loser, games won by each slot

# Looking a member up on its enum is slow enough to show in a bracket of thousands.
_WAITING, _DONE = Status.WAITING, Status.DONE


def in_pairs(slots: Sequence[Slot]) -> list[tuple[Slot, Slot]]:
    """Pair each slot with its neighbour: the first with the second, and so on."""
    return list(zip(slots[::2], slots[1::2], strict=True))


class Bracket:
    """A knockout being built. Add its rounds in playing order, which is also the queueing order."""

    def __init__(self, facts: Facts) -> None:
        self._lookup = OutcomeLookup(facts)
        self._swaps = facts.swaps
        self._draw = len(facts.draws)  # A knockout is always the last thing to be drawn.
        self._fixtures: list[Fixture] = []
        self._tree: list[TreeRound] = []
        self._exits: dict[Entrant, int] = {}

    def schedule(self) -> Schedule:
        """Return the rounds that have been added."""
        return Schedule(self._fixtures, self._tree, exits=self._exits)

    def play(
        self, this_round: KnockoutRound, pairs: Sequence[tuple[Slot, Slot]], depth: int
    ) -> tuple[list[Slot], list[Slot]]:
        """Add a round, and return its winners and its losers.

        Two sides that both miss their match are out at `depth`. Other losers stay in until they
        are passed to `eliminate`.
        """
        pairs, prefix = self._swapped(this_round, pairs), this_round.key_prefix
        winners, losers, scores = [], [], []
        for position, pair in enumerate(pairs, 1):
            winner, loser, wins = self._decide(f"{prefix}{position}", this_round, position, pair)
            winners.append(winner)
            losers.append(loser)
            scores.append(wins)
            if winner is BYE:
                self.eliminate(pair, depth)
        self._tree.append(TreeRound(this_round, pairs, scores, winners, losers))
        return winners, losers

    def knock_out(
        self, this_round: KnockoutRound, pairs: Sequence[tuple[Slot, Slot]], depth: int
    ) -> list[Slot]:
        """Add a round whose losers are out, and return its winners."""
        winners, losers = self.play(this_round, pairs, depth)
        self.eliminate(losers, depth)
        return winners

    def eliminate(self, slots: Sequence[Slot], depth: int) -> None:
        """Record that whoever is in these slots got as far as `depth`."""
        self._exits.update({slot[0]: depth for slot in slots if isinstance(slot, tuple)})

    def reserve(self, this_round: KnockoutRound, slots: _Sides, status: Status) -> None:
        """Add a round of one pairing that is not needed, or is not yet known to be needed."""
        key = f"{this_round.key_prefix}1"
        for game in range(1, this_round.best_of + 1):
            self._fixtures.append(_game(key, game, this_round, 1, slots, status))
        if status is Status.IF_NEEDED:
            self._tree.append(
                TreeRound(this_round, [slots], [(0, 0)], [WinnerOf(key)], [LoserOf(key)])
            )

    def _swapped(
        self, this_round: KnockoutRound, pairs: Sequence[tuple[Slot, Slot]]
    ) -> Sequence[tuple[Slot, Slot]]:
        here = this_round.section, this_round.number
        if not (swaps := [swap for swap in self._swaps if (swap.section, swap.round) == here]):
            return pairs
        slots = [slot for pair in pairs for slot in pair]
        for _, _, first, second in swaps:
            # A return or a correction can leave a consolation smaller than it was at the swap.
            if max(first, second) < len(slots):
                slots[first], slots[second] = slots[second], slots[first]
        return in_pairs(slots)

    def _decide(
        self, key: str, this_round: KnockoutRound, position: int, pair: tuple[Slot, Slot]
    ) -> _Decision:
        """Add a pairing's matches. A single match that waits or has been won takes a short cut."""
        first, second = pair
        if first is BYE or second is BYE:
            return (second if first is BYE else first), BYE, (0, 0)
        slots = first, second
        section, number, best_of, to_final, stage = this_round
        if best_of > 1:
            return self._series(key, this_round, position, slots)
        decision: _Decision
        if not (isinstance(first, tuple) and isinstance(second, tuple)):
            status, outcome, decision = _WAITING, None, (WinnerOf(key), LoserOf(key), (0, 0))
        elif (outcome := self._lookup.recorded(key, (first, second))) and (won := outcome.winner):
            status = _DONE
            decision = (first, second, (1, 0)) if won == first else (second, first, (0, 1))
        else:
            return self._series(key, this_round, position, slots)
        fields = key, section, number, position, slots, status, outcome, False, key, 1, None
        self._fixtures.append(Fixture._make((*fields, stage, 1, to_final)))
        return decision

    def _series(
        self, key: str, this_round: KnockoutRound, position: int, slots: _Sides
    ) -> _Decision:
        series = Series(self._lookup, slots, this_round.best_of, self._draw)
        for game in range(1, this_round.best_of + 1):
            status, outcome = series.next_game(game_key(key, game))
            self._fixtures.append(_game(key, game, this_round, position, slots, status, outcome))
        winner, loser = series.decision or (WinnerOf(key), LoserOf(key))
        return winner, loser, series.wins


def _game(
    series: str,
    game: int,
    this_round: KnockoutRound,
    position: int,
    slots: _Sides,
    status: Status,
    outcome: Outcome | None = None,
) -> Fixture:
    section, number, best_of, to_final, stage = this_round
    place = game_key(series, game), section, number, position
    return Fixture(
        *place, slots, status, outcome, False, series, game, None, stage, best_of, to_final
    )
