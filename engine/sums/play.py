"""Follows a round of Diloti or Kontsina move by move, as an onlooker who sees no hand.

Seats are numbered in playing order and the last one deals. Even seats are side 0, and odd seats are
side 1.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.capture.rules import TABLE_CARDS
from engine.cards import Card, Suit
from engine.sums.rules import PlayRules
from engine.sums.table import Foul, IllegalMove, Move, Table

_Promises = dict[tuple[int, int], int]
"""For a seat and a value that it must still hold, the index of the move that says so."""


class Play(NamedTuple):
    seat: int
    move: Move
    is_xeri: bool


class Round:
    def __init__(self, rules: PlayRules, seats: int, opening: Sequence[Card]) -> None:
        if fault := rules.opening_fault(opening):
            raise fault
        self.rules = rules
        self.seats = seats
        self.opening = tuple(opening)
        self.table = Table(self.opening)
        self.plays: list[Play] = []
        self.piles: tuple[list[Card], list[Card]] = ([], [])
        self.xeris = [0, 0]
        self.leftover = 0
        self.last_to_capture = 1
        """If nobody ever captures, the dealer's side gets what is left."""
        self.plays_left = len(rules.cards) - TABLE_CARDS
        self._seen = set(opening)
        self._promises: _Promises = {}

    @property
    def seat(self) -> int:
        """The seat whose turn it is."""
        return len(self.plays) % self.seats

    @property
    def finished(self) -> bool:
        return not self.plays_left

    def check_unseen(self, card: Card) -> None:
        """Raise ``IllegalMove`` unless the card can still be in a hand."""
        if self.finished:
            raise IllegalMove(Foul.ROUND_OVER, card)
        if card in self._seen:
            raise IllegalMove(Foul.ALREADY_OUT, card)

    def play(self, move: Move) -> Play:
        """Make a move. Raises ``IllegalMove``, and changes nothing, if it may not be made."""
        self.check_unseen(move.card)
        seat, table = self.seat, self.rules.after(self.table, self.seat, move)
        self._promises = self._promises_after(move, table)
        play = Play(seat, move, self.is_xeri(table))
        self._seen.add(move.card)
        self.table = table
        self.plays.append(play)
        self.plays_left -= 1
        if move.captures:
            self.last_to_capture = seat % 2
            self.piles[seat % 2].extend((*move.touched, move.card))
            self.xeris[seat % 2] += play.is_xeri
        if self.finished:
            self.leftover, self.table = len(table.cards), Table()
            self.piles[self.last_to_capture].extend(table.cards)
        return play

    def is_xeri(self, table: Table) -> bool:
        """Tell whether the coming move makes a xeri if it leaves this table."""
        rules = self.rules
        return (
            rules.has_xeris
            and table == Table()
            and (bool(self.plays) or rules.first_card_xeri)
            and (self.plays_left > 1 or rules.last_card_xeri)
        )

    def _promises_after(self, move: Move, table: Table) -> _Promises:
        """Note the cards that owners must hold, and refuse once one of them cannot have been."""
        seat, turn, promises = self.seat, len(self.plays), dict(self._promises)
        promises.pop((seat, move.card.rank), None)
        owned = [(seat, each.value) for each in table.owned_by(seat)]
        for promise in owned:
            promises.setdefault(promise, turn)
        broken = {key: made for key, made in promises.items() if self._is_broken(*key, move.card)}
        if not broken:
            return promises
        for promise in broken.keys() & owned:
            if move.declares is not None or broken[promise] == turn:
                raise _broken_promise(move, promise[1], None)
        (_, value), made = min(broken.items(), key=lambda item: item[1])
        raise _broken_promise(self.plays[made].move, value, made)

    def _is_broken(self, seat: int, value: int, played: Card) -> bool:
        dealt = self.seats * self.rules.hand_size
        to_come = min(dealt - len(self.plays) % dealt, self.plays_left)
        hand_is_empty = seat == self.seat and to_come <= self.seats
        return hand_is_empty or sum(c.rank == value for c in (*self._seen, played)) == len(Suit)


def _broken_promise(move: Move, value: int, turn: int | None) -> IllegalMove:
    foul = Foul.CARD_NOT_KEPT if move.declares is None else Foul.CARD_NOT_HELD
    return IllegalMove(foul, move.card, value=value, turn=turn)
