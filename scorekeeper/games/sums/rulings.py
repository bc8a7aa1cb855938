"""Explains a move that may not be made, by the rule that it breaks."""

from engine.sums.table import Foul, IllegalMove
from scorekeeper.errors import Illegal
from scorekeeper.games.sums.commentary import shown
from scorekeeper.i18n import N_, _

_FOULS = {
    Foul.ALREADY_OUT: N_("{card} is already out, and the pack has only one. Check the suit."),
    Foul.ROUND_OVER: N_("{card} comes after the last play: every card is already out."),
    Foul.LIKE_FACES: N_("{cards} are too many faces of one rank to open a round. Deal again."),
    Foul.NAMED_TWICE: N_("{card} is named twice. Check the suits."),
    Foul.NOT_ON_TABLE: N_("{card} is not on the table."),
    Foul.PART_OF_DECLARATION: N_(
        "The declaration of {value} cannot be taken apart. Name all of {cards}, or none."
    ),
    Foul.FACE_MUST_CAPTURE: N_(
        "{card} cannot be laid beside {cards}: a face card must capture its own rank."
    ),
    Foul.FACE_TAKES_ONE: N_(
        "{card} cannot take {cards}: a face card takes exactly one card, of its own rank."
    ),
    Foul.FACE_TAKES_THREE: N_("{card} must take all three of {cards}, and nothing else."),
    Foul.FACE_IN_SUM: N_("{card} cannot take {cards}: a face card has no value in a sum."),
    Foul.WRONG_SUM: N_("{card} cannot take {cards}: they do not fall into sums of its value."),
    Foul.SEVERAL_PARTS: N_(
        "{card} cannot take all of {cards}: a card takes one card of its rank, or one sum."
    ),
    Foul.OTHER_VALUE: N_(
        "{card} cannot take the declaration of {value}: only a card of that value can."
    ),
    Foul.MUST_CAPTURE: N_("{card} cannot be laid, because it can take {cards}."),
    Foul.PART_LEFT: N_("{card} must take {cards} too: a capture may leave no further part."),
    Foul.NO_DECLARATIONS: N_("This game has no declarations. {card} must capture or be laid."),
    Foul.FACE_IN_DECLARATION: N_("{card} is a face card, which never joins a declaration."),
    Foul.VALUE_TOO_HIGH: N_("A declaration is worth from 1 to 10, not {value}."),
    Foul.WRONG_DECLARED_SUM: N_(
        "{card} and {cards} do not make {value}, nor several parts of {value} each."
    ),
    Foul.GROUP_RAISED: N_("{cards} are a group worth {value}, and a group is never raised."),
    Foul.OWN_RAISED: N_(
        "The declaration of {value} belongs to the side of {player}, "
        "and only an opponent may raise it."
    ),
    Foul.WRONG_RAISE: N_(
        "{card} does not raise the declaration of {value} to the value declared. "
        "A raise adds the card played to one declaration, and no loose card."
    ),
    Foul.OWNER_LAYS: N_(
        "{player} owns the declaration of {value}, and so may not lay {card}. "
        "An owner must capture, or add to the declaration."
    ),
    Foul.OWNER_DECLARES: N_(
        "{player} owns the declaration of {value}, and so may not begin another."
    ),
    Foul.CARD_NOT_HELD: N_(
        "{player} declared {value} with {card}, but the deal shows that no card of that value "
        "was left in the hand."
    ),
    Foul.CARD_NOT_KEPT: N_(
        "{player} played {card} while owning a declaration of {value}, but the deal shows that "
        "no card of that value was kept for it."
    ),
}


def ruling(error: IllegalMove, player: str) -> Illegal:
    """Word a foul. ``player`` made the move at fault."""
    return Illegal(
        _(_FOULS[error.foul]).format(
            card=error.card, cards=shown(error.cards), value=error.value, player=player
        )
    )
