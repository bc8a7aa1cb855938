"""Makes one move. Positions never change, so the same code both tries a move and makes it."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from engine.cards import Card, Suit
from engine.lastcard.fouls import Breach, CardBreach, Foul, OutOfTurn, WrongCard, WrongMove
from engine.lastcard.moves import (
    Draw,
    Drew,
    Event,
    Laid,
    Leave,
    Move,
    Named,
    Play,
    SimpleEvent,
    Skipped,
)
from engine.lastcard.position import Position, check_unaccounted, reveal, seen, unseen
from engine.lastcard.rules import FEWEST_PLAYERS, MISSED_CALL_CARDS, Effect
from engine.lastcard.shapes import check_shape


class Step(NamedTuple):
    position: Position
    events: tuple[Event, ...]


def make_move(position: Position, seat: int, move: Move) -> Step:
    """Return the new position and what happened. Raises a ``Foul`` if the rules forbid the move."""
    if position.finished:
        raise WrongMove(Breach.ROUND_IS_OVER)
    if seat in position.gone:
        raise WrongMove(Breach.HAS_LEFT)
    if isinstance(move, Leave):
        return _leave(position, seat)
    if seat != position.turn:
        raise OutOfTurn
    turn = _Turn(position)
    if isinstance(move, Play):
        turn.play(move)
    elif isinstance(move, Draw):
        turn.draw(move.then)
    else:
        turn.stand()
    return Step(turn.now, tuple(turn.events))


def _leave(position: Position, seat: int) -> Step:
    """Put a player's cards under the pickup pile. Whatever that player owed is forgiven."""
    if len(position.seats) <= FEWEST_PLAYERS:
        raise WrongMove(Breach.TOO_FEW_WOULD_STAY)
    hand, events = position.hands[seat], [SimpleEvent.LEFT]
    if seat == position.turn:
        events += [SimpleEvent.CANCELLED] * bool(position.owes)
        position = position._replace(turn=position.seat_after(1), pending=Effect.NONE, owes=0)
    pickup = position.pickup + (hand if position.sees_pickup else unseen(len(hand)))
    after = position.with_hand(seat, ())._replace(
        pickup=pickup, gone=position.gone | {seat}, idle=0
    )
    return Step(after, tuple(events))


def allows(position: Position, seat: int, move: Move) -> bool:
    try:
        make_move(position, seat, move)
    except Foul:
        return False
    return True


def may_lead(position: Position, card: Card) -> bool:
    """Tell whether the player to move may begin a play with this card."""
    power, top = position.rules.powers[card], position.top
    wild = power.effect is Effect.WILD
    match position.pending:
        case Effect.DRAW:
            # Only debts have a number of cards, so this is the same debt or the card to cancel it.
            return power.cards == position.rules.powers[top].cards
        case Effect.AGAIN:
            return card.suit is top.suit and not wild
        case Effect.COVER:
            return True
    return wild or card.suit is position.suit or card.rank is top.rank


def draw_due(position: Position) -> int:
    return position.owes or 1


def may_pass(position: Position) -> bool:
    return position.pending is Effect.AGAIN and position.rules.house.four_no_pickup


class _Turn:
    def __init__(self, position: Position) -> None:
        self.now = position
        self.events: list[Event] = []
        self._rules = position.rules
        self._seat = position.turn

    def play(self, play: Play) -> None:
        self._lay(play.cards)
        self._settle_call(play)
        top_is_wild = self._rules.effect(self.now.top) is Effect.WILD
        if play.suit and not top_is_wild:
            raise WrongCard(CardBreach.NAMES_NO_SUIT, self.now.top)
        if self.now.hand:
            self._act(play)
        else:
            self.now = self.now._replace(pending=Effect.NONE, owes=0)

    def draw(self, then: Play | None) -> None:
        if may_pass(self.now):
            raise WrongMove(Breach.NO_DRAW_FOR_NOT_GOING_AGAIN)
        self._check_cannot_play()
        drawn = self._pick_up(draw_due(self.now))
        if then:
            self._check_drawn_card(then.cards, drawn)
            self.play(then)
            return
        stuck = not drawn and self.now.pending is Effect.NONE
        self.now = self.now._replace(idle=self.now.idle + 1 if stuck else 0)
        self._hand_on()

    def stand(self) -> None:
        if not may_pass(self.now):
            raise WrongMove(Breach.NO_PASSING)
        self._check_cannot_play()
        self.events.append(SimpleEvent.PASSED)
        self._hand_on()

    def _check_cannot_play(self) -> None:
        if self._rules.house.must_play:
            for card in seen(self.now.hand):
                if may_lead(self.now, card):
                    raise WrongCard(CardBreach.COULD_BE_PLAYED, card)

    def _check_drawn_card(self, cards: Sequence[Card], drawn: Sequence[Card | None]) -> None:
        if not self._rules.house.play_after_draw:
            raise WrongMove(Breach.DRAWING_ENDS_THE_TURN)
        if self.now.pending in (Effect.DRAW, Effect.COVER):
            raise WrongMove(Breach.NO_PLAY_AFTER_A_PENALTY)
        if len(cards) != 1 or not drawn or drawn[0] not in (None, cards[0]):
            raise WrongMove(Breach.ONLY_THE_DRAWN_CARD)
        if drawn[0] is None:
            if cards[0] in self.now.hand and self._rules.packs == 1:
                raise WrongMove(Breach.ONLY_THE_DRAWN_CARD)
            check_unaccounted(self.now, self._seat, cards)
            self.now = self.now.with_hand(self._seat, (*self.now.hand[:-1], *cards))

    def _lay(self, cards: tuple[Card, ...]) -> None:
        if not cards:
            raise WrongMove(Breach.NO_CARDS)
        hand = list(reveal(self.now, self._seat, cards).hand)
        self._check_follows(cards)
        check_shape(cards, chain=self._rules.house.chain)
        for card in cards:
            hand.remove(card)
        self.now = self.now.with_hand(self._seat, hand)._replace(
            discards=self.now.discards + cards, named=None, idle=0
        )
        self.events.append(Laid(cards))

    def _check_follows(self, cards: tuple[Card, ...]) -> None:
        if self.now.pending is Effect.DRAW:
            breach, checked = CardBreach.DOES_NOT_ANSWER_THE_DEBT, cards
        elif self.now.pending is Effect.AGAIN:
            breach, checked = CardBreach.DOES_NOT_GO_AGAIN, cards[:1]
        else:
            breach, checked = CardBreach.DOES_NOT_FOLLOW, cards[:1]
        for card in checked:
            if not may_lead(self.now, card):
                raise WrongCard(breach, card)

    def _settle_call(self, play: Play) -> None:
        left = len(self.now.hand)
        laid_the_last_but_one = left <= 1 < left + len(play.cards)
        if laid_the_last_but_one and play.calls:
            self.events.append(SimpleEvent.CALLED)
        elif laid_the_last_but_one:
            self.events.append(SimpleEvent.MISSED_CALL)
            self._pick_up(MISSED_CALL_CARDS)
        elif play.calls and left:
            self.events.append(SimpleEvent.CALLED_EARLY)

    def _act(self, play: Play) -> None:
        """Apply the power of the card that is left on top."""
        power, owed = self._rules.powers[self.now.top], self.now.owes
        alike = len([*takewhile(lambda card: self._rules.powers[card] == power, play.cards[::-1])])
        match power.effect:
            case Effect.AGAIN | Effect.COVER:
                self.now = self.now._replace(pending=power.effect)
                return
            case Effect.WILD:
                self._name(play.suit)
            case Effect.REVERSE:
                self._reverse(times=alike if self._rules.house.kings_cumulative else 1)
            case Effect.SKIP:
                self._hand_on()
                self.events.append(Skipped(self.now.turn))
        if owed and any(self._rules.effect(card) is Effect.CANCEL for card in play.cards):
            self.events.append(SimpleEvent.CANCELLED)
            owed = 0
        self._hand_on()
        if power.effect is Effect.DRAW:
            self.now = self.now._replace(pending=Effect.DRAW, owes=owed + alike * power.cards)

    def _name(self, suit: Suit | None) -> None:
        if suit is None:
            raise WrongCard(CardBreach.NEEDS_A_SUIT, self.now.top)
        self.now = self.now._replace(named=suit)
        self.events.append(Named(suit))

    def _reverse(self, times: int) -> None:
        if times % 2 and len(self.now.seats) > 2:
            self.now = self.now._replace(clockwise=not self.now.clockwise)
            self.events.append(SimpleEvent.REVERSED)

    def _hand_on(self) -> None:
        self.now = self.now._replace(turn=self.now.seat_after(1), pending=Effect.NONE, owes=0)

    def _pick_up(self, due: int) -> Sequence[Card | None]:
        if due > len(self.now.pickup):
            self._turn_over()
        drawn, pickup = self.now.pickup[:due], self.now.pickup[due:]
        self.now = self.now.with_hand(self._seat, self.now.hand + drawn)._replace(pickup=pickup)
        self.events.append(Drew(len(drawn), forgiven=due - len(drawn)))
        return drawn

    def _turn_over(self) -> None:
        if under := self.now.discards[:-1]:
            # Many tables shuffle them, so a referee must not count on their order.
            turned = under if self.now.sees_pickup else unseen(len(under))
            self.now = self.now._replace(pickup=self.now.pickup + turned, discards=(self.now.top,))
            self.events.append(SimpleEvent.TURNED_OVER)
