"""Builds a knockout pairing by pairing, passing winners and losers on as far as they are known."""

from collections.abc import Sequence
from typing import TypeVar

from engine.tournament.facts import Facts
from engine.tournament.ledger import Ledger
from engine.tournament.outcomes import DoubleWalkover, Entrant, Outcome, Side
from engine.tournament.schedule import (
    BYE,
    Fixture,
    LoserOf,
    Node,
    Schedule,
    Section,
    Slot,
    Status,
    Waiting,
    WinnerOf,
)

T = TypeVar("T")


def seeded_slots(entrants: Sequence[Entrant]) -> list[Slot]:
    """The first round from top to bottom: 1, 8, 4, 5, 2, 7, 3, 6, with byes for missing seeds."""
    order = [0]
    while len(order) < len(entrants):
        last = 2 * len(order) - 1
        order = [seed for better in order for seed in (better, last - better)]
    return [(entrants[seed],) if seed < len(entrants) else BYE for seed in order]


def neighbours(items: Sequence[T]) -> list[tuple[T, T]]:
    return list(zip(items[::2], items[1::2], strict=True))


class Bracket:
    """Rounds must be added in playing order, which is also the queueing order."""

    def __init__(self, facts: Facts) -> None:
        self._ledger = Ledger(facts)
        self._best_of = facts.options["best_of"]
        self._fixtures: list[Fixture] = []
        self._nodes: list[Node] = []
        self._exits: dict[Entrant, int] = {}

    def schedule(self) -> Schedule:
        return Schedule(self._fixtures, self._nodes, exits=self._exits)

    def play(
        self, section: Section, number: int, pairs: Sequence[tuple[Slot, Slot]], depth: int
    ) -> tuple[list[Slot], list[Slot]]:
        """Add round `number` and return its winners and its losers.

        Those who miss it together are out at `depth`; other losers are left to `eliminate`.
        """
        prefix = _key_prefix(section, number)
        nodes = [
            self._node(f"{prefix}{position}", section, number, position, first, second, depth)
            for position, (first, second) in enumerate(pairs, 1)
        ]
        self._nodes += nodes
        return [node.winner for node in nodes], [node.loser for node in nodes]

    def knock_out(
        self, section: Section, number: int, pairs: Sequence[tuple[Slot, Slot]], depth: int
    ) -> list[Slot]:
        """Add a round whose losers are out, and return its winners."""
        winners, losers = self.play(section, number, pairs, depth)
        self.eliminate(losers, depth)
        return winners

    def eliminate(self, slots: Sequence[Slot], depth: int) -> None:
        self._exits.update({slot[0]: depth for slot in slots if isinstance(slot, tuple)})

    def reserve(
        self, section: Section, number: int, slots: tuple[Side | Waiting, ...], status: Status
    ) -> None:
        """Add a lone pairing that is not needed, or not yet known to be."""
        key = f"{_key_prefix(section, number)}1"
        self._fixtures += [
            Fixture(_game_key(key, game), section, number, 1, slots, status, None, False, key, game)
            for game in range(1, self._best_of + 1)
        ]
        if status is Status.IF_NEEDED:
            pair = slots[0], slots[1]
            self._nodes.append(
                Node(key, section, number, 1, pair, (0, 0), WinnerOf(key), LoserOf(key))
            )

    def _node(
        self,
        key: str,
        section: Section,
        number: int,
        position: int,
        first: Slot,
        second: Slot,
        depth: int,
    ) -> Node:
        if first is BYE or second is BYE:
            through = second if first is BYE else first
            return Node(key, section, number, position, (first, second), (0, 0), through, BYE)
        slots = first, second
        series = _Series(self._ledger, slots, self._best_of)
        for game in range(1, self._best_of + 1):
            game_key = _game_key(key, game)
            status, outcome = series.next_game(game_key)
            self._fixtures.append(
                Fixture(
                    game_key, section, number, position, slots, status, outcome, False, key, game
                )
            )
        winner, loser = series.verdict or (WinnerOf(key), LoserOf(key))
        if winner is BYE:
            self.eliminate(slots, depth)
        return Node(key, section, number, position, slots, series.wins, winner, loser)


class _Series:
    """Follows the games of one pairing in order. A lone match is a series of one."""

    __slots__ = ("_ledger", "_needed", "_sides", "_unplayed", "verdict", "wins")

    def __init__(self, ledger: Ledger, slots: tuple[Slot, Slot], best_of: int) -> None:
        first, second = slots
        self._ledger = ledger
        self._needed = best_of // 2 + 1
        self._unplayed = 0
        self._sides = (
            (first, second) if isinstance(first, tuple) and isinstance(second, tuple) else None
        )
        self.wins = (0, 0)
        self.verdict: tuple[Slot, Slot] | None = None

    def next_game(self, key: str) -> tuple[Status, Outcome | None]:
        if self.verdict:
            return Status.SPARE, None
        if sides := self._sides:
            outcome = self._ledger.recorded(key, sides)
            if outcome and self._count(outcome, sides):
                return Status.DONE, outcome
            if not self._unplayed:
                if walkover := self._ledger.forfeit(sides):
                    self._count(walkover, sides)
                    return Status.FORFEITED, walkover
                self._unplayed = 1
                return Status.READY, None
        certain = max(self.wins) + self._unplayed < self._needed
        self._unplayed += 1
        return Status.WAITING if certain else Status.IF_NEEDED, None

    def _count(self, outcome: Outcome, sides: tuple[Side, Side]) -> bool:
        """Add a game to the score. False for a draw, which a knockout cannot use."""
        winner = outcome.winner
        verdict: tuple[Slot, Slot] | None
        if winner == sides[0]:
            self.wins = self.wins[0] + 1, self.wins[1]
            verdict = sides if self.wins[0] == self._needed else None
        elif winner == sides[1]:
            self.wins = self.wins[0], self.wins[1] + 1
            verdict = (sides[1], sides[0]) if self.wins[1] == self._needed else None
        elif isinstance(outcome, DoubleWalkover):
            verdict = BYE, BYE
        else:
            return False
        # A game whose result was taken back holds up the verdict, but not the games after it.
        if not self._unplayed:
            self.verdict = verdict
        return True


def _key_prefix(section: Section, number: int) -> str:
    return f"{section[0].upper()}{number}."


def _game_key(series: str, game: int) -> str:
    return series if game == 1 else f"{series}/{game}"
