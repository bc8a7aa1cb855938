"""Plays a round of Xeri card by card.

Seats are numbered in playing order and the last one deals. Between two sides, even seats are side 0
and odd seats are side 1. Among three or four, each seat is a side.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from engine.capture.rules import TABLE_CARDS, Result
from engine.cards import Card, Rank
from engine.errors import RuleError
from engine.xeri.rules import Rules


class Foul(Enum):
    JACK_ON_TOP = auto()
    PAIR_ON_TOP = auto()
    ALREADY_OUT = auto()
    ROUND_OVER = auto()
    NOT_IN_HAND = auto()
    JACK_AT_BOTTOM = auto()
    BOTTOM_IS_DEALERS = auto()
    LAST_HAND_ALL_JACKS = auto()


@dataclass(eq=False)
class IllegalCard(RuleError):
    foul: Foul
    card: Card


class Effect(Enum):
    STAYS = auto()
    CAPTURE = auto()
    XERI = auto()
    JACK_XERI = auto()


class Play(NamedTuple):
    seat: int
    card: Card
    effect: Effect
    captured: int
    """How many cards it took, itself included."""


def table_fault(rules: Rules, table: Sequence[Card]) -> IllegalCard | None:
    """Return the reason why these four cards, bottom first, cannot open a round, if any."""
    for index, card in enumerate(table):
        if card in table[:index]:
            return IllegalCard(Foul.ALREADY_OUT, card)
    *_, under, top = table
    if rules.redeal_on_jack and top.rank is Rank.JACK:
        return IllegalCard(Foul.JACK_ON_TOP, top)
    if rules.redeal_on_pair and top.rank is under.rank:
        return IllegalCard(Foul.PAIR_ON_TOP, top)
    return None


def bottom_fault(rules: Rules, bottom: Card) -> IllegalCard | None:
    if rules.show_bottom_card and bottom.rank is Rank.JACK:
        return IllegalCard(Foul.JACK_AT_BOTTOM, bottom)
    return None


class Round:
    """Follows a round as an onlooker does: any card not yet seen may be in any hand."""

    def __init__(
        self,
        rules: Rules,
        seats: int,
        table: Sequence[Card],
        bottom: Card | None = None,
        sides: int = 2,
    ) -> None:
        if fault := table_fault(rules, table) or (bottom and bottom_fault(rules, bottom)):
            raise fault
        if bottom and bottom in table:
            raise IllegalCard(Foul.ALREADY_OUT, bottom)
        self.rules = rules
        self.seats = seats
        self.sides = sides
        self.opening = tuple(table)
        self.bottom = bottom
        self.table = list(table)
        self.plays: list[Play] = []
        self.piles: tuple[list[Card], ...] = tuple([] for _ in range(sides))
        self.leftover = 0
        self.last_to_capture = 0
        self.plays_left = rules.pack.size - TABLE_CARDS
        self._seen = set(table)

    @property
    def seat(self) -> int:
        """The seat whose turn it is."""
        return len(self.plays) % self.seats

    @property
    def finished(self) -> bool:
        return not self.plays_left

    @property
    def order(self) -> list[Card]:
        return [play.card for play in self.plays]

    def fault(self, card: Card) -> IllegalCard | None:
        """Return the reason why this card cannot be played now, if any."""
        foul = self._foul(card)
        return IllegalCard(foul, card) if foul else None

    def effect(self, card: Card) -> Effect:
        """Return what this card would do if it were played now."""
        if not self.table or card.rank not in (self.table[-1].rank, Rank.JACK):
            return Effect.STAYS
        if len(self.table) > 1 or (self.plays_left == 1 and not self.rules.last_card_xeri):
            return Effect.CAPTURE
        if card.rank is self.table[0].rank:
            return Effect.JACK_XERI if card.rank is Rank.JACK else Effect.XERI
        return Effect.XERI if self.rules.jack_on_any_xeri else Effect.CAPTURE

    def play(self, card: Card) -> Play:
        """Play the card. Raises ``IllegalCard``, and changes nothing, if it may not be played."""
        if fault := self.fault(card):
            raise fault
        seat, effect, captured = self.seat, self.effect(card), 0
        self._seen.add(card)
        self.table.append(card)
        if effect is not Effect.STAYS:
            self.last_to_capture = seat % self.sides
            captured = self._clear_table()
        self.plays.append(Play(seat, card, effect, captured))
        self.plays_left -= 1
        if self.finished:
            self.leftover = self._clear_table()
        return self.plays[-1]

    def result(self) -> Result:
        """Return what each side has taken so far."""
        return self.rules.result([self._take(side) for side in range(self.sides)])

    def _take(self, side: int) -> tuple[int, int, int, int]:
        pile, effects = self.piles[side], [play.effect for play in self.plays[side :: self.sides]]
        points = self.rules.pack.points_in(pile)
        return len(pile), points, effects.count(Effect.XERI), effects.count(Effect.JACK_XERI)

    def _clear_table(self) -> int:
        taken, self.table = self.table, []
        self.piles[self.last_to_capture].extend(taken)
        return len(taken)

    def _foul(self, card: Card) -> Foul | None:
        if self.finished:
            return Foul.ROUND_OVER
        if card in self._seen:
            return Foul.ALREADY_OUT
        in_last_deal = self.plays_left <= self.seats * self.rules.hand_size
        if card == self.bottom and not (in_last_deal and self.seat == self.seats - 1):
            return Foul.BOTTOM_IS_DEALERS
        if self.plays_left == 1 and self.rules.show_bottom_card:
            hand = last_hand(self.rules, self.seats, [*self.order, card])
            if all(held.rank is Rank.JACK for held in hand):
                return Foul.LAST_HAND_ALL_JACKS
        return None


def last_hand(rules: Rules, seats: int, plays: Sequence[Card]) -> Sequence[Card]:
    """Pick the dealer's last hand out of all the plays of a round."""
    return plays[::-seats][: rules.hand_size]


class DealtRound(Round):
    """Follows a round whose hands are known. The pack is given with its top card first."""

    def __init__(self, rules: Rules, seats: int, pack: Sequence[Card], sides: int = 2) -> None:
        bottom = pack[-1] if rules.show_bottom_card else None
        super().__init__(rules, seats, pack[:TABLE_CARDS], bottom, sides)
        self._stock = list(pack[TABLE_CARDS:])
        self.hands = self._deal()

    def play(self, card: Card) -> Play:
        played = super().play(card)
        self.hands[played.seat].remove(card)
        if self._stock and not any(self.hands):
            self.hands = self._deal()
        return played

    def _deal(self) -> list[list[Card]]:
        dealt = self.seats * self.rules.hand_size
        cards, self._stock = self._stock[:dealt], self._stock[dealt:]
        return [cards[seat :: self.seats] for seat in range(self.seats)]

    def _foul(self, card: Card) -> Foul | None:
        return super()._foul(card) or (None if card in self.hands[self.seat] else Foul.NOT_IN_HAND)


def deal(rules: Rules, seats: int, random: Random, sides: int = 2) -> DealtRound:
    """Shuffle, and deal again for as long as the rules ask."""
    pack = sorted(rules.pack.cards)
    while True:
        random.shuffle(pack)
        if not (table_fault(rules, pack[:TABLE_CARDS]) or bottom_fault(rules, pack[-1])):
            return DealtRound(rules, seats, pack, sides)
