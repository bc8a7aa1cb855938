"""Holds where a round stands, both for a real deal and for a referee who sees no hands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from engine.cards import Card, Suit
from engine.lastcard.fouls import (
    CardBreach,
    CardIsElsewhere,
    NotEnoughCards,
    PowerCardStarts,
    WrongCard,
    WrongCount,
)
from engine.lastcard.rules import Effect, Rules
from engine.lastcard.scoring import Leftover, lowest

Pile = tuple[Card | None, ...]
"""Cards, with ``None`` for each one whose face has not been seen."""


class Position(NamedTuple):
    rules: Rules
    hands: tuple[Pile, ...]
    """Whoever holds one card has called, since a missed call is paid for at once."""
    pickup: Pile
    """The next to be drawn comes first."""
    discards: tuple[Card, ...]
    """The top card comes last."""
    sees_pickup: bool = False
    turn: int = 0
    clockwise: bool = True
    named: Suit | None = None
    pending: Effect = Effect.NONE
    """What the top card still asks of the player to move: ``DRAW``, ``AGAIN`` or ``COVER``."""
    owes: int = 0
    idle: int = 0
    """How many in a row have neither played nor found a card to draw."""
    gone: frozenset[int] = frozenset()
    """The seats whose players have left during the round."""

    @property
    def seats(self) -> list[int]:
        """The seats that are still playing."""
        return [seat for seat in range(len(self.hands)) if seat not in self.gone]

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def suit(self) -> Suit:
        return self.named or self.top.suit

    @property
    def hand(self) -> Pile:
        return self.hands[self.turn]

    @property
    def blocked(self) -> bool:
        return self.idle == len(self.hands) - len(self.gone)

    @property
    def finished(self) -> bool:
        return self.blocked or self.hands.count(()) > len(self.gone)

    @property
    def winners(self) -> frozenset[int] | None:
        """The winning seats, if known. A blocked round has none until every hand is seen."""
        if not self.blocked:
            return frozenset(seat for seat in self.seats if not self.hands[seat]) or None
        points = {seat: self.leftover(seat).points for seat in self.seats}
        known = {seat: held for seat, held in points.items() if held is not None}
        return lowest(known) if known == points else None

    def leftover(self, seat: int) -> Leftover:
        hand = self.hands[seat]
        return Leftover(size=len(hand)) if None in hand else Leftover.of(seen(hand), self.rules)

    def seat_after(self, steps: int) -> int:
        seats = self.seats
        return seats[(seats.index(self.turn) + (steps if self.clockwise else -steps)) % len(seats)]

    def with_hand(self, seat: int, hand: Iterable[Card | None]) -> "Position":
        return self._replace(hands=(*self.hands[:seat], tuple(hand), *self.hands[seat + 1 :]))


def seen(pile: Pile) -> tuple[Card, ...]:
    return tuple(card for card in pile if card)


def unseen(size: int) -> Pile:
    return (None,) * size


def deal(rules: Rules, players: int, chance: Random) -> Position:
    cards, size = list(rules.cards), rules.hand_size
    dealt = players * size
    if dealt >= len(cards):
        raise NotEnoughCards(dealt + 1)
    if not any(map(rules.may_start, cards)):
        raise PowerCardStarts(cards[0])
    chance.shuffle(cards)
    while not rules.may_start(cards[dealt]):
        chance.shuffle(cards)
    hands = tuple(tuple(cards[start : start + size]) for start in range(0, dealt, size))
    return Position(rules, hands, tuple(cards[dealt + 1 :]), (cards[dealt],), sees_pickup=True)


def starting_position(rules: Rules, top: Card, hands: Sequence[Pile]) -> Position:
    """Return the start of a round that was dealt at a real table, where hands may be unseen."""
    if not rules.may_start(top):
        raise PowerCardStarts(top)
    needed = sum(map(len, hands)) + 1
    if needed > len(rules.cards):
        raise NotEnoughCards(needed)
    face_down = tuple(unseen(len(hand)) for hand in hands)
    position = Position(rules, face_down, unseen(len(rules.cards) - needed), (top,))
    for seat, hand in enumerate(hands):
        position = reveal(position, seat, seen(hand))
    return position


def reveal(position: Position, seat: int, cards: Sequence[Card]) -> Position:
    """Return the position once it is known that this hand holds these cards, among others."""
    hand = position.hands[seat]
    if len(cards) > len(hand):
        raise WrongCount(len(cards))
    known = seen(hand)
    news = tuple((Counter(cards) - Counter(known)).elements())
    if len(news) > hand.count(None):
        raise WrongCard(CardBreach.NOT_IN_HAND, news[-1])
    check_unaccounted(position, seat, news)
    return position.with_hand(seat, known + news + unseen(hand.count(None) - len(news)))


def show_hand(position: Position, seat: int, hand: Pile) -> Position:
    if len(hand) != len(position.hands[seat]):
        raise WrongCount(len(hand))
    return reveal(position, seat, seen(hand))


def check_unaccounted(position: Position, seat: int, cards: Sequence[Card]) -> None:
    """Raise unless these cards could all be among the unseen ones in this seat's hand."""
    for card, copies in Counter(cards).items():
        discarded = position.discards.count(card)
        held = [hand.count(card) for hand in position.hands]
        if copies + discarded + sum(held) > position.rules.packs:
            holders = tuple(other for other, count in enumerate(held) if count and other != seat)
            raise CardIsElsewhere(seat, card, discarded > 0, holders)
