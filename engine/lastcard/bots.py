"""Simulates players who choose legal moves at random, and sometimes make people's mistakes."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from engine.cards import Card
from engine.lastcard.moves import Draw, Move, Pass, Play
from engine.lastcard.play import Step, allows, make_move, may_pass
from engine.lastcard.position import Position, seen
from engine.lastcard.rules import Effect


class Bot(NamedTuple):
    chance: Random
    holds_back: float = 0.05
    """How often it draws although able to play."""
    forgets_to_call: float = 0.1

    def play_out(self, position: Position) -> Iterator[tuple[int, Move, Step]]:
        """Play for every seat of a real deal until the round is over."""
        while not position.finished:
            move = self.choose(position)
            step = make_move(position, position.turn, move)
            yield position.turn, move, step
            position = step.position

    def choose(self, position: Position) -> Move:
        decline: Move = Pass() if may_pass(position) else Draw()
        if self.chance.random() < self.holds_back and allows(position, position.turn, decline):
            return decline
        play = None
        while longer := self._one_more(position, play.cards if play else ()):
            play = longer
        return play or self._draw_and_play(position) or decline

    def _one_more(self, position: Position, cards: tuple[Card, ...]) -> Play | None:
        rest = Counter(seen(position.hand)) - Counter(cards)
        for card in self.chance.sample(list(rest), len(rest)):
            play = self._announced(position, (*cards, card), rest - Counter([card]))
            if allows(position, position.turn, play):
                return play
        return None

    def _draw_and_play(self, position: Position) -> Draw | None:
        if may_pass(position):
            return None
        hand = make_move(position, position.turn, Draw()).position.hands[position.turn]
        drawn = seen(hand[len(position.hand) :])
        if not drawn:
            return None
        move = Draw(self._announced(position, drawn, Counter(seen(position.hand))))
        return move if allows(position, position.turn, move) else None

    def _announced(self, position: Position, cards: tuple[Card, ...], kept: Counter[Card]) -> Play:
        """Add the call to a play, and after a wild card name the suit that is held most."""
        suits = [card.suit for card in kept.elements()]
        calls = len(suits) <= 1 and self.chance.random() >= self.forgets_to_call
        if position.rules.effect(cards[-1]) is not Effect.WILD:
            return Play(cards, calls=calls)
        return Play(cards, max(suits, key=suits.count, default=cards[-1].suit), calls)
