"""Says what each move of a refereed round did, and where the round stands."""

from collections.abc import Sequence

from engine.cards import PACK, Rank, Suit
from engine.lastcard.moves import Drew, Event, Laid, Named, SimpleEvent, Skipped
from engine.lastcard.play import may_lead, may_pass
from engine.lastcard.position import Position
from engine.lastcard.rules import Effect
from scorekeeper.games.lastcard.wording import card_count, card_list
from scorekeeper.i18n import N_, _, all_of, ngettext, one_of

_SUITS = dict(zip(Suit, (N_("clubs"), N_("diamonds"), N_("hearts"), N_("spades")), strict=True))
_ONE_OF_A_KIND = {
    Suit.CLUBS: N_("a club"),
    Suit.DIAMONDS: N_("a diamond"),
    Suit.HEARTS: N_("a heart"),
    Suit.SPADES: N_("a spade"),
    Rank.ACE: N_("an Ace"),
    Rank.EIGHT: N_("an 8"),
    Rank.JACK: N_("a Jack"),
    Rank.QUEEN: N_("a Queen"),
    Rank.KING: N_("a King"),
}
_HAPPENINGS = {
    SimpleEvent.PASSED: N_("{name} passes."),
    SimpleEvent.TURNED_OVER: N_("The discards are turned over to make a new pickup pile."),
    SimpleEvent.CALLED: N_('{name} calls "last card".'),
    SimpleEvent.CALLED_EARLY: N_("The call does not count: {name} still has more than one card."),
    SimpleEvent.MISSED_CALL: N_('{name} did not call "last card".'),
    SimpleEvent.CANCELLED: N_("The debt is cancelled."),
    SimpleEvent.REVERSED: N_("Play changes direction."),
    SimpleEvent.LEFT: N_("{name} leaves, and their cards go under the pickup pile."),
}


def suit_name(suit: Suit) -> str:
    return _(_SUITS[suit])


def describe_event(event: Event, name: str, names: Sequence[str]) -> str:
    match event:
        case Laid(cards):
            return _("{name} plays {cards}.").format(name=name, cards=card_list(cards))
        case Named(suit):
            return _("The suit is now {suit}.").format(suit=suit_name(suit))
        case Skipped(seat):
            return _("{name} misses a turn.").format(name=names[seat])
        case Drew():
            return _drew(event, name)
        case SimpleEvent():
            return _(_HAPPENINGS[event]).format(name=name)


def _drew(drew: Drew, name: str) -> str:
    if not drew.cards:
        text = _("There is nothing for {name} to draw.")
    elif drew.forgiven:
        text = _("{name} draws {cards}. There are no more, so the rest is forgiven.")
    else:
        text = _("{name} draws {cards}.")
    return text.format(name=name, cards=card_count(drew.cards))


def describe_position(position: Position, names: Sequence[str]) -> str:
    """Say who won, or else whose turn it is, what they must follow and what they owe."""
    if position.finished:
        return _ending(position, names)
    return _demand(position).format(
        name=names[position.turn],
        top=position.top,
        choices=choices(position),
        owed=card_count(position.owes),
    )


def _demand(position: Position) -> str:
    if may_pass(position):
        return _("{name} goes again on {top}: {choices}, or pass.")
    match position.pending:
        case Effect.DRAW:
            return _("{name} owes {owed}: draw them, or answer with {choices}.")
        case Effect.AGAIN:
            return _("{name} goes again on {top}: {choices}, or draw one.")
        case Effect.COVER:
            return _("{name} must cover {top} with any card, or draw one.")
    return _("{name} to play on {top}: {choices}.")


def choices(position: Position) -> str:
    """Name the cards that may begin the next play, such as ``a heart, a 7 or an Ace``."""
    fitting = [card for card in PACK if may_lead(position, card)]
    whole_suit = [card for card in PACK if card.suit is position.suit]
    kinds: list[str] = []
    if position.pending is not Effect.DRAW:
        barred = [card for card in whole_suit if card not in fitting]
        text = _("{suit} other than {cards}") if barred else "{suit}"
        kinds.append(text.format(suit=_one_of_a_kind(position.suit), cards=one_of(barred)))
    for rank in sorted(Rank, key=lambda rank: rank is not position.top.rank):
        cards = [card for card in fitting if card.rank is rank]
        if len(cards) == len(Suit):
            kinds.append(_one_of_a_kind(rank))
        elif position.pending is Effect.DRAW:
            kinds += map(str, cards)
        else:
            kinds += [str(card) for card in cards if card not in whole_suit]
    return one_of(kinds)


def _one_of_a_kind(kind: Suit | Rank) -> str:
    wording = _ONE_OF_A_KIND.get(kind, N_("a {number}"))
    return _(wording).format(number=kind.value)


def _ending(position: Position, names: Sequence[str]) -> str:
    winners = [names[seat] for seat in sorted(position.winners or ())]
    if not position.blocked:
        return _("{name} is out, and wins the round.").format(name=winners[0])
    if not winners:
        return _("The round is blocked, and the lowest hand wins it.")
    return ngettext(
        "The round is blocked, and {names} wins it with the lowest hand.",
        "The round is blocked, and {names} share it with the lowest hands.",
        len(winners),
    ).format(names=all_of(winners))


def summary(position: Position, names: Sequence[str]) -> list[str]:
    sizes = ", ".join(f"{names[seat]} {len(position.hands[seat])}" for seat in position.seats)
    lines = [describe_position(position, names), _("Cards in hand: {sizes}.").format(sizes=sizes)]
    if not position.finished and not position.clockwise:
        lines.append(_("Play is going anticlockwise."))
    return lines
