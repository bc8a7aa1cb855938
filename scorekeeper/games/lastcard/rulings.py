"""Explains a move that may not be made, by the rule that it breaks."""

from collections.abc import Sequence

from engine.lastcard.fouls import (
    Breach,
    CardBreach,
    CardIsElsewhere,
    Foul,
    OutOfTurn,
    ShapeBreach,
    WrongCard,
    WrongCount,
    WrongMove,
    WrongShape,
)
from engine.lastcard.position import Position
from scorekeeper.errors import Ambiguous, Illegal, Refusal
from scorekeeper.games.lastcard.commentary import choices, describe_position, suit_name
from scorekeeper.games.lastcard.wording import card_count, card_list
from scorekeeper.i18n import N_, _, all_of

_RULES = {
    Breach.ROUND_IS_OVER: N_("The round is over. {position}"),
    Breach.NO_CARDS: N_("A play is at least one card."),
    Breach.NO_PASSING: N_("There is no passing here: a turn is a play or a draw. {position}"),
    Breach.NO_DRAW_FOR_NOT_GOING_AGAIN: N_(
        "Under these rules nobody draws for failing to follow their own {top}. Write pass."
    ),
    Breach.DRAWING_ENDS_THE_TURN: N_(
        "Drawing ends the turn, so {name} cannot play as well. The house rule play_after_draw"
        " would allow it."
    ),
    Breach.NO_PLAY_AFTER_A_PENALTY: N_("Whoever draws as a penalty plays nothing that turn."),
    Breach.ONLY_THE_DRAWN_CARD: N_("After a draw, only the card just drawn may be played."),
    Breach.HAS_LEFT: N_("{name} has left the round. {position}"),
    Breach.TOO_FEW_WOULD_STAY: N_("{name} cannot leave, since a round needs two players."),
    CardBreach.DOES_NOT_FOLLOW: N_(
        "{card} does not go on {top}: a play must start with {choices}."
    ),
    CardBreach.DOES_NOT_ANSWER_THE_DEBT: N_(
        "{name} cannot play {card} while owing {owed}: draw them, or answer with {choices}"
        " and nothing else."
    ),
    CardBreach.DOES_NOT_GO_AGAIN: N_(
        "{card} does not follow {top}: to go again, {name} must start with {choices}."
    ),
    CardBreach.COULD_BE_PLAYED: N_("{name} holds {card}, and whoever can play must."),
    CardBreach.NOT_IN_HAND: N_("{name} does not hold {card}."),
    CardBreach.NEEDS_A_SUIT: N_(
        "Which suit does {name} name with {card}? Add it after the card, as in: {card}, {suit}."
    ),
    CardBreach.NAMES_NO_SUIT: N_("{card} is left on top, and it does not let {name} name a suit."),
    ShapeBreach.UNRELATED: N_(
        "{cards} cannot be played together: a set is of one rank, and a sequence of one suit."
    ),
    ShapeBreach.GAP: N_("{cards} is not a sequence: the cards must be consecutive."),
    ShapeBreach.WRAPS: N_("{cards} is not a sequence: the Ace is high or low, never both."),
    ShapeBreach.TURNS_BACK: N_("{cards} is not a sequence: it must go only up or only down."),
    ShapeBreach.MIXED: N_(
        "{cards} joins a set to a sequence, and a play is one or the other. The house rule chain"
        " would allow it."
    ),
}


def ruling(foul: Foul, position: Position, seat: int, names: Sequence[str]) -> Refusal:
    if isinstance(foul, WrongCard) and foul.breach is CardBreach.NEEDS_A_SUIT:
        return Ambiguous(explain_foul(foul, position, seat, names))
    return Illegal(explain_foul(foul, position, seat, names))


def explain_foul(foul: Foul, position: Position, seat: int, names: Sequence[str]) -> str:
    facts = {
        "name": names[seat],
        "top": position.top,
        "suit": suit_name(position.suit),
        "choices": choices(position),
        "owed": card_count(position.owes),
        "held": card_count(len(position.hands[seat])),
        "position": describe_position(position, names),
    }
    match foul:
        case WrongCard(CardBreach.DOES_NOT_FOLLOW, card) if position.named:
            text = _("{card} does not go on {top}, which named {suit}: start with {choices}.")
            return text.format(card=card, **facts)
        case WrongCard(breach, card):
            return _(_RULES[breach]).format(card=card, **facts)
        case WrongShape(shape, cards):
            return _(_RULES[shape]).format(cards=card_list(cards))
        case WrongMove(rule):
            return _(_RULES[rule]).format(**facts)
        case OutOfTurn():
            return _("It is not the turn of {name}. {position}").format(**facts)
        case WrongCount(given=given):
            return _("{name} holds {held}, not {given}.").format(given=given, **facts)
        case CardIsElsewhere():
            return explain_card_elsewhere(foul, names)
    raise foul


def explain_card_elsewhere(foul: CardIsElsewhere, names: Sequence[str]) -> str:
    if foul.discarded and foul.holders:
        text = _("{name} cannot have {card}: one is among the discards, and one is with {others}.")
    elif foul.discarded:
        text = _("{name} cannot have {card}: it is among the discards until they are turned over.")
    elif foul.holders:
        text = _("{name} cannot have {card}: it is with {others}.")
    else:
        text = _("{name} cannot have {card} more often than the packs hold it.")
    others = all_of(names[seat] for seat in foul.holders)
    return text.format(name=names[foul.seat], card=foul.card, others=others)
